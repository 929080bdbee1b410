"""A listed catalogue whose file changes before the export."""

import pytest

from shelver_engine import Decision, Project
from shelver_engine.catalogue.records import Layout
from shelver_engine.progress import Progress
from shelver_engine.project.review.decisions import decide
from tests.engine.catalogue.samples import marc

TITLES = ("Atoms and stars", "Birds of Peru", "Cakes at home", "Dutch painting")
RECORDS = [marc(f"001 {at}", f"245 10$a{title}") for at, title in enumerate(TITLES)]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.mrc").write_bytes(b"".join(RECORDS))
    return tmp_path / "a.mrc"


@pytest.fixture
def project(path):
    with Project.open(path.with_suffix(".shelver"), create=True) as project:
        ids = add(project, path)[0]
        decide(project._store, {ids[0]: Decision("530", True), ids[1]: Decision("598", False)})
        yield project


def add(project, path, **layout):
    return project.items.add_catalogue(path, Layout(**layout), Progress(), only_unclassed=False)


def rows(project):
    pile = project.items.pile()
    labels = {item_id: decision.label for item_id, decision in pile.decisions.items()}
    return sorted((item.row, item.title, labels.get(item.id)) for item in pile.items)


def test_an_unchanged_or_missing_file_changes_nothing(project, path):
    assert project.items.follow(1) is None
    path.unlink()
    assert "no longer there" in project.items.follow(1).message
    assert len(rows(project)) == 4


def test_decisions_follow_records_that_moved_or_were_edited(project, path):
    edited = marc("001 0", "245 10$aAtoms and bright stars")
    classed = marc("001 3", "082 04$a759", "245 10$aDutch painting")
    path.write_bytes(marc("245 10$aEels") + RECORDS[1] + edited + classed)
    following = project.items.follow(1)
    assert following.updated and "1 record added and 1 taken off" in following.message
    assert rows(project) == [
        (1, "Eels", None),
        (2, "Birds of Peru", "598"),
        (3, "Atoms and bright stars", "530"),
        (4, "Dutch painting", None),
    ]
    assert project._store.lists.source(1)[0].data == path.read_bytes()


def test_a_reused_control_number_carries_no_decision(project, path):
    path.write_bytes(b"".join([marc("001 0", "245 10$aEels"), *RECORDS[1:]]))
    project.items.follow(1)
    assert rows(project)[0] == (1, "Eels", None)


def test_a_row_that_was_taken_off_stays_off(project, path):
    project.items.remove([4])
    path.write_bytes(b"".join(RECORDS[::-1]))
    project.items.follow(1)
    assert [title for _, title, _ in rows(project)] == list(TITLES[2::-1])


def test_adding_the_changed_file_again_makes_no_second_list(project, path):
    path.write_bytes(b"".join([*RECORDS, marc("245 10$aEels")]))
    ids, warnings = add(project, path, depth=2)
    assert len(ids) == 5 and len(project.items.pile().lists) == 1
    assert "has changed" in warnings[0]


@pytest.mark.parametrize("data", [marc("245 10$aEels") + RECORDS[0], b""])
def test_another_backlog_under_the_same_name_leaves_the_list_alone(project, path, data):
    before = rows(project)
    path.write_bytes(data)
    assert not project.items.follow(1).updated
    assert rows(project) == before and project._store.lists.source(1)[0].data == b"".join(RECORDS)


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (("2 Keats", "1 Frost"), ["821", "811"]),
        (("7 Keats", "8 Frost"), ["821", "811"]),
        (("2 Keats", "9 Yeats"), ["821", None]),
    ],
)
def test_books_of_one_title_keep_their_own_decisions(tmp_path, later, expected):
    def save(books, stamp):
        fields = ((f"001 {one[0]}", f"005 {stamp}", f"100 1 $a{one[2:]}") for one in books)
        path.write_bytes(b"".join(marc(*own, "245 10$aPoems") for own in fields))

    path = tmp_path / "a.mrc"
    save(("1 Frost", "2 Keats"), 2024)
    with Project.open(tmp_path / "a.shelver", create=True) as project:
        frost, keats = add(project, path)[0]
        decide(project._store, {frost: Decision("811", True), keats: Decision("821", True)})
        save(later, 2025)
        project.items.follow(1)
        assert [label for _, _, label in rows(project)] == expected


def test_a_backlog_holds_the_unclassed_records_of_its_moved_file(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("title,ddc\nAtoms,530\nBirds,598\nCakes,\nDogs,\n")
    with Project.open(tmp_path / "a.shelver", create=True) as project:
        project.sources.read(path, Layout(scheme="dewey"))
        project.items.add_catalogue(path, Layout(), Progress(), only_unclassed=True)
        path = path.rename(tmp_path / "b.csv")
        project.sources.read(path)
        path.write_text("book title,ddc\nAtoms,530\nBirds,\nCakes,641\nDogs,\nEels,597\nFigs,\n")
        assert project.items.follow(1).updated
        assert [title for _, title, _ in rows(project)] == ["Birds", "Dogs", "Figs"]


def test_other_text_fields_keep_the_list_and_its_decisions(tmp_path):
    def texts():
        return [item.text for item in project.items.pile().items]

    own, other = tmp_path / "a.csv", tmp_path / "b.csv"
    own.write_text("title,remark,ddc\nAtoms,small,530\nBirds,wild,598\nCakes,sweet,\n")
    other.write_text("title,remark\nDogs,tame\nEels,long\n")
    with Project.open(tmp_path / "a.shelver", create=True) as project:
        layout = Layout(("title",), scheme="dewey")
        project.sources.read(own, layout)
        (cakes,) = project.items.add_catalogue(own, layout, Progress(), only_unclassed=True)[0]
        dogs, _ = add(project, other)[0]
        decide(project._store, {cakes: Decision("641", True), dogs: Decision("636", False)})
        before = rows(project)

        layout = Layout(("title", "remark"), scheme="dewey")
        project.sources.read(own, layout)
        project.items.add_catalogue(own, layout, Progress(), only_unclassed=True)
        assert texts() == ["Cakes\nsweet", "Dogs\ntame", "Eels\nlong"]
        assert project.examples.details([4])[4].text == "Cakes\nsweet"
        add(project, other, text=("title",))
        assert texts() == ["Cakes\nsweet", "Dogs", "Eels"]
        assert rows(project) == before and len(project.items.pile().lists) == 2
