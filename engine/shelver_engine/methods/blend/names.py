"""What a class's name and description say about it."""

import re
from collections.abc import Sequence

import numpy as np

from shelver_engine.arrays import Floats
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.labels import NONE_OF_THESE

# A name in a few settings lies nearer to real texts than the bare name does.
_SETTINGS = ("{}", "A document about {}", "Topic: {}", "Introduction to {}")
_TELLING = re.compile(r"[^\W\d_]{2}|[^\W\x00-\xff]")  # Not just a number or a class letter.
_PLACEHOLDER = re.compile(r"(?i:(new|untitled) folder|neuer ordner|nouveau dossier)[\d ()]*")
_FILING_MARKS = re.compile(r"^[\d\W_]+(?<!\d)|[._/\\]+")  # As in "03_Tax/Letters".


def spoken_name(name: str) -> str:
    """The name as words; empty if it has none."""
    if name == NONE_OF_THESE:
        return ""
    spoken = " ".join(_FILING_MARKS.sub(" ", name).split())
    return spoken if _TELLING.search(spoken) and not _PLACEHOLDER.fullmatch(spoken) else ""


def class_text(name: str, description: str) -> str:
    """All that is said of a class; empty if nothing is."""
    return ": ".join(part for part in (spoken_name(name), description.strip()) if part)


def name_vectors(
    names: Sequence[str], descriptions: Sequence[str], encoder: TextEncoder, progress: Progress
) -> Floats:
    """(K, d) unit vectors; zeros for a class of which nothing is said."""
    prompts: list[tuple[int, str, float]] = []
    for position, (name, description) in enumerate(zip(names, descriptions, strict=True)):
        if spoken := spoken_name(name):
            prompts += [(position, setting.format(spoken), 1.0) for setting in _SETTINGS]
        if description.strip():
            # The user's own words about a class outweigh a name, which may be only a code.
            prompts.append((position, class_text(name, description), 2.0 * len(_SETTINGS)))
    encoded = encoder.encode([text for _, text, _ in prompts] or [""], progress)
    vectors = np.zeros((len(names), encoded.shape[1]))
    for (position, _, weight), vector in zip(prompts, encoded, strict=False):
        vectors[position] += weight * vector
    return unit_length(vectors)


def unit_length(vectors: Floats) -> Floats:
    """Rows of zeros stay so."""
    lengths = np.sqrt(np.square(vectors).sum(axis=1, keepdims=True))
    units: Floats = vectors / np.maximum(lengths, 1e-9)
    return units
