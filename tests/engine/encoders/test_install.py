"""Downloading and choosing the encoder. The hub is a small server of the test's own."""

import shutil
import subprocess
import sys

import pytest

import shelver_resources
from shelver_engine.encoders import install
from shelver_engine.encoders.encoder import MODEL_FILE, TOKENIZER_FILE
from shelver_engine.encoders.install import fetch_encoder, installed_encoder, use_encoder
from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.progress import Progress


@pytest.fixture
def published(hub, monkeypatch):
    files = {f"onnx/{MODEL_FILE}": b"model" * 100_000, TOKENIZER_FILE: b"tokenizer"}
    monkeypatch.setattr(install, "RELEASE", hub.publish(files))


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


def test_a_download_is_installed(published):
    assert fetch_encoder(Progress()).fingerprint == installed_encoder().fingerprint


def test_a_bad_download_leaves_the_installed_encoder(published, hub, user_folder):
    place_files(user_folder / "encoder", b"earlier")
    hub.files.popitem()
    with pytest.raises(ShelverError, match="404"):
        fetch_encoder(Progress())
    assert [path.name for path in user_folder.iterdir()] == ["encoder"]
    assert (user_folder / "encoder" / MODEL_FILE).read_bytes() == b"earlier"


def test_a_cancelled_download_leaves_nothing(published, user_folder):
    progress = Progress(lambda _, done, total: done and progress.cancel())
    with pytest.raises(Cancelled):
        fetch_encoder(progress)
    assert not list(user_folder.iterdir())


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
