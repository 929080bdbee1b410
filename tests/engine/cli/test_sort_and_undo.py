from tests.papers import paper, tree, write


def test_without_apply_only_the_plan_is_printed(cli, trained, pile, tmp_path):
    before = tree(tmp_path)
    run = cli("sort", trained, pile, "--into", tmp_path / "Out")
    assert tree(tmp_path) == before and not (tmp_path / "Out").exists()
    assert f"-> {tmp_path / 'Out' / 'Bank' / 'new-bank.txt'}" in run.out
    assert f"stay\t{pile / 'recipe.txt'}" in run.out


def test_sure_files_go_and_come_back(cli, trained, pile, tmp_path):
    write(pile / "deeper/new-bank.txt", paper("Bank", 101))
    before = tree(pile)
    assert (
        cli("sort", trained, pile, pile / "deeper", "--into", tmp_path / "Out", "--apply").code == 0
    )
    assert list(tree(pile)) == ["recipe.txt"]
    assert sorted(tree(tmp_path / "Out").values()) == sorted(
        file for name, file in before.items() if name != "recipe.txt"
    )
    assert cli("undo", trained).code == 0
    assert tree(pile) == before
    assert "nothing to undo" in cli("undo", trained).err


def test_copies_leave_the_originals(cli, trained, pile, tmp_path):
    before = tree(pile)
    for _ in range(2):
        cli("sort", trained, pile, "--into", tmp_path / "Out", "--copy", "--apply")
    assert tree(pile) == before and len(tree(tmp_path / "Out")) == 3


def test_sorting_in_place_leaves_what_a_person_refiled(cli, trained, pile):
    cli("sort", trained, pile, "--into", pile, "--apply")
    (pile / "Bank/new-bank.txt").rename(pile / "Travel/new-bank.txt")
    before = tree(pile)
    cli("sort", trained, pile, "--into", pile, "--apply")
    assert tree(pile) == before


def test_sorted_files_are_not_learnt_from(cli, trained, folders, pile):
    cli("sort", trained, pile, "--into", folders, "--apply")
    run = cli("train", trained, folders)
    assert "36 examples" in run.out and "3 files that Shelver filed" in run.err
