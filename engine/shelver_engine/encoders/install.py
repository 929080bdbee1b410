"""Finding, downloading and installing the encoder. Light to import."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import shelver_resources
from shelver_engine.encoders.download import HubFile, Release, download
from shelver_engine.encoders.encoder import MODEL_FILE, TOKENIZER_FILE, Encoder
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.user_folder import user_folder

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
HUB_FILES = (
    HubFile(
        f"onnx/{MODEL_FILE}",
        22_972_370,
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    ),
    HubFile(
        TOKENIZER_FILE, 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
    ),
)
RELEASE = Release(REPOSITORY, "751bff37182d3f1213fa05d7196b954e230abad9", HUB_FILES)
_FOLDER = "encoder"
_MODEL_PLACES = (MODEL_FILE, f"onnx/{MODEL_FILE}", "model.onnx", "onnx/model.onnx")


def installed_encoder() -> Encoder | None:
    """The one that the user downloaded or chose, or else the packaged app's own."""
    for folder in (user_folder() / _FOLDER, Path(shelver_resources.__file__).parent / _FOLDER):
        if (folder / MODEL_FILE).is_file() and (folder / TOKENIZER_FILE).is_file():
            return Encoder(folder)
    return None


def fetch_encoder(progress: Progress) -> Encoder:
    """Download the encoder from Hugging Face. This is Shelver's only use of the network."""
    return _install(lambda staged: download(RELEASE, staged, progress))


def use_encoder(folder: Path) -> Encoder:
    """Install a copy of the encoder in `folder`, laid out as on the hub or side by side."""

    def copy(staged: Path) -> None:
        if not folder.is_dir():
            raise ShelverError(f"{folder} is not a folder.")
        models = [folder / place for place in _MODEL_PLACES if (folder / place).is_file()]
        if not models or not (folder / TOKENIZER_FILE).is_file():
            missing = TOKENIZER_FILE if models else MODEL_FILE
            raise ShelverError(f"{folder} holds no encoder: {missing} is missing.")
        shutil.copyfile(models[0], staged / MODEL_FILE)
        shutil.copyfile(folder / TOKENIZER_FILE, staged / TOKENIZER_FILE)
        Encoder(staged).encode(["A first text proves that it works."], Progress())

    return _install(copy)


def _install(fill: Callable[[Path], None]) -> Encoder:
    """The installed encoder is replaced only once `fill` has put a whole one beside it."""
    target = user_folder() / _FOLDER
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".encoder-", dir=target.parent) as scratch:
            staged, previous = Path(scratch, "new"), Path(scratch, "previous")
            staged.mkdir()
            fill(staged)
            if target.exists():
                target.rename(previous)
            try:
                staged.rename(target)
            except OSError:
                if previous.exists():
                    previous.rename(target)
                raise
    except OSError as error:
        raise ShelverError(f"The encoder cannot be installed in {target}: {error}.") from error
    return Encoder(target)
