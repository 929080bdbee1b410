import errno

from tests.papers import paper, tree, write
from tests.systems import needs_links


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


def test_a_part_of_a_document_is_never_filed_by_itself(cli, trained, pile, tmp_path):
    write(pile / "page.html", "")
    parts = [write(pile / name / "x.txt", paper("Bank", 7)) for name in ("a.pages", "page_files")]
    run = cli("sort", trained, *parts, "--into", tmp_path / "Out", "--apply")
    assert run.out.count("stays together") == 2 and all(part.exists() for part in parts)


@needs_links
def test_undo_does_not_depend_on_the_link_that_led_to_the_pile(cli, trained, pile, tmp_path):
    before, link = tree(pile), tmp_path / "link"
    link.symlink_to(pile)
    run = cli("sort", trained, pile, link, "--into", tmp_path / "Out", "--apply")
    assert "Moved 3 files; 1 left" in run.err
    link.unlink()
    cli("undo", trained)
    assert tree(pile) == before and not link.exists()


def test_a_blocked_class_folder_fails_the_run_but_not_the_others(cli, trained, pile, tmp_path):
    write(tmp_path / "Out/Bank", "In the way")
    run = cli("sort", trained, pile, "--into", tmp_path / "Out", "--apply")
    assert run.code == 1 and "1 file could not be filed" in run.err
    assert sorted(tree(pile)) == ["new-bank.txt", "recipe.txt"]


def test_a_disk_that_fills_up_fails_the_run(cli, trained, pile, tmp_path, monkeypatch):
    def rename(source, target):
        if source.name == "new-travel.txt":
            raise OSError(errno.ENOSPC, "")
        source.rename(target)

    monkeypatch.setattr("shelver_engine.filing.disk.rename_new", rename)
    run = cli("sort", trained, pile, "--into", tmp_path / "Out", "--apply")
    assert run.code == 1 and len(run.out.splitlines()) == 4
    assert f"stay\t{pile / 'new-travel.txt'}\tThe disk is full." in run.out
