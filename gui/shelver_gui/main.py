"""Starts the window."""

import argparse
import sys
from pathlib import Path

from shelver_engine.version import VERSION
from shelver_gui.shell.system_check import missing_for_window


def main() -> int:
    parser = argparse.ArgumentParser(prog="shelver", description="Open Shelver's window.")
    parser.add_argument("project", nargs="?", type=Path, help="a .shelver file to open")
    parser.add_argument("--version", action="version", version=f"Shelver {VERSION}")
    given = parser.parse_args()
    if problem := missing_for_window():
        print(problem, file=sys.stderr)
        return 1

    from shelver_gui.shell.application import Application

    return Application().run(given.project)


if __name__ == "__main__":
    sys.exit(main())
