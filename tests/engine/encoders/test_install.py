"""Downloading and choosing the encoder. The hub is a small server of the test's own."""

import hashlib
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import constants

import shelver_resources
from shelver_engine.encoders import install
from shelver_engine.encoders.encoder import MODEL_FILE, TOKENIZER_FILE
from shelver_engine.encoders.install import HubFile, fetch_encoder, installed_encoder, use_encoder
from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.progress import Progress

FILES = {f"onnx/{MODEL_FILE}": b"model" * 100_000, TOKENIZER_FILE: b"tokenizer"}


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.heard.append(dict(self.headers))
        body = self.server.files.get(self.path.removeprefix(f"/{install.REPOSITORY}/resolve/main/"))
        self.send_response(404 if body is None else 200)
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), Hub)
    server.files, server.heard = dict(FILES), []
    address = f"http://127.0.0.1:{server.server_port}"
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    pinned = [
        HubFile(path, len(body), hashlib.sha256(body).hexdigest()) for path, body in FILES.items()
    ]
    monkeypatch.setattr(install, "HUB_FILES", pinned)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield server
    server.shutdown()
    server.server_close()


def place_files(folder, model=b"model"):
    folder.mkdir(exist_ok=True)
    (folder / MODEL_FILE).write_bytes(model)
    (folder / TOKENIZER_FILE).write_bytes(b"tokenizer")
    return folder


def test_looking_for_the_encoder_imports_nothing_heavy():
    script = (
        "import sys; from shelver_engine.encoders.install import installed_encoder\n"
        "print(installed_encoder(), {'numpy', 'onnxruntime', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "None set()\n"


def test_the_users_encoder_comes_before_the_bundled_one(user_folder, tmp_path, monkeypatch):
    monkeypatch.setattr(shelver_resources, "__file__", str(tmp_path / "__init__.py"))
    bundled = place_files(tmp_path / "encoder")
    assert installed_encoder().folder == bundled
    own = place_files(user_folder / "encoder")
    assert installed_encoder().folder == own


def test_a_download_reports_its_bytes_and_sends_no_token(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up")
    reports = []
    encoder = fetch_encoder(Progress(lambda _, *counts: reports.append(counts)))
    size = sum(map(len, FILES.values()))
    assert (reports[0], reports[-1], reports) == ((0, size), (size, size), sorted(reports))
    assert (encoder.folder / TOKENIZER_FILE).read_bytes() == b"tokenizer"
    assert installed_encoder().fingerprint == encoder.fingerprint
    assert "made-up" not in str(hub.heard)


@pytest.mark.parametrize(
    ("served", "cause"), [(None, "404"), (b"tokeniser", "checksum"), (b"token", "checksum")]
)
def test_a_bad_download_leaves_the_installed_encoder(hub, user_folder, served, cause):
    place_files(user_folder / "encoder", b"earlier")
    hub.files[TOKENIZER_FILE] = served
    with pytest.raises(ShelverError, match=cause):
        fetch_encoder(Progress())
    assert [path.name for path in user_folder.iterdir()] == ["encoder"]
    assert (user_folder / "encoder" / MODEL_FILE).read_bytes() == b"earlier"


def test_a_cancelled_download_leaves_nothing(hub, user_folder):
    progress = Progress(lambda _, done, total: done and progress.cancel())
    with pytest.raises(Cancelled):
        fetch_encoder(progress)
    assert not list(user_folder.iterdir())


def test_without_a_connection_the_error_says_what_to_do(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(ShelverError, match="Check the connection"):
        fetch_encoder(Progress())


def test_the_hubs_offline_switch_is_honoured(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(ShelverError, match="HF_HUB_OFFLINE"):
        fetch_encoder(Progress())
    assert not hub.heard


@pytest.mark.parametrize("model_folder", [".", "onnx"])
def test_a_chosen_folder_can_be_unplugged(real_encoder, tmp_path, model_folder):
    stick = tmp_path / "stick"
    (stick / model_folder).mkdir(parents=True)
    shutil.copy(real_encoder.folder / MODEL_FILE, stick / model_folder)
    shutil.copy(real_encoder.folder / TOKENIZER_FILE, stick)
    use_encoder(stick)
    shutil.rmtree(stick)
    assert installed_encoder().fingerprint == real_encoder.fingerprint
    assert installed_encoder().encode(["Uranium"], Progress()).shape == (1, 384)


def test_a_folder_without_a_working_encoder_is_refused(tmp_path, user_folder):
    with pytest.raises(ShelverError, match="not a folder"):
        use_encoder(tmp_path / "absent")
    with pytest.raises(ShelverError, match=f"{MODEL_FILE} is missing"):
        use_encoder(tmp_path)
    with pytest.raises(ShelverError, match="damaged"):
        use_encoder(place_files(tmp_path))
    assert not list(user_folder.iterdir())


def test_an_encoder_that_was_replaced_gives_no_vectors_under_its_old_fingerprint(user_folder):
    place_files(user_folder / "encoder")
    encoder = installed_encoder()
    before = encoder.fingerprint
    place_files(user_folder / "encoder", b"another")
    assert installed_encoder().fingerprint != before
    with pytest.raises(ShelverError, match="replaced"):
        encoder.encode(["text"], Progress())
