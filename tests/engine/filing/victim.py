"""Run as a program: for each line of input, files in a fork that is killed at the given step.

Prints the exit code of the fork. Forking saves starting Python some hundreds of times.
"""

import os
import signal
import sys
from itertools import count
from pathlib import Path

from shelver_engine.filing import disk
from shelver_engine.store.journal import JournalTable
from tests.engine.filing.desk import Desk, imitate

STEPS = {
    os: ["rename", "replace", "link", "unlink", "mkdir", "rmdir", "fsync", "utime", "chmod"],
    disk: ["_rename_exclusively"],
    JournalTable: ["add", "update"],
}


def die_at(fatal_step):
    steps = count()

    def mortal(function):
        def call(*arguments, **options):
            if next(steps) == fatal_step:
                os.kill(os.getpid(), signal.SIGKILL)
            return function(*arguments, **options)

        return call

    for owner, names in STEPS.items():
        for name in names:
            setattr(owner, name, mortal(getattr(owner, name)))


def work(action, kind, step, home, root):
    desk = Desk(Path(home), Path(root))
    imitate(kind, setattr, desk.root)
    die_at(int(step))
    if action == "undo":
        desk.undo()
    elif action == "reconcile":
        desk.restart()
    else:
        desk.sort([desk.pile / "a.html", desk.pile / "b.txt"], copy=action == "copy")


if __name__ == "__main__":
    for line in sys.stdin:
        if os.fork() == 0:
            work(*line.rstrip("\n").split("\t"))
            os._exit(0)
        print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
