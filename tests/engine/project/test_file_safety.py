"""The project file among sync clients, second windows, full disks and other users."""

import errno
import os
import shutil
import subprocess
import sys

import pytest

from shelver_engine.errors import ShelverError
from shelver_engine.filing import disk
from shelver_engine.project import lock
from shelver_engine.project.file import create_project, move_project, open_project
from shelver_engine.project.settings import change_settings, load_settings
from tests.engine.filing.desk import failing, imitate
from tests.engine.project.steps import classes, listed, rescan
from tests.papers import write

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows works otherwise.")

SECOND_WINDOW = """
import sys, pathlib
from shelver_engine.project import file, lock
lock.WAIT_SECONDS = 0
file.open_project(pathlib.Path(sys.argv[1]))
"""


def agency_in(path):
    with open_project(path) as project:
        assert classes(project)["Bank"] == 12
        return load_settings(project).agency


def test_the_lock_holds_whatever_reads_the_file(project, folders):
    alias = folders / "Bank/letter.txt"
    os.link(project.path, alias)
    rescan(project)
    listed(project, alias, project.path)
    project.path.read_bytes()
    for path in (project.path, alias):
        second = subprocess.run([sys.executable, "-c", SECOND_WINDOW, path], capture_output=True)
        assert b"open in another Shelver window" in second.stderr


def test_readers_share_the_file_and_keep_a_writer_out(project, monkeypatch):
    monkeypatch.setattr(lock, "WAIT_SECONDS", 0)
    project.close()
    with open_project(project.path, writable=False):
        open_project(project.path, writable=False).close()
        with pytest.raises(ShelverError, match="open in another"):
            open_project(project.path)


@pytest.fixture
def versions(project, tmp_path):
    """The open project, and its version from another computer."""
    project.close()
    theirs = shutil.copy(project.path, tmp_path / "theirs")
    with open_project(theirs) as other:
        change_settings(other, agency="theirs")
    with open_project(project.path) as ours:
        change_settings(ours, agency="ours")
        yield ours, theirs


@posix_only
@pytest.mark.parametrize("sync", [os.replace, shutil.copyfile, shutil.copy2])
@pytest.mark.parametrize("then", ["write", "close"])
def test_a_replaced_file_loses_neither_version(versions, sync, then):
    ours, theirs = versions
    content = theirs.read_bytes()
    sync(theirs, ours.path)
    for _ in range(2 if then == "write" else 0):
        with pytest.raises(ShelverError, match=r"replaced .*test \(conflict\).shelver"):
            change_settings(ours, agency="too late")
    ours.close()
    assert ours.path.read_bytes() == content
    assert [agency_in(path) for path in ours.path.parent.glob("*conflict*")] == ["ours"]


@posix_only
@pytest.mark.parametrize("sync", [os.replace, shutil.copyfile])
def test_a_file_replaced_during_a_transaction_is_not_written(versions, sync):
    ours, theirs = versions
    with open_project(theirs) as other:
        change_settings(other, edition="23")
    content = theirs.read_bytes()
    with pytest.raises(ShelverError, match="replaced"), ours.database.transaction():
        change_settings(ours, agency="too late")
        sync(theirs, ours.path)
    ours.close()
    assert ours.path.read_bytes() == content
    assert agency_in(ours.path.with_name("test (conflict).shelver")) == "ours"


@posix_only
def test_a_deleted_file_is_saved_again_at_the_next_write(project):
    project.path.unlink()
    with pytest.raises(ShelverError, match="moved or deleted"):
        change_settings(project, agency="late")
    assert agency_in(project.path.with_name("test (conflict).shelver")) == ""


def test_a_new_time_alone_is_no_conflict(project):
    os.utime(project.path, (1, 1))
    change_settings(project, agency="ours")
    project.close()
    assert agency_in(project.path) == "ours"
    assert [path for path in project.path.parent.iterdir() if path.is_file()] == [project.path]


@pytest.fixture
def stale_journal(project):
    """What a crash in the middle of a write leaves."""
    project.database.rows("PRAGMA cache_size = 1")
    with project.database.transaction() as connection:
        connection.execute("UPDATE examples SET text = text || zeroblob(20000)")
        return project.path.with_name("test.shelver-journal").read_bytes()


@pytest.mark.parametrize("empty_file", [False, True])
def test_a_stale_journal_does_not_spoil_a_new_project(stale_journal, tmp_path, empty_file):
    (tmp_path / "new.shelver-journal").write_bytes(stale_journal)
    if empty_file:
        write(tmp_path / "new.shelver", "")
    with create_project(tmp_path / "new.shelver") as new:
        assert classes(new) == {}


def test_a_stale_journal_does_not_spoil_a_moved_project(stale_journal, project, tmp_path):
    project.close()
    content = project.path.read_bytes()
    (tmp_path / "new.shelver-journal").write_bytes(stale_journal)
    move_project(project.path, tmp_path / "new.shelver")
    open_project(tmp_path / "new.shelver").close()
    assert (tmp_path / "new.shelver").read_bytes() == content


def test_a_full_disk_leaves_no_part_of_a_new_project(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "flush_file", failing(errno.ENOSPC))
    with pytest.raises(ShelverError, match="Cannot make the project"):
        create_project(tmp_path / "new.shelver")
    assert not list(tmp_path.iterdir())


def test_a_project_leaves_its_disk_only_once_the_copy_is_right(project, tmp_path, monkeypatch):
    project.close()
    stick = tmp_path / "stick"
    stick.mkdir()
    imitate("other disk", monkeypatch.setattr, stick)
    with monkeypatch.context() as patch, pytest.raises(ShelverError, match="copy differs"):
        patch.setattr(disk, "blocks", lambda *_: [b"garbled"])
        move_project(project.path, stick / "a.shelver")
    assert not list(stick.iterdir())
    move_project(project.path, stick / "a.shelver")
    assert agency_in(stick / "a.shelver") == "" and not project.path.exists()


@posix_only
def test_only_the_owner_can_read_a_project_and_its_journal(tmp_path, user_folder):
    umask = os.umask(0o022)
    try:
        with create_project(write(tmp_path / "new.shelver", "")) as project:
            change_settings(project, agency="private")
            files = [*tmp_path.iterdir(), *user_folder.iterdir()]
            assert [path.stat().st_mode & 0o777 for path in files] == [0o600] * 3
    finally:
        os.umask(umask)
