"""Filing and undoing among files that people, sync clients and full disks interfere with."""

import os
import sys

import pytest

from shelver_engine.errors import ShelverError
from shelver_engine.filing import disk, filer
from shelver_engine.filing.journal import MoveState
from shelver_engine.store.journal import JournalTable
from tests.engine.filing.desk import texts, write
from tests.systems import IS_WINE


@pytest.mark.parametrize("how", ["moved away", "deleted", "renamed over"])
def test_undo_leaves_another_file_of_the_same_name(desk, any_disk, how):
    if IS_WINE and how == "deleted":
        pytest.skip("Wine gives a new file a deleted one's number, and knows no time of birth.")
    desk.sort([desk.put("earlier.txt", "earlier")])
    (move,) = desk.sort([desk.put("scan.txt", "statement for March")]).done
    if how == "moved away":
        move.target.rename(desk.home / "away.txt")
    elif how == "deleted":
        move.target.unlink()
    other = write(
        desk.home / "new" if how == "renamed over" else move.target, "statement for April"
    )
    other.replace(move.target)
    assert [each.state for each in desk.undo().failed] == [MoveState.MISSING]
    assert desk.undo().done[0].source.name == "earlier.txt"
    assert texts(desk.root) == {"Tax/scan.txt": "statement for April"}


@pytest.mark.parametrize("saved", ["first", "first, with a note"])
def test_undo_knows_a_file_that_was_saved_anew_as_it_was_or_with_more(desk, saved):
    (move,) = desk.sort([desk.put("a.txt", "first")]).done
    write(desk.home / "draft", saved).replace(move.target)
    desk.restart()
    desk.undo()
    assert texts(desk.pile) == {"a.txt": saved}


@pytest.mark.parametrize("stub", [".{}.icloud", "{}.nextcloud", "{}.owncloud"])
def test_the_name_of_an_evicted_file_is_taken(desk, stub):
    write(desk.root / "Tax" / stub.format("Scan.pdf"))
    (move,) = desk.sort([desk.put("scan.pdf")]).done
    assert move.target.name == "scan (2).pdf"
    desk.put(stub.format("scan.pdf"))
    assert desk.undo().done[0].restored.name == "scan (2).pdf"


def test_undo_waits_for_an_evicted_file(desk):
    (move,) = desk.sort([desk.put("a.txt")]).done
    move.target.rename(move.target.with_name(".a.txt.icloud"))
    (left,) = desk.undo().failed
    assert left.state is MoveState.DONE and "Download" in left.message


@pytest.mark.parametrize("write_that_fails", ["add", "update"])
def test_moves_are_reported_and_undone_though_the_journal_ran_out_of_room(
    desk, monkeypatch, write_that_fails
):
    sources = [desk.put(f"{number}.txt") for number in range(6)]
    before = texts(desk.pile)
    real = getattr(JournalTable, write_that_fails)

    def fill_up(*arguments):
        if len(texts(desk.root)) >= 4:
            raise ShelverError("The disk is full.")
        return real(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(filer, "ROUND_FILES", 2)
        patch.setattr(JournalTable, write_that_fails, fill_up)
        outcome = desk.sort(sources)
    assert len(outcome.done) == len(texts(desk.root)) == 4
    assert outcome.problem == "The disk is full." and not outcome.cancelled
    assert len(desk.undo().done) == 4
    assert texts(desk.pile) == before


@pytest.mark.skipif(sys.platform != "linux", reason="Only there can Python set an attribute.")
def test_tags_and_permissions_reach_the_other_disk_before_the_source_goes(
    desk, other_disk, monkeypatch
):
    source = desk.put("a.txt")
    try:
        os.setxattr(source, "user.xdg.tags", b"paid")
    except OSError:
        pytest.skip("This disk has no extended attributes.")
    source.chmod(0o440)
    flushed = []
    monkeypatch.setattr(
        disk, "flush_file", lambda file: flushed.append((os.listxattr(file.name), source.exists()))
    )
    (move,) = desk.sort([source]).done
    assert "user.xdg.tags" in flushed[0][0] and flushed[0][1]
    assert os.getxattr(move.target, "user.xdg.tags") == b"paid"
    assert move.target.stat().st_mode & 0o777 == 0o440
