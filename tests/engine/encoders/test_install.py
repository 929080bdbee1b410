"""Installing encoders side by side, from the tests' own hub or from a folder."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

import shelver_resources
from shelver_engine.cli.main import main
from shelver_engine.encoders.install import fetch_encoder, installed_encoder, use_encoder
from shelver_engine.encoders.table import ENCODERS, MODEL_FILE, TOKENIZER_FILE, WEIGHTS_FILE
from shelver_engine.errors import Cancelled, ShelverError
from shelver_engine.progress import Progress
from tests.engine.encoders.tiny import WIDTH, TinyNetwork


@pytest.fixture
def publish(hub, monkeypatch):
    def run(name, files):
        release = hub.publish(files, f"maker/{name}")
        monkeypatch.setitem(ENCODERS, name, replace(ENCODERS[name], release=release))

    run("multilingual", TinyNetwork("bert").files())
    run("large", TinyNetwork("mpnet").files())
    return run


def place_files(folder, model=b"model"):
    folder.mkdir(exist_ok=True)
    (folder / MODEL_FILE).write_bytes(model)
    (folder / TOKENIZER_FILE).write_bytes(b"tokenizer")
    return folder


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_looking_for_an_encoder_imports_nothing_heavy():
    script = (
        "import sys; from shelver_engine.encoders.choice import ENGLISH, nearest_installed\n"
        "heavy = {'numpy', 'onnx', 'onnxruntime', 'huggingface_hub'}\n"
        "print(nearest_installed(ENGLISH), heavy & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "None set()\n"


@pytest.mark.parametrize("name", ENCODERS)
def test_the_users_encoder_comes_before_the_bundled_one(user_folder, tmp_path, monkeypatch, name):
    monkeypatch.setattr(shelver_resources, "__file__", str(tmp_path / "__init__.py"))
    bundled = place_files(tmp_path / ENCODERS[name].folder)
    assert installed_encoder(name).folder == bundled
    own = place_files(user_folder / ENCODERS[name].folder)
    assert installed_encoder(name).folder == own


def test_others_are_built_beside_the_one_that_the_first_release_installed(publish, user_folder):
    place_files(user_folder / "encoder")
    assert main(["encoder", "fetch", "Multilingual"]) == main(["encoder", "fetch", "large"]) == 0
    assert installed_encoder().fingerprint == "8f96043edd9aa2bb46736174963a975e"
    for name in ("multilingual", "large"):
        encoder = installed_encoder(name)
        assert encoder.kind.name == name
        assert encoder.encode(["a b c"], Progress()).shape == (1, WIDTH)
        assert names_in(encoder.folder) == [MODEL_FILE, TOKENIZER_FILE]
    assert len(names_in(user_folder)) == 3


def test_without_a_name_the_english_one_is_fetched_ready_made(publish):
    built = fetch_encoder(Progress(), "large")
    model, tokenizer = ((built.folder / name).read_bytes() for name in (MODEL_FILE, TOKENIZER_FILE))
    publish("english", {f"onnx/{MODEL_FILE}": model, TOKENIZER_FILE: tokenizer})
    assert main(["encoder", "fetch"]) == 0
    assert installed_encoder("english").fingerprint == built.fingerprint


def test_an_unknown_name_is_refused_with_the_known_ones():
    with pytest.raises(ShelverError, match="english, multilingual, large"):
        fetch_encoder(Progress(), "german")


def test_a_bad_download_leaves_the_installed_encoder(publish, hub, user_folder):
    earlier = place_files(user_folder / "encoder-large", b"earlier")
    hub.files.popitem()
    with pytest.raises(ShelverError, match="404"):
        fetch_encoder(Progress(), "large")
    assert names_in(user_folder) == [earlier.name]
    assert (earlier / MODEL_FILE).read_bytes() == b"earlier"


@pytest.mark.parametrize("at", ["Downloading", "Preparing"])
def test_a_cancelled_installation_leaves_nothing(publish, user_folder, at):
    progress = Progress(lambda step, *_: step.startswith(at) and progress.cancel())
    with pytest.raises(Cancelled):
        fetch_encoder(progress, "large")
    assert not names_in(user_folder)


def test_what_a_killed_installation_left_is_cleared_away(publish, user_folder):
    os.utime(place_files(user_folder / ".encoder-killed"), (0, 0))
    place_files(user_folder / ".encoder-running")
    fetch_encoder(Progress(), "large")
    assert names_in(user_folder) == [".encoder-running", "encoder-large"]


def test_a_folder_with_the_hubs_files_gives_what_a_download_gives(publish, tmp_path):
    chosen = use_encoder(TinyNetwork("bert").write(tmp_path))
    assert (chosen.kind.name, installed_encoder("english")) == ("multilingual", None)
    assert chosen.fingerprint == fetch_encoder(Progress(), "multilingual").fingerprint


@pytest.mark.parametrize("model_place", [MODEL_FILE, f"onnx/{MODEL_FILE}", "onnx/model.onnx"])
def test_an_unknown_encoder_takes_the_english_ones_place(publish, tmp_path, model_place):
    stick = fetch_encoder(Progress(), "large").folder.rename(tmp_path / "stick")
    (stick / "onnx").mkdir()
    (stick / MODEL_FILE).rename(stick / model_place)
    use_encoder(stick)
    shutil.rmtree(stick)
    assert installed_encoder("english").encode(["a"], Progress()).shape == (1, WIDTH)


def test_a_copy_from_another_computer_is_known_by_its_content(each_encoder, user_folder):
    use_encoder(each_encoder.folder)
    assert names_in(user_folder) == [each_encoder.kind.folder]
    assert installed_encoder(each_encoder.kind.name).fingerprint == each_encoder.fingerprint


def test_a_folder_without_a_working_encoder_is_refused(tmp_path, user_folder):
    with pytest.raises(ShelverError, match="not a folder"):
        use_encoder(tmp_path / "absent")
    with pytest.raises(ShelverError, match=f"{TOKENIZER_FILE} is missing"):
        use_encoder(tmp_path)
    with pytest.raises(ShelverError, match="not those of Shelver's encoders"):
        use_encoder(TinyNetwork("bert").write(tmp_path))
    (tmp_path / WEIGHTS_FILE).unlink()
    with pytest.raises(ShelverError, match=f"{MODEL_FILE} is missing"):
        use_encoder(tmp_path)
    with pytest.raises(ShelverError, match="damaged"):
        use_encoder(place_files(tmp_path))
    assert not names_in(user_folder)


def test_an_encoder_that_was_replaced_gives_no_vectors_under_its_old_fingerprint(user_folder):
    place_files(user_folder / "encoder")
    encoder = installed_encoder()
    before = encoder.fingerprint
    place_files(user_folder / "encoder", b"another")
    assert installed_encoder().fingerprint != before
    with pytest.raises(ShelverError, match="replaced"):
        encoder.encode(["text"], Progress())
