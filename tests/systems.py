"""What some systems cannot do."""

import ctypes
import sys

import pytest

IS_WINE = sys.platform == "win32" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
needs_links = pytest.mark.skipif(
    sys.platform == "win32", reason="Making a link needs a privilege, and Wine only pretends to"
)
