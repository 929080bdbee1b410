import multiprocessing
import os
from pathlib import Path

import pytest

from shelver_engine.documents.extraction import read_documents
from shelver_engine.documents.reading import MAX_CHARACTERS
from shelver_engine.errors import Cancelled
from shelver_engine.progress import Progress
from tests.engine.documents import makers
from tests.engine.documents.reading import read, read_all


def test_damaged_files_are_named_and_the_rest_are_read_in_order(tmp_path):
    kinds = [("pdf", makers.write_pdf), ("txt", makers.write_text), ("docx", makers.write_docx)]
    paths = []
    for number in range(300):
        extension, write = kinds[number % 3]
        paths.append(write(tmp_path / f"{number}.{extension}", f"Letter {number}"))
    damaged = [0, 5, 299]
    for number in damaged:
        paths[number].write_bytes(paths[number].read_bytes()[:200])
    readings = read_all(paths)
    assert [reading.path for reading in readings] == paths
    assert [n for n, reading in enumerate(readings) if reading.problem] == damaged
    assert [reading.text for reading in readings] == [
        "" if number in damaged else f"Letter {number}" for number in range(300)
    ]


def test_small_texts_and_refusals_start_no_worker(tmp_path):
    paths = [makers.write_text(tmp_path / name, "words") for name in ("a.txt", "b", "c.exe")]
    readings = []
    for reading in read_documents(paths, "english", Progress()):
        assert not multiprocessing.active_children()
        readings.append(reading)
    assert [reading.text for reading in readings] == ["words", "words", ""]
    assert "Unsupported type of file: “.exe”" in readings[2].problem


def test_text_is_tidied(tmp_path):
    path = makers.write_text(
        tmp_path / "a.txt", " one\r\ntwo\r\x1b[32mthree\x1b[0m\fhy\xadphen\x1a" + " " * 200
    )
    assert read(path).text == "one\ntwo\nthree\nhyphen"


def test_text_holds_nothing_that_cannot_be_stored(tmp_path):
    message = b"Subject: caf\xe9 \xff\nContent-Type: text/plain; charset=utf-7\n\na+AAA-b +2AA- c"
    text = read(makers.write_bytes(tmp_path / "a.eml", message)).text
    assert text.encode().endswith(b"ab  c")


def test_long_text_is_cut_with_a_note(tmp_path):
    reading = read(makers.write_text(tmp_path / "a.txt", "word " * MAX_CHARACTERS))
    assert len(reading.text) == MAX_CHARACTERS
    assert "first 200,000 characters" in reading.note


def test_a_huge_file_is_refused(tmp_path):
    path = makers.write_text(tmp_path / "a.txt", "words")
    os.truncate(path, 100_000_001)
    assert "too large: the limit is 100 MB" in read(path).problem


def test_a_legacy_code_page_is_read(tmp_path):
    path = makers.write_bytes(tmp_path / "a.txt", "Счёт за воду".encode("cp1251"))
    assert read(path).text == "Счёт за воду"


def test_a_missing_file_may_come_back(tmp_path):
    reading = read(tmp_path / "gone.pdf")
    assert "no such file" in reading.problem
    assert reading.retry


def test_a_locked_file_may_be_released(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError

    path = makers.write_text(tmp_path / "a.txt", "words")
    monkeypatch.setattr(Path, "read_bytes", refuse)
    reading = read(path)
    assert "no permission" in reading.problem
    assert reading.retry


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_and_a_project_are_not_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    project = makers.write_text(tmp_path / "a.shelver", "words")
    pipe, project = read_all([tmp_path / "pipe.txt", project])
    assert "pipe" in pipe.problem
    assert "Shelver project" in project.problem


def test_progress_is_reported_and_cancelling_stops(tmp_path):
    paths = [makers.write_pdf(tmp_path / f"{number}.pdf", "words") for number in range(4)]
    reports = []
    progress = Progress(lambda step, done, total: reports.append((done, total)))
    readings = read_documents(paths, "english", progress)
    next(readings), next(readings)
    progress.cancel()
    with pytest.raises(Cancelled):
        next(readings)
    assert reports == [(0, 4), (1, 4)]
