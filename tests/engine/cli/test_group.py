from collections import Counter

from tests.papers import write, write_mess, write_table


def test_documents_are_grouped_without_a_project(cli, tmp_path, user_folder):
    mess = write_mess(tmp_path / "Mess")
    write(mess / "broken.pdf", "%PDF-1.4 no more")
    lines = cli("group", mess, "--json").lines
    assert lines[0] == {"source": str(mess / "ashby-0.txt"), "row": None, "group": "Ashby Limited"}
    assert sorted(Counter(line["group"] for line in lines).values()) == [2, 5, 5, 5]
    assert lines[5]["group"] is None and lines[5]["reason"]
    plain = cli("group", mess)
    assert plain.out.splitlines()[-1] == f"-\t{mess / 'recipe.txt'}"
    assert plain.err == "3 groups; 2 in none.\n"
    assert not list(user_folder.iterdir())


def test_records_are_grouped_by_topic(cli, tmp_path):
    lines = cli("group", "--json", write_table(tmp_path / "list.csv"), "--text", "title").lines
    assert [line["row"] for line in lines] == list(range(1, 37))
    assert list(Counter(line["group"] for line in lines).values()) == [12, 12, 12]


def test_nothing_to_group_is_an_error(cli, tmp_path):
    (tmp_path / "Empty").mkdir()
    for name, cause in (("Empty", "nothing to group"), ("Missing", "does not exist")):
        run = cli("group", tmp_path / name)
        assert run.code == 1 and cause in run.err
