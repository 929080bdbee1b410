import errno
import hashlib
import os
import sys

import pytest

from shelver_engine.errors import ShelverError
from shelver_engine.filing import disk, filer
from shelver_engine.filing.journal import BatchKind, MoveState
from shelver_engine.filing.plan import make_plan, renamed
from shelver_engine.progress import Progress
from tests.engine.filing.desk import LONG_AGO, failing, snapshot, texts, write


def before_call(monkeypatch, name, act):
    """Let another program act just before each of one kind of disk operation."""
    original = getattr(disk, name)

    def interposed(*arguments):
        act(*arguments)
        original(*arguments)

    monkeypatch.setattr(disk, name, interposed)


def test_sort_restart_undo_one_then_the_rest(desk, any_disk):
    sources = [desk.put(f"{n % 5}/scan {n // 5}.pdf") for n in range(48)]
    sources += [desk.put_page("a"), desk.put("b.pages/Data/body.xml").parent.parent]
    before = snapshot(desk.pile)
    outcome = desk.sort(sources)
    assert (len(outcome.done), texts(desk.pile)) == (50, {})
    assert outcome.done[0].target.stat().st_mtime_ns == LONG_AGO
    assert desk.restart() == filer.Outcome()
    assert desk.undo(move_ids=[outcome.done[7].id]).done[0].restored == sources[7]
    assert len(desk.journal.filed()) == 49
    assert len(desk.undo().done) == 49
    assert (snapshot(desk.pile), snapshot(desk.root)) == (before, {})
    with pytest.raises(ShelverError, match="nothing to undo"):
        desk.undo()


def test_names_in_any_script_are_moved_and_undone(desk, any_disk):
    names = ["发票.txt", "İzmir ılık.txt", "🧾.txt", "Fo\u0308rmlich.txt"]
    if sys.platform == "linux":
        names += [os.fsdecode(b"caf\xe9.txt"), "Förmlich.txt", "scan.pdf", "Scan.PDF"]
    sources = [desk.put(name) for name in names]
    before = snapshot(desk.pile)
    assert len(desk.sort(sources, label="税务 🧾").done) == len(names)
    desk.restart()
    desk.undo()
    assert snapshot(desk.pile) == before


def test_a_page_keeps_its_links_when_its_name_is_taken_or_changed(desk, any_disk):
    write(desk.root / "Tax/a_files/other.png")
    (move,) = desk.sort([desk.put_page("a")]).done
    assert move.target == desk.root / "Tax/a (2)/a.html"
    assert (move.target.parent / "a_files/picture.png").read_text() == "picture of page"
    assert desk.plan([move.target]).steps[0].in_place

    desk.put_page("a", "newer")
    assert desk.undo().done[0].restored == desk.pile / "a (2)/a.html"
    assert texts(desk.pile)["a (2)/a_files/picture.png"] == "picture of page"
    assert not move.target.parent.exists()

    request = renamed(desk.plan([desk.pile / "a.html"]).steps[0].request, "Receipt")
    desk.apply(make_plan([request], desk.root, False, Progress()))
    assert texts(desk.root / "Tax/Receipt").keys() == {"a.html", "a_files/picture.png"}


def test_undo_keeps_both_an_edit_and_a_newcomer(desk, any_disk):
    (move,) = desk.sort([desk.put("a.txt", "first")]).done
    write(move.target, "edited")
    desk.put("a.txt", "newcomer")
    (undone,) = desk.undo().done
    assert texts(desk.pile) == {"a.txt": "newcomer", "a (2).txt": "edited"}
    assert "a (2).txt" in undone.message


def test_undo_removes_only_empty_folders_that_it_made(desk):
    (desk.root / "Mine").mkdir()
    for label in ("Mine", "Made", "Used"):
        desk.sort([desk.put(f"deep/{label}.txt")], label)
    (desk.pile / "deep").rmdir()
    write(desk.root / "Used/note.txt")
    for _ in range(3):
        desk.undo()
    assert {path.name for path in desk.root.iterdir()} == {"Mine", "Used"}
    assert len(texts(desk.pile / "deep")) == 3


def test_undo_of_copies_spares_edited_and_only_copies(desk):
    sources = [desk.put(f"{name}.txt", name) for name in ("plain", "edited", "orphan", "older")]
    desk.sort(sources, copy=True)
    write(desk.root / "Tax/edited.txt", "EDITED")
    sources[2].unlink()
    write(sources[3], "newer")
    outcome = desk.undo()
    assert [move.state for move in outcome.failed] == [MoveState.KEPT] * 3
    assert sorted(texts(desk.root).values()) == ["EDITED", "older", "orphan"]
    assert sources[0].read_text() == "plain"


def test_a_missing_file_does_not_block_earlier_batches_and_can_be_undone_once_back(desk):
    desk.sort([desk.put("a.txt")])
    (move,) = desk.sort([desk.put("b.txt")]).done
    move.target.rename(desk.home / "away")
    assert desk.undo().failed[0].state is MoveState.MISSING
    assert desk.undo().done[0].source.name == "a.txt"
    move.target.parent.mkdir(exist_ok=True)
    (desk.home / "away").rename(move.target)
    assert desk.undo().done[0].restored == move.source


def test_a_file_moved_twice_is_followed_back(desk):
    (first,) = desk.sort([desk.put("a.txt", "mine")]).done
    (second,) = desk.sort([first.target], "Bank").done
    write(first.target, "another")
    assert "later batch" in desk.undo(batch_id=first.batch_id).failed[0].message
    assert len(desk.undo(move_ids=[first.id, second.id]).done) == 2
    assert (texts(desk.pile), texts(desk.root)) == ({"a.txt": "mine"}, {"Tax/a.txt": "another"})


def test_an_export_is_undone_only_while_unchanged(desk):
    plain, edited = desk.put("plain.csv"), desk.put("edited.csv")
    for path in (plain, edited):
        desk.record_export(path, "3 records")
    write(edited, "edited")
    batches = desk.journal.batches()
    assert [(b.kind, b.summary) for b in batches] == [(BatchKind.EXPORT, "3 records")] * 2
    assert desk.journal.filed() == []
    with pytest.raises(ShelverError):
        desk.undo()
    for batch in batches:
        desk.undo(batch_id=batch.id)
    assert texts(desk.pile) == {"edited.csv": "edited"}


def test_the_journal_has_the_digest_and_the_automatic_flag(desk):
    filer.apply(desk.plan([desk.put("a.txt", "text")]), desk.journal, Progress(), automatic=True)
    assert desk.journal.filed()[0].digest == hashlib.sha256(b"text").digest()
    assert desk.journal.batches()[0].automatic


def test_a_name_taken_since_planning_leads_to_the_next_free_one(desk):
    plan = desk.plan([desk.put("a.txt", "mine")])
    write(desk.root / "Tax/A.TXT", "theirs")
    desk.apply(plan)
    assert texts(desk.root / "Tax") == {"A.TXT": "theirs", "a (2).txt": "mine"}


@pytest.mark.parametrize("copy", [False, True])
def test_a_name_taken_at_the_last_instant_is_not_overwritten(desk, any_disk, monkeypatch, copy):
    plan = desk.plan([desk.put("a.txt", "mine"), desk.put("b.txt", "b")], copy=copy)
    contested = desk.root / "Tax/a.txt"
    before_call(monkeypatch, "rename_new", lambda _, to: to == contested and write(to, "theirs"))
    (failed,) = desk.apply(plan).failed
    assert "Nothing was overwritten" in failed.message
    assert texts(desk.root / "Tax") == {"a.txt": "theirs", "b.txt": "b"}
    assert texts(desk.pile)["a.txt"] == "mine"


def test_a_page_returns_if_its_pictures_cannot_follow(desk, any_disk, monkeypatch):
    plan = desk.plan([desk.put_page("a")])
    before = snapshot(desk.pile)
    blocked = desk.root / "Tax/a_files"
    before_call(monkeypatch, "rename_new", lambda _, to: to == blocked and failing(errno.EACCES)())
    assert desk.apply(plan).failed
    assert (snapshot(desk.pile), snapshot(desk.root)) == (before, {})


def test_a_source_changed_since_planning_stays(desk):
    plan = desk.plan([desk.put("a.txt", "old")])
    desk.put("a.txt", "something else")
    assert "changed" in desk.apply(plan).failed[0].message
    assert (texts(desk.pile), snapshot(desk.root)) == ({"a.txt": "something else"}, {})


@pytest.mark.parametrize("moment", ["copy_new", "flush_folder"])
def test_a_source_changed_around_the_copy_stays(desk, other_disk, monkeypatch, moment):
    (desk.root / "Tax").mkdir()
    plan = desk.plan([desk.put("a.txt", "old")])
    before_call(monkeypatch, moment, lambda *_: desk.put("a.txt", "new"))  # Same size and time.
    assert "changed" in desk.apply(plan).failed[0].message
    assert (texts(desk.pile), texts(desk.root)) == ({"a.txt": "new"}, {})


def test_a_faulty_copy_is_noticed(desk, other_disk, monkeypatch):
    monkeypatch.setattr(disk, "copy_new", lambda _, target, __: write(target, "garbled"))
    assert "differs" in desk.sort([desk.put("a.txt", "good")]).failed[0].message
    assert (texts(desk.pile), snapshot(desk.root)) == ({"a.txt": "good"}, {})


def test_a_full_disk_costs_only_the_file_that_does_not_fit(desk, other_disk, monkeypatch):
    def fsync(descriptor):
        if os.fstat(descriptor).st_size == 99_999:
            failing(errno.ENOSPC)()

    monkeypatch.setattr(os, "fsync", fsync)
    outcome = desk.sort([desk.put("big.txt", "x" * 99_999), desk.put("small.txt")])
    assert outcome.failed[0].message == "The disk is full."
    assert (list(texts(desk.pile)), list(texts(desk.root))) == (["big.txt"], ["Tax/small.txt"])


def test_a_read_only_target_changes_nothing(desk, monkeypatch):
    plan = desk.plan([desk.put("a.txt", "a")])
    monkeypatch.setattr(os, "mkdir", failing(errno.EROFS))
    assert desk.apply(plan).failed[0].message == "The disk is read-only."
    assert (texts(desk.pile), desk.journal.filed()) == ({"a.txt": "a"}, [])


def test_a_read_only_source_leaves_no_copy_behind(desk, other_disk, monkeypatch):
    def refuse(_, target):
        if target.parent == desk.pile:
            failing(errno.EROFS)()

    before_call(monkeypatch, "rename_new", refuse)
    assert desk.sort([desk.put("a.txt", "a")]).failed
    assert (texts(desk.pile), snapshot(desk.root)) == ({"a.txt": "a"}, {})


def test_a_failed_undo_can_be_tried_again(desk, monkeypatch):
    desk.sort([desk.put("a.txt", "a")])
    with monkeypatch.context() as patch:
        patch.setattr(disk, "rename_new", failing(errno.EACCES))
        assert "read-only" in desk.undo().failed[0].message
    assert desk.undo().done[0].message == ""
    assert texts(desk.pile) == {"a.txt": "a"}


def test_nothing_moves_if_the_journal_cannot_be_written(desk):
    desk.connection.execute("PRAGMA query_only = ON")
    with pytest.raises(ShelverError):
        desk.sort([desk.put("a.txt", "a")])
    assert (texts(desk.pile), snapshot(desk.root)) == ({"a.txt": "a"}, {})


def cancelling_at(count):
    progress = Progress(lambda _, done, __: done == count and progress.cancel())
    return progress


def test_a_cancel_returns_what_was_done(desk):
    plan = desk.plan([desk.put(f"{number}.txt") for number in range(10)])
    outcome = desk.apply(plan, cancelling_at(4))
    assert outcome.cancelled
    assert len(outcome.done) == len(texts(desk.root)) == len(desk.journal.batches()[0].moves) == 5
    outcome = filer.undo(desk.journal, cancelling_at(1))
    assert (outcome.cancelled, len(outcome.done), len(desk.journal.filed())) == (True, 2, 3)
    assert desk.journal.unfinished() == []


def test_a_cancel_during_a_copy_leaves_no_part(desk, other_disk, monkeypatch):
    progress = Progress()
    before_call(monkeypatch, "copy_new", lambda *_: progress.cancel())
    assert desk.apply(desk.plan([desk.put("a.txt", "a")]), progress) == filer.Outcome(
        cancelled=True
    )
    assert (texts(desk.pile), snapshot(desk.root)) == ({"a.txt": "a"}, {})
    assert desk.journal.batches() == []


def test_the_disk_is_flushed_for_each_round_and_not_for_each_file(desk, monkeypatch):
    flushes = []
    plan = desk.plan([desk.put(f"{number}.txt") for number in range(450)])
    desk.connection.set_trace_callback(lambda sql: sql == "COMMIT" and flushes.append(sql))
    monkeypatch.setattr(os, "fsync", flushes.append)
    assert len(desk.apply(plan).done) == 450
    assert len(flushes) < 25
