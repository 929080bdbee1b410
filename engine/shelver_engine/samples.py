"""Invented, model-labelled collections on which to try Shelver."""

from dataclasses import dataclass
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import count
from pathlib import Path

from shelver_engine.errors import ShelverError


@dataclass(frozen=True)
class Sample:
    name: str  # Its folder among the resources.
    title: str
    description: str


SAMPLES = (
    Sample(
        "science-books",
        "Science books",
        "A catalogue of 300 invented titles in five sciences, and 30 new arrivals to classify.",
    ),
    Sample(
        "household-papers",
        "Household papers",
        "An invented archive of 96 documents, kept by subject and year, and 18 to sort.",
    ),
)

_EXAMPLES_AND_PILE = {
    "science-books": ("Science books.csv", "New arrivals.csv"),
    "household-papers": ("Sorted papers", "Unsorted"),
}


def unpack_sample(sample: Sample, into: Path) -> tuple[Path, Path]:
    """Copy the sample to a new folder inside `into`. Returns its examples and its unsorted pile."""
    try:
        folder = _new_folder(into, sample.title)
        _copy_contents(files("shelver_resources") / "samples" / sample.name, folder)
    except OSError as error:
        raise ShelverError(
            f"The sample could not be copied to {into}: {error.strerror}."
        ) from error
    examples, pile = _EXAMPLES_AND_PILE[sample.name]
    return folder / examples, folder / pile


def _new_folder(parent: Path, name: str) -> Path:
    """An earlier copy may hold the user's own files by now, so it is never reused."""
    parent.mkdir(parents=True, exist_ok=True)
    numbers = count(2)
    folder = parent / name
    while True:
        try:
            folder.mkdir()
        except FileExistsError:
            folder = parent / f"{name} {next(numbers)}"
        else:
            return folder


def _copy_contents(source: Traversable, target: Path) -> None:
    """Only the bytes are copied, since an installed program's files may be read-only."""
    for entry in source.iterdir():
        if entry.is_dir():
            (target / entry.name).mkdir()
            _copy_contents(entry, target / entry.name)
        else:
            (target / entry.name).write_bytes(entry.read_bytes())
