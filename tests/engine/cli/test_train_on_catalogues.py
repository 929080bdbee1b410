"""Training again with other flags, on changed files, and on Shelver's own exports."""

import pytest

from tests.engine.catalogue.samples import marc
from tests.papers import TOPICS, paper, write, write_table

NUMBERED = "name,code\nHeat,530.1\nLight,535\nCells,571.6\n"
RECORDS = [
    marc("050 00$aQC254", "082 04$a536", "245 10$aHeat"),
    marc("082 04$a571.6", "245 10$aCells"),
]


@pytest.fixture
def learnt(cli, project):
    """Trains, and gives the number of examples in each class."""

    def train(*arguments):
        train.run = cli("train", project, *arguments, "--method", "wf-icf")
        assert train.run.code == 0, train.run.err
        classes = cli("evaluate", project, "--json").lines[0]["classes"]
        return {each["label"]: each["examples"] for each in classes}

    return train


def write_marc(path, records):
    path.write_bytes(b"".join(records))
    return path


def test_a_named_column_outlasts_a_change_of_scheme(learnt, tmp_path):
    table = write(tmp_path / "a.csv", NUMBERED)
    assert set(learnt(table, "--label", "code")) == {"530.1", "535", "571.6"}
    assert "--scheme dewey" in learnt.run.err
    assert learnt(table, "--scheme", "dewey", "--depth", 2) == {"530": 2, "570": 1}


def test_marc_takes_its_fields_from_the_scheme(learnt, tmp_path):
    records = write_marc(tmp_path / "export.txt", RECORDS)
    assert set(learnt(records)) == {"536", "571"}
    assert set(learnt(records, "--scheme", "lcc")) == {"QC254"}
    assert set(learnt(records, "--label", "082")) == {"536", "571"}


def test_all_catalogues_share_one_scheme_and_depth(learnt, tmp_path):
    table = write(tmp_path / "a.csv", NUMBERED)
    learnt(table, "--label", "code", "--scheme", "dewey", "--depth", 2)
    mostly_lc = [*RECORDS, *[marc("050 00$aQA76", "245 10$aCode")] * 3]
    records = write_marc(tmp_path / "b.mrc", mostly_lc)
    assert learnt(records) == {"530": 3, "570": 2}
    table.unlink()
    assert learnt(records, "--depth", 3) == {"530": 1, "535": 1, "536": 1, "571": 2}


def test_flags_go_to_the_sources_that_they_fit(learnt, cli, project, tmp_path):
    sources = (
        write(tmp_path / "a.csv", NUMBERED),
        write(tmp_path / "b.csv", "blurb;code\nGenes;571\n"),
        write_marc(tmp_path / "c.mrc", RECORDS),
    )
    flags = ("--text", "name", "--text", "blurb", "--label", "code", "--scheme", "dewey")
    assert learnt(*sources, *flags) == {"530": 1, "535": 1, "536": 1, "571": 3}
    other = write(tmp_path / "d.csv", "name,class\nGenes,571\n")
    assert "d.csv: There is no column “code”" in cli("train", project, *sources, other, *flags).err


def test_depth_0_is_for_folders(learnt, cli, project, folders, tmp_path):
    table = write(tmp_path / "a.csv", "title,class\nHeat,Physics\n")
    run = cli("train", project, table, "--depth", 0)
    assert run.code == 2 and "a catalogue needs 1 or more" in run.err
    assert learnt(table, folders / "Bank", "--depth", 0) == {"Physics": 1, "Bank": 12}


def test_a_file_that_gains_and_loses_columns(learnt, cli, project, tmp_path):
    table = write(tmp_path / "a.csv", "title,class\nHeat,A\nCells,B\n")
    learnt(table)
    write(table, "title,abstract,category\nHeat,steam,A\nCells,membrane,B\n")
    assert learnt(table) == {"A": 1, "B": 1}
    assert "now comes from “category”" in learnt.run.err
    (line,) = cli("classify", project, write(tmp_path / "new.txt", "membrane"), "--json").lines
    assert line["ranking"][0]["label"] == "B"
    learnt(table, "--text", "abstract")
    write(table, "title,category\nHeat,A\n")
    assert "no column “abstract”" in cli("train", project, table).err


def test_numbers_are_never_taken_for_the_text(cli, project, tmp_path):
    table = write(tmp_path / "a.csv", "id,class\n1,A\n2,B\n")
    assert "No text column" in cli("train", project, table).err


def test_a_backlog_does_not_hide_a_damaged_record(learnt, tmp_path):
    records = [*RECORDS, *[marc("245 10$aNew")] * 60, RECORDS[0][:-20]]
    learnt(write_marc(tmp_path / "a.mrc", records))
    assert "record 63: The record is damaged" in learnt.run.err
    assert "and 40 more: No class is given." in learnt.run.err


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_no_export_teaches_a_guess(cli, project, pile, tmp_path, extension):
    numbers = dict(zip(TOPICS, ("332", "616", "910"), strict=True))
    cli("train", project, write_table(tmp_path / "a.csv", numbers), "--scheme", "dewey")
    backlog = write_marc(tmp_path / "b.mrc", [marc(f"245 10$a{paper('Bank', 70)}")])
    classed = tmp_path / "classed.mrc"
    for number, (source, target, label) in enumerate(
        [
            (pile, tmp_path / f"pile.{extension}", "class"),
            (backlog, classed, "082"),
            (classed, tmp_path / f"again.{extension}", "Shelver class"),
        ]
    ):
        assert " 0 with a class" not in cli("classify", project, source, "--output", target).err
        run = cli("train", tmp_path / f"{number}.shelver", target, "--label", label)
        assert run.code == 1 and "machine's guess" in run.err
    assert cli("train", tmp_path / "c.shelver", target, "--label", "082 Dewey").code == 1


def test_an_export_teaches_what_a_person_added_to_the_class_column(learnt, tmp_path):
    rows = "One,A,B,Shelver\nTwo,,A,person\nThree,,A,SHELVER\nFour,,B,nobody\n"
    table = write(tmp_path / "a.csv", f"title,class,Shelver class,Shelver decided by\n{rows}")
    assert learnt(table) == {"A": 2, "B": 1}


def test_a_cut_cell_in_a_list_is_reported(cli, pile, tmp_path):
    lines = write(tmp_path / "a.csv", "title,class\n" + f"One,{'x' * 40_000}\nTwo,b\n")
    project = tmp_path / "long.shelver"
    cli("train", project, lines, "--method", "wf-icf")
    run = cli("classify", project, write(pile / "one.txt", "One"), "--output", tmp_path / "o.xlsx")
    assert "had to be cut" in run.err


def test_a_scheme_alone_makes_a_project(cli, tmp_path):
    project, titles = tmp_path / "new.shelver", write(tmp_path / "a.csv", "title\nBirds of prey\n")
    assert cli("train", project).code == 1 and not project.exists()
    assert "built-in topics" in cli("train", project, "--scheme", "lcc").out
    (line,) = cli("classify", project, titles, "--json").lines
    assert line["ranking"][0]["label"] == "QL671-699"
