from dataclasses import replace

import pytest

from shelver_engine import NONE_OF_THESE, Progress, Rule, ShelverError, loose_documents
from tests.engine.project.steps import classes, listed, review
from tests.papers import SENDERS, letter, write, write_mess


def test_groups_become_classes_that_are_filed_in_place_and_learnt(blank, tmp_path):
    mess = write_mess(tmp_path / "Mess")
    listed(blank, mess)
    blank.rules.add(Rule(name="ashby-0"))
    grouping = blank.groups.propose(blank.review.arrange(blank.items.pile(), None))
    names = {"Ashby Limited": "Money/Banks", "Corley Limited": "money/banks "}
    groups = [replace(it, name=names.get(it.name, it.name)) for it in grouping.groups]
    change = blank.groups.adopt(replace(grouping, groups=groups))
    assert {name.lower(): count for name, count in classes(blank).items()} == {
        "money/banks": 9,
        "dunford limited": 5,
    }
    new = write(tmp_path / "new.txt", letter("Dunford", "Health", 9))
    assert blank.classify(new).labels == ["Dunford Limited"]
    plan = blank.filing.plan(review(blank), blank.settings.filing_root)
    assert {len(step.target.relative_to(mess).parts) for step in plan.included} == {2, 3}
    listed(blank, write(tmp_path / "Scans/later.txt", letter("Dunford", "Health", 8)))
    blank.configure(inbox=str(tmp_path / "Scans"), file_automatically=True)
    blank.inbox.file(blank.inbox.ready(review(blank)))
    assert (mess / "Dunford Limited/later.txt").exists()
    change.undo()
    assert classes(blank) == {}


def test_a_new_sender_is_proposed_where_its_class_is_missing(blank, tmp_path):
    for sender, topic in SENDERS.items():
        for number in range(8):
            write(tmp_path / f"Papers/{topic}/{sender}/{number}.txt", letter(sender, topic, number))
    blank.sources.add(tmp_path / "Papers")
    for sender in ("Ashby", "Elmstead"):
        for number in range(20, 23):
            write(tmp_path / f"Pile/{sender}{number}.txt", letter(sender, "Bank", number))
    ids = listed(blank, tmp_path / "Pile")
    (group,) = blank.groups.propose(review(blank)).groups
    assert (group.name, len(group.rows)) == ("Bank/Elmstead Limited", 3)
    blank.decisions.choose([ids["Elmstead20.txt"]], NONE_OF_THESE)
    assert len(blank.groups.propose(review(blank)).groups[0].rows) == 3


def test_class_numbers_are_no_groups(blank):
    blank.sources.start_with("dewey")
    with pytest.raises(ShelverError, match="Dewey"):
        blank.groups.propose(blank.review.arrange(blank.items.pile(), None))


def test_a_folder_is_messy_if_most_of_it_has_no_class(tmp_path, folders, pile):
    mess = write_mess(tmp_path / "Mess")
    write(mess / "2024/old.txt", "Old")
    assert loose_documents([mess], Progress()) == [mess]
    write(mess / "Thesis/chapter.txt", "Chapter")
    loose = loose_documents([mess], Progress())
    assert len(loose) == 17 and mess / "Thesis/chapter.txt" not in loose
    for others in ([folders], [pile], [folders / "Bank", folders / "Health"]):
        assert loose_documents(others, Progress()) == []
