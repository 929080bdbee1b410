"""A project that any release saved opens whole."""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from shelver_engine import METHOD_TITLES, Project
from shelver_engine.stored_paths import to_stored
from tests.engine.catalogue.samples import marc
from tests.engine.project.formats.make import FOLDER, contents, since_format_2

RELEASED = sorted(int(path.stem.removeprefix("format-")) for path in FOLDER.glob("*.json"))


@pytest.fixture(params=RELEASED)
def saved(request, tmp_path):
    path = tmp_path / "old.shelver"
    path.write_bytes(gzip.decompress((FOLDER / f"format-{request.param}.shelver.gz").read_bytes()))
    return path, json.loads((FOLDER / f"format-{request.param}.json").read_text())["contents"]


def columns(path):
    with closing(sqlite3.connect(path)) as connection:
        names = [name for (name,) in connection.execute("SELECT name FROM sqlite_master")]
        info = "SELECT name, type, [notnull], pk FROM pragma_table_info(?)"
        return {name: sorted(connection.execute(info, [name])) for name in names}


def test_it_holds_all_that_it_held(saved):
    path, expected = saved
    for _ in range(2):
        with Project.open(path) as project:
            assert contents(project) == expected


@pytest.mark.parametrize("saved", RELEASED[1:], indirect=True)
def test_it_keeps_its_rules_names_and_subjects(saved, request):
    expected = json.loads((FOLDER / f"format-{request.node.callspec.id}.json").read_text())
    with Project.open(saved[0]) as project:
        assert since_format_2(project) == expected["since_format_2"]


def test_it_gets_the_tables_of_a_new_project(saved, blank):
    Project.open(saved[0]).close()
    blank.close()
    assert columns(saved[0]) == columns(blank.path)


@pytest.mark.parametrize("method", METHOD_TITLES)
def test_it_answers_without_its_sources(saved, method):
    with Project.open(saved[0]) as project:
        project.configure(method=method)
        project.train()
        assert project.classify_titles(expected := saved[1]["items"][:3]).labels == [
            "Money",
            "Health",
            "Travel",
        ], expected


def test_a_read_only_one_is_read_and_left_as_it_is(saved, monkeypatch):
    path, expected = saved
    before = path.read_bytes()
    monkeypatch.setattr(os, "access", lambda *_: False)
    with Project.open(path, read_only=True) as project:
        assert contents(project) == expected
        assert project.classify_titles(expected["items"][:1]).labels == ["Money"]
    assert path.read_bytes() == before


KILLED_WHILE_MIGRATING = """
import os, sys
from shelver_engine import Project
from shelver_engine.store import migration

def step(connection, real=migration._STEPS[1]):
    connection.execute("PRAGMA cache_size = 1")  # So that half the work is on the disk.
    real(connection)
    os._exit(9)

migration._STEPS[1] = step
Project.open(sys.argv[1])
"""


@pytest.mark.parametrize("saved", [1], indirect=True)
@pytest.mark.parametrize("read_only", [True, False])
def test_a_kill_during_the_migration_loses_nothing(saved, read_only):
    path, expected = saved
    before = path.read_bytes()
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_MIGRATING, path]).returncode == 9
    assert path.read_bytes() != before
    with Project.open(path, read_only=read_only) as project:
        assert contents(project) == expected


def test_format_1_keeps_its_fields_and_classes_when_its_catalogue_changes(tmp_path):
    book = marc("082 04$a598", "245 10$aOwls", "650  0$aBirds", "952   $o591 LEE")
    (source := tmp_path / "a.mrc").write_bytes(book + marc("082 04$a[Fic]", "245 10$aA tale"))
    (further := tmp_path / "b.csv").write_text("Title,Author,Dewey\nBats,Lee,599\nTales,Roe,FIC\n")
    path = tmp_path / "old.shelver"
    path.write_bytes(gzip.decompress((FOLDER / "format-1.shelver.gz").read_bytes()))
    layout = {"text": ["245"], "label": "082", "scheme": "dewey", "depth": 2}
    layout |= {"keep_marks": False, "picked": ["label", "text"]}
    with closing(sqlite3.connect(path)) as connection, connection:
        change = "UPDATE corpora SET path = ?, layout = ? WHERE kind = 'catalogue'"
        connection.execute(change, [to_stored(source.resolve()), json.dumps(layout)])
    with Project.open(path) as project:
        project.sources.add(source)
        project.sources.add(further, scheme="dewey")
        corpora = {one.corpus.name: one for one in project.overview().corpora}
        first, second = corpora["a.mrc"], corpora["b.csv"]
        assert first.classes == second.classes == {"590": 1}
        assert [one.corpus.catalogue_layout.text for one in (first, second)] == [
            ("245",),
            ("Title",),
        ]


@pytest.mark.parametrize("saved", [1], indirect=True)
def test_format_1_s_listed_records_get_their_authors(saved):
    layout = json.dumps({"text": ["245"], "scheme": "dewey"})
    with closing(sqlite3.connect(saved[0])) as connection, connection:
        row = [b"a.mrc", layout, marc("100 1 $aLee, Bo", "245 10$aOwls")]
        connection.execute("INSERT INTO lists (id, path, layout, data) VALUES (9, ?, ?, ?)", row)
        connection.execute("UPDATE items SET list_id = 9, row = 1 WHERE id = 1")
    with Project.open(saved[0]) as project:
        assert "Lee, Bo" in project.items.pile().item(1).book
