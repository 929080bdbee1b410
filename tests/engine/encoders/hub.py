"""A model hub of the tests' own, on the loopback address."""

import hashlib
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from huggingface_hub import close_session, constants

from shelver_engine.encoders import download
from shelver_engine.encoders.download import HubFile, Release


class Handler(BaseHTTPRequestHandler):
    """Each of the server's `mishaps` answers one request. After those, it serves its files."""

    def do_GET(self):
        self.server.heard.append(dict(self.headers))
        body = self.server.files.get(self.path)
        with suppress(ConnectionError):
            if self.server.mishaps:
                self.server.mishaps.pop(0)(self, body)
            else:
                self.serve(body)

    def do_CONNECT(self):
        self.answer(407)

    def serve(self, body, at_most=None):
        if body is None:
            return self.answer(404)
        start = int(self.headers.get("Range", "0").strip("bytes=-"))
        rest = body[start:]
        return self.answer(206 if start else 200, rest[:at_most], {"Content-Length": len(rest)})

    def answer(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"127.0.0.1:{self.server_port}"
        self.files, self.heard, self.mishaps = {}, [], []
        self.closing = threading.Event()

    def publish(self, files, repository="maker/model"):
        revision = "5" * 40
        self.files |= {f"/{repository}/resolve/{revision}/{path}": files[path] for path in files}
        pinned = [
            HubFile(path, len(body), hashlib.sha256(body).hexdigest())
            for path, body in files.items()
        ]
        return Release(repository, revision, tuple(pinned))

    def stop(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


def point_at(endpoint, monkeypatch):
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, endpoint)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", endpoint)


@contextmanager
def running_hub(monkeypatch):
    hub = Hub()
    point_at(f"http://{hub.address}", monkeypatch)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(download, "_PAUSES", (0.001,) * 4)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    close_session()  # The client reads the proxy settings when it is made.
    threading.Thread(target=hub.serve_forever, args=[0.01]).start()
    try:
        yield hub
    finally:
        hub.stop()
        close_session()
