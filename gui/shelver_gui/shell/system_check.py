"""Names what Linux lacks for a Qt window. Qt itself would abort, and blame the wrong library."""

import ctypes
import os
import sys

# Each library's package on Debian and Ubuntu.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}


def missing_for_window() -> str | None:
    """A message for the terminal, if the window cannot open."""
    if sys.platform != "linux":
        return None
    wayland = os.environ.get("WAYLAND_DISPLAY")
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if wayland else "xcb")
    needed = _ALWAYS | (_FOR_X11 if platform == "xcb" else {})
    missing = {name: package for name, package in needed.items() if not _loads(name)}
    if missing:
        return (
            f"Shelver's window needs system libraries that are missing: {', '.join(missing)}.\n"
            "On Debian or Ubuntu, install them with:\n"
            f"    sudo apt install {' '.join(missing.values())} fonts-dejavu-core"
        )
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        return "Shelver's window needs a display, and none is set. shelver-cli works without one."
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
