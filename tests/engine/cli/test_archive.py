import shutil

import pytest

from tests.papers import dated_paper, paper, tree, write, write_archive


@pytest.fixture
def archive(tmp_path):
    return write_archive(tmp_path / "Archive")


@pytest.fixture
def scans(tmp_path):
    write(tmp_path / "Scans/a.txt", dated_paper("Bank", 100, "9 January 2025"))
    write(tmp_path / "Scans/b.txt", dated_paper("Bank", 103, "2024-06-01"))
    write(tmp_path / "Scans/c.txt", paper("Bank", 102))
    return write(tmp_path / "Scans/d.txt", paper("Health", 100)).parent


def targets(run, root):
    lines = (line.split("\t") for line in run.out.splitlines())
    return [
        rest.removeprefix(f"-> {root}")[1:].replace("\\", "/")
        for verb, _, rest in lines
        if verb == "move"
    ]


def test_files_go_by_their_dates_under_new_names_and_come_back(cli, project, archive, scans):
    before = tree(scans), tree(archive)
    cli("train", project, archive)
    dates = [line["date"] for line in cli("classify", project, scans, "--json").lines]
    assert dates == ["2025-01-09", "2024-06-01", None, None]
    run = cli("sort", project, scans, "--into", archive, "--rename", "{date} {class}", "--apply")
    assert run.code == 0 and "it has no date" in run.out and "the old name stays" in run.err
    assert sorted(tree(archive).keys() - before[1].keys()) == [
        "Health/d.txt",
        "Money/Bank/2024/2024-06-01 Bank.txt",
        "Money/Bank/2025/2025-01-09 Bank.txt",
    ]
    assert "36 examples in 3 classes" in cli("train", project, archive).out
    cli("undo", project)
    assert (tree(scans), tree(archive)) == before and not (archive / "Money/Bank/2025").exists()


def test_a_habit_is_only_proposed_and_a_bad_pattern_is_wrong_usage(cli, project, archive, scans):
    cli("train", project, archive)
    other = archive.with_name("Other")
    run = cli("sort", project, scans, "--into", other)
    assert targets(run, other)[0] == "Money/Bank/2025/a.txt"
    assert "“2025-01-09 Statement.txt”" in run.err
    run = cli("sort", project, scans, "--into", other, "--rename-alike")
    assert targets(run, other)[::2] == ["Money/Bank/2025/2025-01-09 Statement.txt", "Health/d.txt"]
    run = cli("sort", project, scans, "--into", other, "--rename", "{when}")
    assert run.code == 2 and "{when}" in run.err


def test_depth_1_files_into_the_top_folders(cli, project, archive, scans):
    cli("train", project, archive, "--depth", 1)
    run = cli("sort", project, scans, "--into", archive)
    assert targets(run, archive) == ["Money/a.txt", "Money/b.txt", "Money/c.txt", "Health/d.txt"]


@pytest.mark.parametrize("sources", [[""], ["2023", "2024"]])
def test_years_may_stand_above_the_classes(cli, project, tmp_path, scans, sources):
    root = tmp_path / "Years"
    for topic in ("Bank", "Health"):
        for number in range(12):
            year = 2023 + number % 2
            text = dated_paper(topic, number, f"3 May {year}")
            write(root / f"{year}/{topic}/{number}.txt", text)
    cli("train", project, *(root / source for source in sources))
    run = cli("sort", project, scans, "--into", root)
    assert targets(run, root) == ["2025/Bank/a.txt", "2024/Bank/b.txt"]


def test_of_identical_files_only_one_is_filed(cli, project, archive, scans):
    cli("train", project, archive)
    shutil.copy(scans / "d.txt", scans / "e.txt")
    shutil.copy(archive / "Travel/travel-1.txt", scans / "f.txt")
    run = cli("sort", project, scans, "--into", archive, "--apply")
    assert sorted(tree(scans)) == ["c.txt", "e.txt", "f.txt"]
    assert run.out.count("It is the same file as") == 2


def test_the_date_of_a_scan_is_not_trusted_where_it_misled_before(cli, project, archive, tmp_path):
    def scanned(path, number):
        info = r"{\info{\creatim\yr2025\mo2\dy1}}"
        return write(path, rf"{{\rtf1{info} {paper('Bank', number)}}}")

    scanned(archive / "Money/Bank/2023/old.rtf", 50)
    cli("train", project, archive)
    run = cli("sort", project, scanned(tmp_path / "new.rtf", 51), "--into", archive)
    assert "only the file has a date" in run.out
