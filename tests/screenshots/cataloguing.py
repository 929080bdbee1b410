"""The pictures of the page on cataloguing. The records are invented, and model-labelled."""

import tempfile
import time
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import Qt

from tests.engine.catalogue.samples import marc

SUBJECTS = {
    "512": ("Linear algebra", "Group theory", "Rings and fields", "Galois theory", "Matrices"),
    "515": ("Calculus", "Real analysis", "Differential equations", "Fourier series", "Integrals"),
    "516": ("Euclidean geometry", "Curves and surfaces", "Projective geometry", "Polyhedra"),
    "535": ("Optics", "Light and colour", "Lenses and mirrors", "Diffraction of light"),
    "547": ("Organic chemistry", "Organic synthesis", "Polymers", "Aromatic compounds"),
    "598": ("Sea birds", "Owls", "Bird migration", "Garden birds", "Birds of prey"),
}
FORMS = ("{}", "{} for beginners", "{} : a handbook", "{} explained", "{} : a short history")
AUTHORS = ("ABB", "BRO", "CHE", "DIA", "EVA", "FOX", "GRA")
NEW_AUTHORS = ("Hale, Ida", "Lind, Per", "Costa, Rui")
CAPTIONS = ("Algebra", "Analysis", "Geometry", "Light", "Organic chemistry", "Birds")
BACKLOG = (
    "The owls of northern forests",
    "A second course in linear algebra",
    "Integrals on curves and surfaces",
    "Organic synthesis in water",
    "Light through lenses",
    "Sourdough baking at home",
    "Solving differential equations",
    "Migration routes of sea birds",
    "Geometry of matrices",
    "Polymers from plants",
)


def let_layouts_settle(driver):
    """Nested layouts take several turns of the event loop to reach their sizes."""
    until = time.monotonic() + 0.5
    driver.wait_until(lambda: time.monotonic() > until)


def records():
    for turn, form in enumerate(FORMS):
        for place, (number, subjects) in enumerate(SUBJECTS.items()):
            for at, subject in enumerate(subjects):
                author = AUTHORS[(turn + place + at) % len(AUTHORS)]
                yield marc(
                    f"092   $a{number}.{at + 1}$b{author}", f"245 10$a{form.format(subject)}"
                )
    yield from (
        marc(f"100 1 $a{author}", f"245 10$a{title}")
        for author, title in zip(cycle(NEW_AUTHORS), BACKLOG)
    )


def take(driver, folder):
    def save(widget, name):
        let_layouts_settle(driver)
        widget.grab().save(str(folder / f"{name}.png"), quality=0)  # For PNG, the smallest.

    with tempfile.TemporaryDirectory() as scratch:
        catalogue, captions = Path(scratch) / "Catalogue.mrc", Path(scratch) / "Captions.csv"
        catalogue.write_bytes(b"".join(records()))
        rows = [("class", "caption"), *zip(SUBJECTS, CAPTIONS, strict=True)]
        captions.write_text("\n".join(map(",".join, rows)))
        driver.drop(catalogue)
        save(driver.dialog(), "cataloguing-preview")
        driver.press(Qt.Key.Key_Return)
        driver.workspace.classes.load_captions(captions)
        driver.settle()
        driver.press(Qt.Key.Key_Return)
        driver.type(" 512.5 LIN")
        driver.press(Qt.Key.Key_Return)
        driver.window.notice.clear()
        driver.window.statusBar().hide()  # It names the project's folder.
        save(driver.window, "cataloguing-review")
        driver.click("Accept all sure")
        driver.click("Labels")
        save(driver.dialog(), "cataloguing-labels")
        driver.dialog().reject()
