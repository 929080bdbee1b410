"""Items that fit no class."""

from shelver_engine import NONE_OF_THESE
from tests.engine.project.steps import file_ready, fileable, listed, review
from tests.papers import paper, write


def test_none_of_these_is_learnt_and_never_filed_or_written(project, pile, tmp_path):
    advert = "Buy now! Special offer for {} customers: " + paper("Bank", 200)
    first = listed(project, write(pile / "advert.txt", advert.format("new")))["advert.txt"]
    again = listed(project, write(pile / "again.txt", advert.format("our")))["again.txt"]
    project.decisions.choose([first], NONE_OF_THESE)
    suggestion = review(project).suggestion(again)
    assert (suggestion.status, suggestion.reason) == (
        "unsure",
        "It fits no class, as you said of items like it.",
    )
    assert not file_ready(project).done
    project.export.write(review(project), tmp_path / "list.csv")
    assert NONE_OF_THESE not in (tmp_path / "list.csv").read_text("utf-8")
    assert project.overview().learning_notes == []


def test_a_provisional_classifier_files_nothing(project, pile):
    ids, trained = listed(project, pile), project.learning.refresh(None)
    corrected = project.learning.corrected(
        trained, project.decisions.choose([ids["recipe.txt"]], "Food")
    )
    listing = project.items.pile()
    shown = project.review.arrange(listing, project.learning.suggest(corrected, listing.items))
    assert shown.state_counts["sure"] and not shown.sure_decisions()
    assert [each.item.title for each in project.filing.propose(shown).candidates] == ["recipe.txt"]
    assert len(fileable(project)) == 4


def test_quality_tells_each_level_and_the_risk_from_strangers(blank, tmp_path):
    for number in range(8):
        for folder in ("Money/Bank", "Money/Loans", "Life/Health", "Life/Travel"):
            topic = folder.partition("/")[2].replace("Loans", "Bank")
            write(tmp_path / "Papers" / folder / f"{number}.txt", paper(topic, f"{folder}{number}"))
    blank.sources.add(tmp_path / "Papers")
    report = blank.evaluate().report
    top, classes = report.figures.levels
    assert top == 1 > classes == report.accuracy
    assert 0.2 < report.strangers_sure <= 0.5  # Bank passes for Loans, and Loans for Bank.
    assert "Level by level" in report.notes[0] and "none of your classes" in report.notes[1]
