"""Long paths and hidden files, as Windows has them."""

import pytest

from shelver_engine import working_files
from shelver_engine.documents.skipping import is_clutter, is_hidden
from shelver_engine.filing import lengths
from shelver_engine.filing.plan import Request, make_plan, renamed, with_included
from shelver_engine.progress import Progress
from tests.engine.filing.desk import texts, write


@pytest.fixture
def room(desk, monkeypatch):
    """How long a name in the folder Tax may be."""
    monkeypatch.setattr(lengths, "path_limit", lambda: lengths.WINDOWS_PATH_LIMIT)
    return lengths.WINDOWS_PATH_LIMIT - len(str(desk.root / "Tax" / "a")) + 1


def test_a_path_that_is_too_long_is_named_in_the_plan_and_can_be_mended(desk, other_disk, room):
    fitting, long = (desk.put(".txt".rjust(room + over, "a")) for over in (0, 5))
    plan = with_included(desk.plan([fitting, long]), [1], True)
    assert "5 characters too long" in plan.steps[1].problem
    assert [move.source for move in desk.apply(plan).done] == [fitting]
    plan = make_plan([renamed(plan.steps[1].request, "Short")], desk.root, False, Progress())
    assert desk.apply(plan).done and not texts(desk.pile)


def test_a_number_the_pictures_of_a_page_and_the_working_copy_count_too(desk, room):
    name = ".txt".rjust(room, "a")
    write(desk.root / "Tax" / name)
    page = desk.put_page("b")
    desk.put(f"b_files/{'c' * (room - 10)}.png")
    steps = desk.plan([desk.put(name), page]).steps
    deep = desk.root / "Tax" / ("e" * (room - 20))
    steps += make_plan([Request(0, desk.put("d.txt"), "F")], deep, False, Progress()).steps
    assert ["too long" in step.problem for step in steps] == [True] * 3


def test_a_file_is_no_more_hidden_for_having_been_copied(desk, other_disk):
    (move,) = desk.sort([desk.put("a.txt")]).done
    assert not is_hidden(move.target.name, move.target.stat())
    desk.undo()
    assert not is_hidden(move.source.name, move.source.stat())


def test_working_files_are_not_taken_for_documents(tmp_path):
    draft = write(working_files.draft_in(tmp_path))
    assert is_clutter(draft.name) or is_hidden(draft.name, draft.stat())
