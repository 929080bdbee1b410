import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from shelver_engine.documents import extraction
from shelver_engine.documents.recognition import tesseract
from shelver_engine.documents.workers import Workers
from shelver_engine.errors import Cancelled
from shelver_engine.progress import Progress
from tests.engine.documents import makers
from tests.engine.documents.reading import read, read_all

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits or /proc")


def run_tasks(tasks, **limits):
    with Workers(60, **limits) as workers:
        for ticket, task in enumerate(tasks):
            workers.submit(ticket, task)
        return [workers.result(ticket, Progress()) for ticket in range(len(tasks))]


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def have_ended(pids):
    def has_ended(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
        except OSError:
            return True

    return eventually(lambda: all(map(has_ended, pids)))


@pytest.fixture
def fake_tesseract(tmp_path, monkeypatch):
    def install(script, installed="eng fra osd"):
        languages = f"printf '%s\\n' Languages: {installed}"
        program = makers.write_text(
            tmp_path / "bin" / "tesseract",
            f'#!/bin/sh\nif [ "$1" = --list-langs ]; then {languages}; exit; fi\n{script}\n',
        )
        program.chmod(0o755)
        monkeypatch.setenv("PATH", str(program.parent), prepend=os.pathsep)

    return install


@pytest.fixture
def hanging_pids(tmp_path, fake_tesseract):
    """Makes tesseract hang. Gives a function that waits for its process id and its worker's."""
    record = makers.write_text(tmp_path / "pids", "")
    fake_tesseract(f"echo $$ $PPID > '{record}'; exec sleep 100")

    def pids():
        assert eventually(record.read_text)
        return record.read_text().split()

    return pids


def test_a_crash_costs_only_its_own_task():
    *crashes, last = run_tasks([os.abort] * 3 + [partial(str, 7)])
    assert ["crashed" in crash.reason for crash in crashes] == [True] * 3
    assert last == "7"


@linux_only
def test_memory_is_limited():
    greedy, modest = run_tasks([partial(bytearray, 2**29), partial(str, 7)], memory_bytes=2**28)
    assert "more memory" in greedy.reason
    assert modest == "7"


def test_what_a_parser_prints_goes_nowhere(capfd):
    assert run_tasks([partial(os.write, 1, b"noise"), partial(os.write, 2, b"noise")]) == [5, 5]
    assert capfd.readouterr() == ("", "")


@linux_only
def test_a_hang_costs_only_its_own_row(tmp_path, hanging_pids, monkeypatch):
    with monkeypatch.context() as patch:  # The built-in recognition is done, and remembered.
        patch.setenv("PATH", "")
        read(makers.write_foreign_png(tmp_path / "a.png"))
    monkeypatch.setattr(extraction, "TIME_LIMIT_SECONDS", 4)
    hung, fine = read_all(
        [makers.write_foreign_png(tmp_path / "a.png"), makers.write_odt(tmp_path / "b.odt", "ok")]
    )
    assert "longer than 4 seconds" in hung.problem
    assert hung.retry
    assert fine.text == "ok"
    assert have_ended(hanging_pids())


@linux_only
def test_cancelling_kills_the_worker_and_its_tesseract(tmp_path, hanging_pids):
    progress = Progress()
    canceller = threading.Thread(target=lambda: (hanging_pids(), progress.cancel()))
    canceller.start()
    with pytest.raises(Cancelled):
        list(
            extraction.read_documents([makers.write_foreign_png(tmp_path / "a.png")], "", progress)
        )
    canceller.join()
    assert have_ended(hanging_pids())


def start_script(folder, path):
    """Starts a script that reads `path`, and that has no guard against being imported."""
    script = makers.write_text(
        folder / "scripts" / "caller.py",
        "import pathlib, sys\n"
        "from shelver_engine.progress import Progress\n"
        "from shelver_engine.documents.extraction import read_documents\n"
        "open('starts', 'a').write('x')\n"
        "for reading in read_documents([pathlib.Path(sys.argv[1])], 'english', Progress()):\n"
        "    print(reading.text)\n",
    )
    return subprocess.Popen([sys.executable, script, path], cwd=folder, stdout=subprocess.PIPE)


@linux_only
def test_nothing_outlives_a_killed_parent(tmp_path, hanging_pids):
    with start_script(tmp_path, makers.write_foreign_png(tmp_path / "a.png")) as parent:
        pids = hanging_pids()
        parent.kill()
    assert have_ended(pids)


def test_workers_run_neither_the_main_script_nor_files_of_the_current_folder(tmp_path):
    makers.write_text(tmp_path / "signal.py", "raise SystemExit")
    makers.write_odt(tmp_path / "a.odt", "words")
    assert start_script(tmp_path, "a.odt").communicate()[0].strip() == b"words"
    assert (tmp_path / "starts").read_text() == "x"


def test_several_threads_read_at_once(tmp_path):
    paths = [makers.write_pdf(tmp_path / f"{word}.pdf", word) for word in ("one", "two", "three")]
    with ThreadPoolExecutor(3) as threads:
        assert [reading.text for reading in threads.map(read, paths)] == ["one", "two", "three"]


@linux_only
@pytest.mark.parametrize(
    ("installed", "used"), [("eng ell osd", "eng+ell"), ("afr ara ell eng osd rus", "ell+eng")]
)
def test_tesseract_reads_other_scripts_once_it_has_their_data(
    tmp_path, fake_tesseract, installed, used
):
    scan = makers.write_foreign_png(tmp_path / "a.png")
    words = r"printf 'header\n5\t1\t1\t1\t1\t1\t0\t0\t9\t9\t%s\t%s\n'"
    fake_tesseract(f"{words} 20 '{'noise ' * 60}'")
    before = read(scan)
    assert (before.text, before.retry, "Tesseract" in before.problem) == ("", True, True)
    fake_tesseract(f"{words} 95 '{'the oupBaon and ' * 30}'", "eng fra osd")
    assert read(scan).text == ""
    script = f"""[ $3 = --psm ] && echo 'Script: Greek' || {words} 95 "{"σύμβαση " * 40}$4" """
    fake_tesseract(script, installed)
    assert read(scan).text.endswith(f"σύμβαση {used}")
    fake_tesseract("exit 1", installed)
    assert read(scan, "russian").text.startswith("σύμβαση")


def test_no_tesseract_is_started_from_the_current_folder(tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr(tesseract, "_run", lambda command: started.append(command[0]) or "")
    monkeypatch.setattr(tesseract, "_USUAL_FOLDERS", {})
    for folder in ("Downloads", "bin"):
        for name in ("tesseract", "tesseract.exe", "tesseract.bat"):
            makers.write_text(tmp_path / folder / name, "").chmod(0o755)
    monkeypatch.chdir(tmp_path / "Downloads")
    monkeypatch.setenv("PATH", os.pathsep.join(["", ".", str(tmp_path / "bin")]))
    tesseract.find.__wrapped__("english")
    assert [Path(program).parent for program in started] == [tmp_path / "bin"]
