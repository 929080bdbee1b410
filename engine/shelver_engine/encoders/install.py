"""Finding and installing encoders, each in a folder of its own. Light to import."""

import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import shelver_resources
from shelver_engine.encoders.download import download
from shelver_engine.encoders.encoder import Encoder
from shelver_engine.encoders.table import (
    CONFIG_FILE,
    ENCODERS,
    ENGLISH,
    MODEL_FILE,
    TOKENIZER_FILE,
    WEIGHTS_FILE,
    EncoderKind,
    encoder_kind,
)
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.user_folder import user_folder

_MODEL_PLACES = (MODEL_FILE, f"onnx/{MODEL_FILE}", "model.onnx", "onnx/model.onnx")
_SCRATCH = ".encoder-"
_ABANDONED_SECONDS = 24 * 3_600  # Longer than the slowest download that is allowed to go on.


def installed_encoder(name: str = ENGLISH.name) -> Encoder | None:
    """The one that the user downloaded or chose, or else the packaged app's own."""
    kind = encoder_kind(name)
    for parent in (user_folder(), Path(shelver_resources.__file__).parent):
        folder = parent / kind.folder
        if (folder / MODEL_FILE).is_file() and (folder / TOKENIZER_FILE).is_file():
            return Encoder(folder, kind)
    return None


def fetch_encoder(progress: Progress, name: str = ENGLISH.name) -> Encoder:
    """Download an encoder from Hugging Face, and install it."""
    kind = encoder_kind(name)

    def fetch(staged: Path) -> EncoderKind:
        downloaded = staged.parent
        download(kind.release, downloaded, progress)
        _stage_release(kind, downloaded, staged, progress)
        return kind

    return _install(fetch)


def use_encoder(folder: Path, progress: Progress | None = None) -> Encoder:
    """Install a copy of the encoder in `folder`, laid out as on the hub or as installed.

    One that is not in the table takes the English one's place.
    """

    def copy(staged: Path) -> EncoderKind:
        if not folder.is_dir():
            raise ShelverError(f"{folder} is not a folder.")
        for kind in ENCODERS.values():
            if all(file.matches(folder / file.name) for file in kind.release.files):
                _stage_release(kind, folder, staged, progress or Progress())
                return kind
        shutil.copyfile(_model_in(folder), staged / MODEL_FILE)
        shutil.copyfile(folder / TOKENIZER_FILE, staged / TOKENIZER_FILE)
        known = {kind.fingerprint: kind for kind in ENCODERS.values()}
        return known.get(Encoder(staged).fingerprint, ENGLISH)

    return _install(copy)


def _model_in(folder: Path) -> Path:
    models = [folder / place for place in _MODEL_PLACES if (folder / place).is_file()]
    if not (folder / TOKENIZER_FILE).is_file():
        raise ShelverError(f"{folder} holds no encoder: {TOKENIZER_FILE} is missing.")
    if not models and (folder / WEIGHTS_FILE).is_file():
        raise ShelverError(
            f"{WEIGHTS_FILE}, {CONFIG_FILE} and {TOKENIZER_FILE} in {folder} are incomplete, or "
            f"are not those of Shelver's encoders. Any other encoder needs {MODEL_FILE}."
        )
    if not models:
        raise ShelverError(f"{folder} holds no encoder: {MODEL_FILE} is missing.")
    return models[0]


def _stage_release(kind: EncoderKind, source: Path, staged: Path, progress: Progress) -> None:
    shutil.copyfile(source / TOKENIZER_FILE, staged / TOKENIZER_FILE)
    if any(file.name == MODEL_FILE for file in kind.release.files):
        shutil.copyfile(source / MODEL_FILE, staged / MODEL_FILE)
    else:
        from shelver_engine.encoders.rebuild import rebuild

        model = rebuild(source / CONFIG_FILE, source / WEIGHTS_FILE, progress)
        (staged / MODEL_FILE).write_bytes(model)


def _install(fill: Callable[[Path], EncoderKind]) -> Encoder:
    """An installed encoder is replaced only once `fill` has put a working one beside it."""
    home = user_folder()
    try:
        home.mkdir(parents=True, exist_ok=True)
        for left in home.glob(f"{_SCRATCH}*"):  # A killed download leaves hundreds of megabytes.
            if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(left, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=home) as scratch:
            staged, previous = Path(scratch, "new"), Path(scratch, "previous")
            staged.mkdir()
            kind = fill(staged)
            Encoder(staged).encode(["A first text proves that it works."], Progress())
            target = home / kind.folder
            if target.exists():
                target.rename(previous)
            try:
                staged.rename(target)
            except OSError:
                if previous.exists():
                    previous.rename(target)
                raise
    except OSError as error:
        raise ShelverError(f"The encoder cannot be installed in {home}: {error}.") from error
    return Encoder(target, kind)
