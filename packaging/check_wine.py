"""Tests Shelver under Windows Python through Wine: files, locks, paths and both main jobs."""

import argparse
from pathlib import Path

import wine

_HERE = Path(__file__).resolve().parent
# What depends on the system. The rest is arithmetic and parsing, which Wine only makes slower.
_TESTS = (
    "tests/engine/cli",
    "tests/engine/filing",
    "--ignore=tests/engine/filing/test_nothing_is_lost.py",  # Takes minutes there.
    "tests/engine/documents/test_inbox.py",
    "tests/engine/documents/test_walk.py",
    "tests/engine/documents/test_workers.py",
    "tests/engine/encoders/test_install.py",
    "tests/engine/encoders/test_kept.py",
    "tests/engine/project/test_file.py",
    "tests/engine/project/test_file_safety.py",
    "tests/engine/project/test_formats.py",
    "tests/engine/project/test_inbox.py",
    "tests/engine/project/test_rescans.py",
    "tests/engine/project/test_sorting.py",
    "tests/gui/test_project_safety.py",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py wine", description=__doc__)
    parser.add_argument("--installer", type=Path, metavar="FILE", help="try this installer instead")
    given = parser.parse_args()
    with wine.started() as windows:
        if given.installer:
            windows.python(_HERE / "check_installer.py", given.installer.resolve())
        else:
            windows.python("-m", "pytest", "-q", "-p", "no:cacheprovider", *_TESTS)
            windows.python(_HERE / "check_main_job.py", windows.programs)


if __name__ == "__main__":
    main()
