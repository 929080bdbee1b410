"""The names of files that Shelver writes first and renames when they are whole."""

import secrets
import sys
from pathlib import Path

# Network shares and Wine mark a file with a leading dot as hidden, and the mark outlasts a rename.
# Office's working files begin with ~$, so sync clients and Shelver itself pass over those too.
PREFIX = "~$shelver-" if sys.platform == "win32" else ".shelver-"


def draft_in(folder: Path) -> Path:
    return folder / f"{PREFIX}{secrets.token_hex(6)}.tmp"
