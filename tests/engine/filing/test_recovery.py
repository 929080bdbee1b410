"""A real process is killed before each operation on the disk or the journal, in turn."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

import pytest

from shelver_engine.filing.journal import MoveState
from tests.engine.filing.desk import Desk, snapshot, texts, write

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


@pytest.fixture(scope="module")
def killed():
    command = [sys.executable, "-m", "tests.engine.filing.victim"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=Path(__file__).parents[3], **pipes) as victim:

        def run(action, kind, step, desk):
            print(action, kind, step, desk.home, desk.root, sep="\t", file=victim.stdin, flush=True)
            code = int(victim.stdout.readline())
            assert code in (0, -signal.SIGKILL)
            return code != 0

        yield run


@pytest.fixture(params=["same disk", "memory disk", "links only", "no links"])
def kind(request):
    return request.param


@pytest.fixture
def desks(kind, tmp_path):
    """Fresh desks without end, each with a page and a text in its pile."""
    memory = Path("/dev/shm")
    if kind == "memory disk" and (
        not os.access(memory, os.W_OK) or memory.stat().st_dev == tmp_path.stat().st_dev
    ):
        pytest.skip("needs a second file system")

    def fresh(roots):
        for number in count():
            desk = Desk(tmp_path / str(number), Path(roots, str(number)))
            desk.put_page("a")
            desk.put("b.txt", "text")
            yield desk
            desk.close()

    with tempfile.TemporaryDirectory(dir=memory if kind == "memory disk" else tmp_path) as roots:
        yield fresh(roots)


def check_recovery(desk, before, copy):
    """Each document is whole and where the journal says, and undo brings back the start."""
    desk.restart()
    assert desk.journal.unfinished() == []
    filed = {move.source.name[0] for move in desk.journal.filed()}
    start = {p.relative_to(desk.pile).as_posix(): v[0].decode() for p, v in before.items() if v}
    assert texts(desk.root) == {f"Tax/{n}": text for n, text in start.items() if n[0] in filed}
    assert texts(desk.pile) == {n: text for n, text in start.items() if copy or n[0] not in filed}
    if filed:
        assert not desk.undo().failed
    assert snapshot(desk.pile) == before
    assert texts(desk.root) == {}


@pytest.mark.parametrize("action", ["move", "copy"])
def test_killed_at_each_step_of_filing(killed, desks, kind, action):
    for step, desk in enumerate(desks):
        before = snapshot(desk.pile)
        died = killed(action, kind, step, desk)
        check_recovery(desk, before, action == "copy")
        assert snapshot(desk.root) == {}
        if not died:
            break
    assert step > 6


@pytest.mark.parametrize("copy", [False, True])
def test_killed_at_each_step_of_undo(killed, desks, kind, copy):
    for step, desk in enumerate(desks):
        before = snapshot(desk.pile)
        desk.sort([desk.pile / "a.html", desk.pile / "b.txt"], copy=copy)
        died = killed("undo", kind, step, desk)
        check_recovery(desk, before, copy)
        if not died:
            break
    assert step > 5


@pytest.mark.parametrize("kind", ["same disk", "memory disk"])
def test_killed_again_and_again_while_recovering(killed, desks, kind):
    for step, desk in enumerate(desks):
        before = snapshot(desk.pile)
        died = killed("move", kind, step, desk)
        for again in count():
            if not killed("reconcile", kind, again, desk):
                break
        check_recovery(desk, before, copy=False)
        if not died:
            break


@pytest.mark.parametrize("kind", ["same disk", "memory disk"])
def test_files_changed_between_the_kill_and_the_next_start_survive(killed, desks, kind):
    for step, desk in enumerate(desks):
        died = killed("move", kind, step, desk)
        paths = [desk.pile / "b.txt", desk.root / "Tax/b.txt"]
        expected = {write(path).read_text() for path in paths}
        desk.restart()
        everything = texts(desk.pile) | texts(desk.root)
        assert expected <= set(everything.values())
        assert not [name for name in everything if ".shelver" in name]
        if not died:
            break


@pytest.mark.parametrize("kind", ["same disk"])
def test_recovery_waits_for_an_unplugged_disk(killed, desks, kind):
    for step, desk in enumerate(desks):
        killed("move", kind, step, desk)
        if not texts(desk.pile):
            break
    shutil.move(desk.root, desk.home / "unplugged")
    assert "connected" in desk.restart().failed[0].message
    shutil.move(desk.home / "unplugged", desk.root)
    assert [move.state for move in desk.restart().done] == [MoveState.DONE] * 2
    desk.undo()
    assert snapshot(desk.root) == {}
