"""Runs first in the packaged app, so that the programs it starts use the system's libraries.

PyInstaller points LD_LIBRARY_PATH at the bundle, whose libraries may not suit tesseract, xdg-open
or a document viewer. This process has read the variable already, and no longer needs it.
"""

import os

if "LD_LIBRARY_PATH_ORIG" in os.environ:
    os.environ["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH_ORIG"]
else:
    os.environ.pop("LD_LIBRARY_PATH", None)
# Shelver's own workers do need it: this has each of them set it afresh.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
