"""A command ends with a message and an honest exit code."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.papers import write


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("settings", "{"),
        ("settings", "[]"),
        ("settings", '{"sure_rate": "high"}'),
        ("settings", '{"sure_rate": NaN}'),
        ("settings", '{"inbox": 7}'),
        ("settings", '{"options": {"method": "oracle"}}'),
        ("settings", '{"options": {"axes": null}}'),
        ("revision", '"many"'),
        ("revision", "null"),
    ],
)
def test_damaged_settings_get_a_message(cli, trained, pile, folders, name, value):
    with closing(sqlite3.connect(trained)) as connection, connection:
        connection.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))
    for run in (cli("classify", trained, pile), cli("train", trained, folders)):
        assert run.code == 1 and "damaged" in run.err


@pytest.mark.parametrize("exists", [False, True])
def test_a_reader_that_has_gone_does_not_decide_the_exit_code(trained, tmp_path, exists):
    inputs = [write(tmp_path / "a.csv", "title\nA loan\n\n,,stray\n"), tmp_path / "Papers/Bank"]
    output = tmp_path / "out.csv"
    if exists:
        write(output, "mine")
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "shelver_engine.cli.main", "classify", trained, *inputs]
    run = subprocess.run([*command, "--json", "--output", output], stdout=writing, stderr=writing)
    os.close(writing)
    assert (run.returncode, "A loan" in output.read_text("utf-8")) == (int(exists), not exists)
