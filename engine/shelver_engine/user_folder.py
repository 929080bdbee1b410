"""Where Shelver keeps new projects, the encoder, the window's settings and the log."""

import os
from pathlib import Path

import platformdirs


def user_folder() -> Path:
    """The system's data folder for Shelver, unless SHELVER_HOME names another."""
    chosen = os.environ.get("SHELVER_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("Shelver", appauthor=False)
