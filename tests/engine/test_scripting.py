"""The manual's scripts run as they are printed."""

import re
import subprocess
import sys
from pathlib import Path

from tests.papers import paper, write, write_folders, write_pile, write_table

PAGE = Path(__file__).parents[2] / "docs/scripting.md"
CATALOGUING, SORTING = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)


def run(script, folder):
    command = [sys.executable, write(folder / "script.py", script)]
    return subprocess.check_output(command, cwd=folder, text=True)


def test_the_cataloguing_script_writes_the_sure_numbers(tmp_path):
    write_table(tmp_path / "catalogue.csv", {"Bank": "332.1", "Health": "616", "Travel": "910"})
    write(tmp_path / "backlog.csv", f"title\n{paper('Bank', 100)}\nZebras\n")
    assert run(CATALOGUING, tmp_path).endswith("To look at: Zebras\n")
    assert ",332," in (tmp_path / "classed.csv").read_text("utf-8")


def test_the_sorting_script_files_the_sure_documents(tmp_path):
    write_folders(tmp_path / "Sorted")
    write_pile(tmp_path / "Scans")
    assert run(SORTING, tmp_path).startswith("recipe.txt ")
    assert (tmp_path / "Sorted/Bank/new-bank.txt").exists()
