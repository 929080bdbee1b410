"""Downloading pinned files from Hugging Face: Shelver's only use of the network."""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress

if TYPE_CHECKING:
    from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

_STEP = "Downloading the encoder"
_PAUSES = (1.0, 2.0, 4.0, 8.0)  # Seconds before each further attempt that brought nothing new.
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
_MOST_REDIRECTS = 10
# A file may take this many seconds, and one more for each so many bytes that have arrived.
_GRACE_SECONDS = 120.0
_LEAST_BYTES_A_SECOND = 10_000
_ADVICE = "Check the connection and any proxy, or choose a folder that holds the encoder."


@dataclass(frozen=True)
class HubFile:
    path: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def matches(self, copy: Path) -> bool:
        if not copy.is_file() or copy.stat().st_size != self.size:
            return False
        with copy.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest() == self.sha256


@dataclass(frozen=True)
class Release:
    """Files at one commit, since their checksums would break when a branch moves."""

    repository: str
    revision: str
    files: tuple[HubFile, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


class _Interrupted(Exception):
    """Another attempt may succeed."""


def download(release: Release, folder: Path, progress: Progress) -> None:
    """Put each file into `folder`, under its name."""
    from huggingface_hub import hf_hub_url

    before = 0
    for file in release.files:

        def report(arrived: int, before: int = before) -> None:
            progress.report(_STEP, before + arrived, release.size)

        report(0)
        url = hf_hub_url(release.repository, file.path, revision=release.revision)
        with (folder / file.name).open("wb") as out:
            _Transfer(url, file, out, report).complete()
        if not file.matches(folder / file.name):
            raise _failure(f"{file.path} arrived with the wrong checksum.")
        before += file.size


class _Transfer:
    """One file, which goes on from where a broken connection left it."""

    def __init__(
        self, url: str, file: HubFile, out: BinaryIO, report: Callable[[int], None]
    ) -> None:
        self._url, self._file, self._out, self._report = url, file, out, report
        self._started = time.monotonic()
        self._furthest = 0

    def complete(self) -> None:
        pauses = list(_PAUSES)
        while self._out.tell() < self._file.size:
            furthest = self._furthest
            try:
                self._attempt()
            except _Interrupted as cause:
                if self._furthest > furthest:
                    pauses = list(_PAUSES)
                if not pauses:
                    raise _failure(f"{cause}. {_ADVICE}") from cause
                resume = time.monotonic() + pauses.pop(0)
                while (left := resume - time.monotonic()) > 0:
                    self._check()
                    time.sleep(min(left, 0.1))

    def _attempt(self) -> None:
        with _reply(self._url, self._out.tell()) as reply:
            if reply.status_code in _PASSING_STATUSES:
                raise _Interrupted(f"it answered {reply.status_code}")
            if not reply.is_success:
                raise _failure(f"it answered {reply.status_code}.")
            if reply.status_code != 206:  # Not the rest, but the whole.
                self._out.seek(0)
            for block in reply.iter_raw():
                if self._out.tell() + len(block) > self._file.size:
                    raise _failure(f"{self._file.path} is longer than it should be.")
                self._out.write(block)
                self._furthest = max(self._furthest, self._out.tell())
                self._check()
        if self._out.tell() < self._file.size:
            raise _Interrupted(f"{self._file.path} was cut short")

    def _check(self) -> None:
        self._report(self._furthest)
        allowed = _GRACE_SECONDS + self._furthest / _LEAST_BYTES_A_SECOND
        if time.monotonic() - self._started > allowed:
            raise _failure(f"it is too slow. {_ADVICE}")


@contextmanager
def _reply(url: str, start: int) -> Iterator["httpx.Response"]:
    # The hub's client, without its cache and its headers: no token or telemetry is sent.
    from huggingface_hub import constants, get_session
    from huggingface_hub.errors import OfflineModeIsEnabled
    from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

    try:
        session = get_session()
    except (ImportError, ValueError, httpx.InvalidURL) as error:
        # The library's own words may quote the proxy's password.
        raise _failure(
            "the proxy cannot be used. Shelver needs one whose address starts with http:// or "
            "https://, not SOCKS. Check HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY, or "
            "choose a folder that holds the encoder."
        ) from error
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    timeout = constants.HF_HUB_DOWNLOAD_TIMEOUT
    try:
        request = session.build_request("GET", url, headers=headers, timeout=timeout)
        # Left to follow redirects itself, the client would read their bodies, however long.
        for _ in range(_MOST_REDIRECTS):
            with closing(session.send(request, stream=True, follow_redirects=False)) as reply:
                if reply.next_request is None:
                    yield reply
                    return
                request = reply.next_request
        raise _failure("it redirects without end.")
    except OfflineModeIsEnabled as error:
        raise _failure("HF_HUB_OFFLINE is set.") from error
    except httpx.ProxyError as error:
        raise _failure(f"the proxy refused ({error}). {_ADVICE}") from error
    except (httpx.UnsupportedProtocol, httpx.InvalidURL) as error:
        raise _failure("that is not a web address. Check HF_ENDPOINT.") from error
    except httpx.HTTPError as error:
        raise _Interrupted(str(error).rstrip(".") or "the connection failed") from error


def _failure(cause: str) -> ShelverError:
    from huggingface_hub import constants

    return ShelverError(f"The encoder could not be downloaded from {constants.ENDPOINT}: {cause}")
