"""The project file among sync clients, second windows, full disks and other users."""

import errno
import os
import shutil
import subprocess
import sys

import pytest

from shelver_engine import Project
from shelver_engine.errors import ShelverError
from shelver_engine.filing import disk
from shelver_engine.store import lock
from tests.engine.filing.desk import failing, imitate
from tests.engine.project.steps import classes, listed, rescan
from tests.papers import write

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows works otherwise.")

SECOND_WINDOW = """
import sys
from shelver_engine import Project
from shelver_engine.store import lock
lock.WAIT_SECONDS = 0
Project.open(sys.argv[1])
"""


def agency_in(path):
    with Project.open(path) as project:
        assert classes(project)["Bank"] == 12
        return project.settings.agency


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
    with Project.open(project.path, read_only=True):
        Project.open(project.path, read_only=True).close()
        with pytest.raises(ShelverError, match="open in another"):
            Project.open(project.path)


@pytest.fixture
def versions(project, tmp_path):
    """The open project, and its version from another computer."""
    project.close()
    theirs = shutil.copy(project.path, tmp_path / "theirs")
    with Project.open(theirs) as other:
        other.configure(agency="theirs")
    with Project.open(project.path) as ours:
        ours.configure(agency="ours")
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
            ours.configure(agency="too late")
    ours.close()
    assert ours.path.read_bytes() == content
    assert [agency_in(path) for path in ours.path.parent.glob("*conflict*")] == ["ours"]


@posix_only
@pytest.mark.parametrize("sync", [os.replace, shutil.copyfile])
def test_a_file_replaced_during_a_transaction_is_not_written(versions, sync):
    ours, theirs = versions
    with Project.open(theirs) as other:
        other.configure(edition="23")
    content = theirs.read_bytes()
    with pytest.raises(ShelverError, match="replaced"), ours.transaction():
        ours.configure(agency="too late")
        sync(theirs, ours.path)
    ours.close()
    assert ours.path.read_bytes() == content
    assert agency_in(ours.path.with_name("test (conflict).shelver")) == "ours"


@posix_only
def test_a_deleted_file_is_saved_again_at_the_next_write(project):
    project.path.unlink()
    with pytest.raises(ShelverError, match="moved or deleted"):
        project.configure(agency="late")
    assert agency_in(project.path.with_name("test (conflict).shelver")) == ""


def test_a_new_time_alone_is_no_conflict(project):
    os.utime(project.path, (1, 1))
    project.configure(agency="ours")
    project.close()
    assert agency_in(project.path) == "ours"
    assert [path for path in project.path.parent.iterdir() if path.is_file()] == [project.path]


@pytest.fixture
def stale_journal(project):
    """What a crash in the middle of a write leaves."""
    project._store._database.rows("PRAGMA cache_size = 1")
    with project._store._database.transaction() as connection:
        connection.execute("UPDATE examples SET text = text || zeroblob(20000)")
        return project.path.with_name("test.shelver-journal").read_bytes()


@pytest.mark.parametrize("empty_file", [False, True])
def test_a_stale_journal_does_not_spoil_a_new_project(stale_journal, tmp_path, empty_file):
    (tmp_path / "new.shelver-journal").write_bytes(stale_journal)
    if empty_file:
        write(tmp_path / "new.shelver", "")
    with Project.open(tmp_path / "new.shelver", create=True) as new:
        assert classes(new) == {}


def test_a_stale_journal_does_not_spoil_a_moved_project(stale_journal, project, tmp_path):
    project.close()
    content = project.path.read_bytes()
    (tmp_path / "new.shelver-journal").write_bytes(stale_journal)
    Project.move(project.path, tmp_path / "new.shelver")
    Project.open(tmp_path / "new.shelver").close()
    assert (tmp_path / "new.shelver").read_bytes() == content


def test_a_full_disk_leaves_no_part_of_a_new_project(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "flush_file", failing(errno.ENOSPC))
    with pytest.raises(ShelverError, match="Cannot make the project"):
        Project.open(tmp_path / "new.shelver", create=True)
    assert not list(tmp_path.iterdir())


def test_a_project_leaves_its_disk_only_once_the_copy_is_right(project, tmp_path, monkeypatch):
    project.close()
    stick = tmp_path / "stick"
    stick.mkdir()
    imitate("other disk", monkeypatch.setattr, stick)
    with monkeypatch.context() as patch, pytest.raises(ShelverError, match="copy differs"):
        patch.setattr(disk, "copy_new", lambda _, target, __: write(target, "garbled"))
        Project.move(project.path, stick / "a.shelver")
    assert not list(stick.iterdir())
    Project.move(project.path, stick / "a.shelver")
    assert agency_in(stick / "a.shelver") == "" and not project.path.exists()


@posix_only
def test_only_the_owner_can_read_a_project_and_its_journal(tmp_path, user_folder):
    umask = os.umask(0o022)
    try:
        with Project.open(write(tmp_path / "new.shelver", ""), create=True) as project:
            project.configure(agency="private")
            files = [*tmp_path.iterdir(), *user_folder.iterdir()]
            assert [path.stat().st_mode & 0o777 for path in files] == [0o600] * 3
    finally:
        os.umask(umask)
