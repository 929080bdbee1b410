import pytest

from shelver_engine.documents.inbox import PATIENCE_SECONDS, STEADY_SECONDS, FolderWatch
from tests.engine.documents import makers


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "inbox").mkdir()
    return tmp_path / "inbox"


@pytest.fixture
def watch(folder):
    """Polls once a second for so many seconds, and gives the names that were handed over."""
    now = 0
    inbox = FolderWatch(folder, clock=lambda: now)

    def watch(seconds):
        nonlocal now
        names = []
        for _ in range(int(seconds)):
            now += 1
            names += [found.path.name for found in inbox.poll()]
        return names

    return watch


@pytest.mark.parametrize(
    "write", [makers.write_pdf, makers.write_docx, makers.write_png, makers.write_rtf]
)
def test_a_file_written_in_bursts_is_taken_once_when_whole(write, tmp_path, folder, watch):
    data = write(tmp_path / "whole", "A letter from the bank").read_bytes()
    for end in (0, len(data) // 3, 2 * len(data) // 3):
        (folder / "scan").write_bytes(data[:end])
        assert watch(20) == []
    (folder / "scan").write_bytes(data)
    assert watch(STEADY_SECONDS) == []
    assert watch(1) == ["scan"]
    assert watch(2 * PATIENCE_SECONDS) == []


def test_a_file_that_never_becomes_whole_is_handed_over_in_the_end(folder, watch):
    (folder / "cut.pdf").write_bytes(b"%PDF-1.4\n1 0 obj")
    assert watch(PATIENCE_SECONDS) == []
    assert watch(PATIENCE_SECONDS) == ["cut.pdf"]


def test_a_changed_or_returned_file_is_new_again(tmp_path, folder, watch):
    path = makers.write_text(folder / "a.txt", "one")
    assert watch(10) == ["a.txt"]
    path.write_text("one, two")
    assert watch(10) == ["a.txt"]
    path.rename(tmp_path / "away")
    assert watch(10) == []
    (tmp_path / "away").rename(path)
    assert watch(10) == ["a.txt"]


def test_a_download_is_taken_under_its_final_name_only(folder, watch):
    path = makers.write_pdf(folder / "a.pdf.crdownload", "words")
    assert watch(2 * PATIENCE_SECONDS) == []
    path.rename(folder / "a.pdf")
    assert watch(10) == ["a.pdf"]


def test_a_folder_that_drops_out_is_reported_and_not_taken_twice(tmp_path, folder, watch):
    makers.write_text(folder / "a.txt", "one")
    assert watch(10) == ["a.txt"]
    folder.rename(tmp_path / "away")
    assert watch(10) == []
    inbox = FolderWatch(folder)
    assert inbox.poll() == []
    assert [entry.path for entry in inbox.skipped] == [folder]
    (tmp_path / "away").rename(folder)
    assert watch(10) == []
