import os
import stat
import sys
from types import SimpleNamespace

import pytest

from shelver_engine.documents.packages import companions
from shelver_engine.documents.skipping import evicted_name, reason_to_skip
from shelver_engine.documents.walk import MAX_NESTING, walk
from shelver_engine.errors import Cancelled
from shelver_engine.progress import Progress
from tests.engine.documents.makers import write_pdf, write_text
from tests.engine.documents.reading import read_all

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes or long paths")


def make(folder, *names):
    return [write_text(folder / name, "words") for name in names]


def documents(*roots):
    return [found.path for found in walk(roots, Progress()).documents]


def rows(*roots):
    skipped = walk(roots, Progress()).skipped
    return {entry.path.name: entry.reason for entry in skipped if not entry.clutter}


def test_roots_keep_their_order_and_nothing_is_listed_twice(tmp_path):
    z, b, inner, a = make(tmp_path, "z.txt", "pile/b.txt", "pile/a/inner.txt", "pile/a.txt")
    pile = tmp_path / "pile"
    (pile / "empty").mkdir()
    listing = walk([z, pile, b, pile / "a" / "..", z], Progress())
    assert [found.path for found in listing.documents] == [z, inner, a, b]
    assert listing.folders == (pile, pile / "a", pile / "empty")
    assert (listing.documents[0].size, listing.documents[0].mtime_ns) == (5, z.stat().st_mtime_ns)


def test_litter_needs_no_row(tmp_path):
    names = [".DS_Store", "Thumbs.db", "DESKTOP.INI", "~$a.docx", "._a.pdf", ".~lock.a.odt#"]
    make(tmp_path, *names, "a.shelver-journal", "__MACOSX/a.pdf", ".git/HEAD")
    listing = walk([tmp_path], Progress())
    assert listing.documents == ()
    assert [entry.clutter for entry in listing.skipped] == [True] * 9


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("a.pdf.crdownload", "unfinished"),
        ("a.pdf.download/a.pdf", "unfinished"),
        (".a.pdf.icloud", "cloud"),
        ("a.gdoc", "cloud"),
        ("a.pdf.LNK", "shortcut"),
        ("Home.Shelver", "project"),
        (".private/a.txt", "Hidden"),
    ],
)
def test_other_non_documents_get_a_row(tmp_path, name, reason):
    make(tmp_path, name)
    assert documents(tmp_path) == []
    assert reason in rows(tmp_path)[evicted_name(name) or name.partition("/")[0]]


def test_a_hidden_file_is_taken_when_named_but_a_project_never(tmp_path):
    hidden, project = make(tmp_path, ".notes", "a.shelver")
    assert documents(project, tmp_path, hidden) == [hidden]


def test_the_empty_file_beside_a_firefox_download_is_unfinished(tmp_path):
    make(tmp_path, "a.pdf.part")
    (tmp_path / "a.pdf").touch()
    assert documents(tmp_path) == []
    assert "unfinished" in rows(tmp_path)["a.pdf"]


@pytest.mark.parametrize("mark", [{"st_file_attributes": 0x400000}, {"st_flags": 0x40000000}])
def test_windows_and_macos_placeholders_are_known_by_their_marks(mark):
    assert "cloud" in reason_to_skip("a.pdf", SimpleNamespace(st_mode=stat.S_IFREG, **mark))


@posix_only
def test_links_and_pipes_are_not_followed_unless_a_root(tmp_path):
    (letter,) = make(tmp_path, "a.txt")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "self").symlink_to("self")
    os.mkfifo(tmp_path / "pipe")
    assert documents(tmp_path) == [letter]
    assert set(rows(tmp_path)) == {"loop", "self", "pipe"}
    assert documents(tmp_path / "loop", tmp_path / "pipe") == [tmp_path / "loop" / "a.txt"]
    assert "could not be opened" in rows(tmp_path / "self")["self"]


def test_a_missing_root_and_an_unreadable_folder_get_rows(tmp_path, monkeypatch):
    _, letter = make(tmp_path, "locked/a.txt", "z.txt")
    scandir = os.scandir

    def refuse_locked(folder):
        if folder.name == "locked":
            raise PermissionError
        return scandir(folder)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse_locked)
        assert documents(tmp_path) == [letter]
        assert "no permission" in rows(tmp_path)["locked"]
    assert "no such file" in rows(tmp_path / "gone")["gone"]


def test_a_package_is_one_document_that_changes_with_its_parts(tmp_path):
    _, part = make(tmp_path, "a.Pages/Index.zip", "a.Pages/Data/picture.png")
    os.utime(part, ns=(0, 4 * 10**18))
    for root in (tmp_path, tmp_path / "a.Pages"):
        (found,) = walk([root], Progress()).documents
        assert (found.path.name, found.size, found.mtime_ns) == ("a.Pages", 10, 4 * 10**18)


@pytest.mark.parametrize("ending", ["_files", "-Dateien"])
def test_a_saved_page_travels_with_its_folder(tmp_path, ending):
    page, _, other = make(tmp_path, "a.html", f"a{ending}/logo.png", f"tax{ending}/2024.pdf")
    folder = tmp_path / f"a{ending}"
    assert documents(tmp_path) == [page, other]
    assert companions(page) == (folder,)
    assert companions(tmp_path / "a.pdf") == companions(tmp_path / f"{'x' * 250}.html") == ()
    assert (documents(folder, page), rows(folder, page)) == ([page], {})
    assert "a.html" in rows(folder)[folder.name]


@posix_only
def test_nesting_is_limited(tmp_path):
    deepest, _ = make(tmp_path, "d/" * MAX_NESTING + "a.txt", "d/" * (MAX_NESTING + 1) + "a.txt")
    assert documents(tmp_path) == [deepest]
    assert "nested more than" in rows(tmp_path)["d"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_that_are_not_unicode_are_listed_and_read(tmp_path):
    write_pdf(tmp_path / os.fsdecode(b"caf\xe9.pdf"), "words")
    make(tmp_path, os.fsdecode(b"caf\xe9.txt"))
    assert [reading.text for reading in read_all(documents(tmp_path))] == ["words", "words"]


def test_a_walk_can_be_cancelled(tmp_path):
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        walk([tmp_path], progress)
