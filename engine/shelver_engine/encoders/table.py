"""The encoders that Shelver knows by name. Light to import."""

from dataclasses import dataclass

from shelver_engine.encoders.download import HubFile, Release
from shelver_engine.errors import ShelverError

MODEL_FILE = "model_quantized.onnx"
TOKENIZER_FILE = "tokenizer.json"
# A release without an ONNX network has these two, from which one is built.
CONFIG_FILE = "config.json"
WEIGHTS_FILE = "model.safetensors"


@dataclass(frozen=True)
class EncoderKind:
    name: str
    summary: str  # For someone who is about to choose.
    folder: str  # In the user's data folder, or among the packaged app's resources.
    release: Release
    fingerprint: str  # Of the release, once it is installed.
    multilingual: bool = False  # Otherwise it reads English, and nothing outside Latin script.
    plain_text: bool = False  # Capitals and punctuation mislead it, so they are taken out.

    @property
    def title(self) -> str:
        """Within a sentence."""
        return "English" if self.name == "english" else self.name

    @property
    def download_megabytes(self) -> int:
        return round(self.release.size / 1e6)


ENGLISH = EncoderKind(
    "english",
    "for English",
    "encoder",
    Release(
        "Xenova/all-MiniLM-L6-v2",
        "751bff37182d3f1213fa05d7196b954e230abad9",
        (
            HubFile(
                f"onnx/{MODEL_FILE}",
                22_972_370,
                "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
            ),
            HubFile(
                TOKENIZER_FILE,
                711_661,
                "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
            ),
        ),
    ),
    "26308c5f27fca852f275222afffc4feb",
)
MULTILINGUAL = EncoderKind(
    "multilingual",
    "for other languages, in any script",
    "encoder-multilingual",
    Release(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        (
            HubFile(
                CONFIG_FILE, 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"
            ),
            HubFile(
                TOKENIZER_FILE,
                9_081_518,
                "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
            ),
            HubFile(
                WEIGHTS_FILE,
                470_641_600,
                "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
            ),
        ),
    ),
    "80ff51eed19d896c39ca08f34e866c37",
    multilingual=True,
    plain_text=True,
)
LARGE = EncoderKind(
    "large",
    "for English, more accurate and several times slower",
    "encoder-large",
    Release(
        "sentence-transformers/all-mpnet-base-v2",
        "e8c3b32edf5434bc2275fc9bab85f82640a19130",
        (
            HubFile(
                CONFIG_FILE, 571, "d46a3e04ded82bba22528424480697d394eeda6a27484e08c5bb2bdf5906cfa0"
            ),
            HubFile(
                TOKENIZER_FILE,
                466_021,
                "b8be2c30ba5dd723a6d5ee26d013da103d5408d92ddcb23747622f9e48f1d842",
            ),
            HubFile(
                WEIGHTS_FILE,
                437_971_872,
                "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658",
            ),
        ),
    ),
    "75a69919f585d9f88626748613b54794",
)
ENCODERS = {kind.name: kind for kind in (ENGLISH, MULTILINGUAL, LARGE)}
PACKAGED = (ENGLISH, MULTILINGUAL)  # Carried by the packaged app.


def encoder_kind(name: str) -> EncoderKind:
    if name not in ENCODERS:
        raise ShelverError(f"“{name}” is not one of the encoders: {', '.join(ENCODERS)}.")
    return ENCODERS[name]
