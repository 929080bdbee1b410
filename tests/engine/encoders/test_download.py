"""Downloading over connections that break, stall or mislead."""

import random

import pytest
from huggingface_hub import constants

from shelver_engine.encoders import download
from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.progress import Progress
from tests.engine.encoders.hub import point_at

MODEL = random.Random(0).randbytes(500_000)


@pytest.fixture
def fetch(hub, tmp_path):
    release = hub.publish({"onnx/model": MODEL, "words": b"words"})

    def run(*mishaps, progress=None):
        hub.mishaps += mishaps
        download.download(release, tmp_path, progress or Progress())
        assert (tmp_path / "model").read_bytes() == MODEL
        assert (tmp_path / "words").read_bytes() == b"words"

    return run


def busy(request, _):
    request.answer(503)


def cut(request, body):
    request.serve(body, at_most=60_000)


def whole(request, body):
    request.answer(200, body)


def silent(request, _):
    request.server.closing.wait()


def trickle(request, body):
    request.answer(200)
    while not request.server.closing.wait(0.01):
        request.wfile.write(b"x")


def endless(status):
    def mishap(request, _):
        request.answer(status, headers={"Location": request.path})
        while True:
            request.wfile.write(MODEL)

    return mishap


def test_a_download_reports_its_bytes_and_sends_no_token(fetch, hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up")
    reports = []
    fetch(cut, whole, progress=Progress(lambda _, *counts: reports.append(counts)))
    assert (reports[0], reports[-1]) == ((0, 500_005), (500_005, 500_005))
    assert reports == sorted(reports)
    assert "made-up" not in str(hub.heard)


def test_a_connection_that_keeps_breaking_goes_on_from_where_it_was(fetch, hub):
    fetch(*[cut] * 8)
    ranges = [headers.get("Range") for headers in hub.heard[1:9]]
    assert ranges == [f"bytes={60_000 * part}-" for part in range(1, 9)]


def test_a_busy_or_silent_hub_is_asked_again(fetch, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 0.5)
    fetch(busy, silent, busy)


def test_a_redirect_is_followed_without_reading_its_body(fetch):
    fetch(endless(302))


@pytest.mark.parametrize(
    ("mishaps", "cause"),
    [
        ([busy] * 5, "answered 503"),
        ([lambda request, _: request.answer(404)], "answered 404"),
        ([lambda request, body: whole(request, body[::-1])], "wrong checksum"),
        ([lambda request, _: whole(request, b"Please sign in")] * 5, "cut short"),
        ([endless(200)], "longer than it should be"),
        ([endless(302)] * 10, "redirects without end"),
    ],
)
def test_a_hub_that_does_not_give_the_file_is_given_up(fetch, hub, tmp_path, mishaps, cause):
    with pytest.raises(ShelverError, match=cause):
        fetch(*mishaps)
    assert len(hub.heard) == len(mishaps)
    assert (tmp_path / "model").stat().st_size <= len(MODEL)


def test_a_trickle_is_given_up(fetch, monkeypatch):
    monkeypatch.setattr(download, "_GRACE_SECONDS", 0.1)
    with pytest.raises(ShelverError, match="too slow"):
        fetch(trickle)


def test_the_pause_between_attempts_can_be_cancelled(fetch, hub, monkeypatch):
    monkeypatch.setattr(download, "_PAUSES", (3_600,))
    progress = Progress(lambda *_: hub.heard and progress.cancel())
    with pytest.raises(Cancelled):
        fetch(busy, progress=progress)


def test_without_a_connection_the_error_says_what_to_do(fetch, hub):
    hub.stop()
    with pytest.raises(ShelverError, match="Check the connection"):
        fetch()


@pytest.mark.parametrize(
    ("proxy", "cause"),
    [
        ("socks5://ann:secret@{}", "proxy cannot be used"),
        ("socks://ann:secret@{}", "proxy cannot be used"),
        ("http://ann:secret@{}x", "proxy cannot be used"),
        ("http://ann:secret@{}", "proxy refused.*407"),
    ],
)
def test_a_proxy_that_cannot_be_used_is_the_named_cause(fetch, hub, monkeypatch, proxy, cause):
    point_at(f"https://{hub.address}", monkeypatch)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("https_proxy", proxy.format(hub.address))
    with pytest.raises(ShelverError, match=cause) as refusal:
        fetch()
    assert "secret" not in str(refusal.value)


def test_the_hubs_offline_switch_is_honoured(fetch, hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(ShelverError, match="HF_HUB_OFFLINE"):
        fetch()
    assert not hub.heard
