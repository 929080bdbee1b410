"""Retakes the manual's pictures: xvfb-run -a python -m tests.screenshots [NAME...]

It needs the encoder installed. The pictures show where the project is, so the samples are unpacked
in the folder that --home names, which is made for the run and then removed.
"""

import argparse
import os
import shutil
from importlib import import_module
from pathlib import Path

from PySide6.QtWidgets import QApplication

from shelver_engine.encoders.install import installed_encoder, use_encoder
from shelver_gui.widgets.theme import apply_theme
from tests.gui.driver import Driver

NAMES = ("overview", "sorting", "cataloguing")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", default=NAMES)
parser.add_argument("--home", type=Path, default=Path("/home/user/Shelver"))
given = parser.parse_args()
encoder = installed_encoder() or parser.error("install the encoder first")
os.environ["SHELVER_HOME"] = str(given.home)
application = QApplication([])
apply_theme(application, "light")
for name in given.names:
    given.home.mkdir(parents=True)
    try:
        use_encoder(encoder.folder)
        driver = Driver()
        import_module(f"tests.screenshots.{name}").take(
            driver, Path(__file__).parents[2] / "docs/images"
        )
        driver.close()
    finally:
        shutil.rmtree(given.home)
