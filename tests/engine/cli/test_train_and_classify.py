import csv
import subprocess
import sys

import pytest

from tests.papers import TOPICS, paper, write, write_table

WORKED_EXAMPLE = {
    "Biology": "introduction " * 8 + "java",
    "Chemistry": "introduction " * 3,
    "Computer Science": "introduction " + "java " * 2 + "programming " * 4,
    "Mathematics": "introduction " * 2 + "programming " * 2,
    "Physics": "programming",
}


def best(line):
    return line["ranking"][0]["label"]


def test_the_worked_example_from_file_to_json(cli, project, tmp_path):
    rows = "".join(f"{text},{label}\n" for label, text in WORKED_EXAMPLE.items())
    cli("train", project, write(tmp_path / "a.csv", f"title,subject\n{rows}"), "--method", "wf-icf")
    titles = write(tmp_path / "new.txt", "Introduction to Java Programming\nZebras\n")
    known, unknown = cli("classify", project, titles, "--lines", "--json").lines
    scores = {ranked["label"]: ranked["score"] for ranked in known["ranking"]}
    expected = dict(zip(WORKED_EXAMPLE, (1.173, 0.291, 1.780, 0.638, 0.222), strict=True))
    assert scores == pytest.approx(expected, abs=0.001)
    assert (unknown["row"], unknown["status"], unknown["ranking"]) == (2, "no-evidence", [])


def test_a_line_for_every_item_in_input_order(cli, trained, pile, tmp_path):
    write(pile / "inside.csv", "flight,hotel\nferry,tour\n")
    write(pile / "broken.pdf", "%PDF-1.4 and no more")
    write(pile / "Thumbs.db", "litter")
    table = write(tmp_path / "list.csv", f"Title\n{paper('Health', 70) * 3}\n!!!\n")
    lines = cli("classify", trained, table, pile, "--json").lines
    assert [(line["source"], line["row"], line["status"]) for line in lines][:3] == [
        (str(table), 1, "sure"),
        (str(table), 2, "no-evidence"),
        (str(pile / "broken.pdf"), None, "unreadable"),
    ]
    assert len(lines) == 8 and len(lines[0]["text"]) == 200
    assert all(line["reason"] and not line["ranking"] for line in lines[1:3])
    assert (lines[3]["row"], best(lines[3])) == (None, "Travel")
    answers = [*lines[0]["ranking"], lines[0]["none_of_these"]]
    assert sum(each["confidence"] for each in answers) == pytest.approx(1)


@pytest.mark.parametrize("method", ["blend", "symbolic", "wf-icf"])
def test_scores_depend_on_neither_process_columns_nor_batch(cli, project, tmp_path, method):
    cli("train", project, write_table(tmp_path / "a.csv"), "--method", method)
    text = paper("Bank", 70)
    alone = cli("classify", project, write(tmp_path / "b.csv", f"title,id\n{text},1"), "--json")
    batch = write(tmp_path / "c.csv", f"id,title\n1,{text}\n2,{paper('Travel', 70)}")
    command = [
        sys.executable,
        "-m",
        "shelver_engine.cli.main",
        "classify",
        project,
        batch,
        "--json",
    ]
    first = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[
        0
    ]
    assert first.partition('"row"')[2] == alone.out.strip().partition('"row"')[2]


def test_classifying_writes_nothing_and_loads_no_qt(trained, pile):
    before = trained.read_bytes()
    script = (
        "import sys; from shelver_engine.cli.main import main;"
        "sys.exit(main(sys.argv[1:]) or 'PySide6' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, "classify", trained, pile], check=True)
    assert trained.read_bytes() == before


def test_labels_are_numbers_only_with_a_scheme(cli, project, tmp_path):
    table = write_table(
        tmp_path / "a.csv", {"Bank": "332.1", "Health": "616.07", "Travel": "004.60"}
    )

    def labels(*flags):
        assert cli("train", project, table, *flags).code == 0
        return {each["label"] for each in cli("evaluate", project, "--json").lines[0]["classes"]}

    assert labels() == {"332.1", "616.07", "004.60"}
    assert labels("--scheme", "dewey") == {"332", "616", "004"}
    assert labels("--depth", "1") == {"300", "600", "000"}


def test_the_method_stays_until_another_is_given(cli, project, folders):
    assert "WF-ICF" in cli("train", project, folders, "--method", "wf-icf").out
    assert "WF-ICF" in cli("train", project, folders).out
    assert "words only" in cli("train", project, folders, "--method", "blend").out
    assert "WF-ICF" in cli("train", project, folders, "--method", "wf-icf").out


def test_damaged_examples_are_named_and_the_totals_add_up(cli, project, folders):
    for number in range(3):
        write(folders / f"Bank/bad{number}.docx", "not a zip file")
    run = cli("train", project, folders)
    assert "36 examples; 3 could not be used" in run.err
    assert all(f"bad{number}.docx" in run.err for number in range(3))


def test_mistakes_get_a_message_and_leave_no_project(cli, project, folders, tmp_path):
    table = write(tmp_path / "a.csv", "title,year\nA book,1999\n")
    for arguments, cause in (
        (("train", project, tmp_path / "absent"), "does not exist"),
        (("train", project, folders / "Bank"), "no class folders"),
        (("train", project, table, "--label", "shelf"), "shelf"),
        (("classify", project, table), "does not exist"),
        (("classify", table, table), "not a Shelver project"),
    ):
        run = cli(*arguments)
        assert (run.code, run.out) == (1, "") and cause in run.err
        assert not project.exists()
    assert cli("train", project, folders, "--method", "magic").code == 2
    assert cli("sort", project, folders).code == 2


def test_evaluate_names_the_source_of_a_suspect(cli, project, folders):
    misfiled = write(folders / "Bank/misfiled.txt", paper("Travel", 70))
    cli("train", project, folders)
    (report,) = cli("evaluate", project, "--json").lines
    assert 0.9 < report["accuracy"] < 1 and len(report["suspects"]) == 4
    worst = report["suspects"][0]
    assert [worst[key] for key in ("source", "row", "label", "suggested")] == [
        str(misfiled), None, "Bank", "Travel",
    ]  # fmt: skip


def test_evaluate_with_too_few_examples_is_no_error(cli, project, tmp_path):
    cli("train", project, write_table(tmp_path / "a.csv", each=1))
    (report,) = cli("evaluate", project, "--json").lines
    assert report["accuracy"] is None
    assert [each["examples"] for each in report["classes"]] == [1, 1, 1]


def test_output_replaces_nothing_but_its_own_earlier_export(cli, trained, pile, tmp_path):
    target = tmp_path / "out.csv"
    assert [cli("classify", trained, pile, "--output", target).code for _ in range(2)] == [0, 0]
    with target.open(encoding="utf-8-sig") as file:
        assert [row["class"] for row in csv.DictReader(file)] == [*TOPICS, ""]
    write(target, "title\nMy own notes\n")
    assert "exists already" in cli("classify", trained, pile, "--output", target).err
    assert cli("classify", trained, target, "--output", target, "--replace").code == 1
    assert target.read_text() == "title\nMy own notes\n"
