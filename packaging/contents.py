"""What stays out of the packaged app, of all that PyInstaller would collect."""

import re
import sys
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_UNUSED_MODULES = (
    "readline",  # GPL.
    "dbm",  # Links to gdbm, which is GPL.
    "curses",
    "_curses",
    "tkinter",
    "hf_xet",  # The encoder is fetched by plain HTTPS.
    "PySide6.QtNetwork",
    "rapidocr",  # Only its networks go in. Its code could download others, and needs OpenCV.
)

# PyInstaller takes every plugin of a Qt module, and the libraries behind them. Shelver draws
# widgets on a desktop. The virtual keyboard is GPL.
_UNUSED_FILES = re.compile(
    r"""
      /plugins/(egldeviceintegrations|generic|networkinformation|tls)/
    | /platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc)
    | /imageformats/(lib)?qpdf
    | virtualkeyboard
    | Qt6?(EglFS|Network|Pdf|Qml|Quick)
    | PySide6/(Qt/)?translations/
    | /onnxruntime/capi/libonnxruntime\.(so|[\d.]+dylib)  # For C programs; Python has its own.
    | /opengl32sw\.dll$  # Mesa, for programs that draw with OpenGL.
    | /direct_url\.json$  # Holds the builder's path.
    | ^/(api-ms-win-|ucrtbase)  # Part of Windows.
    """,
    re.VERBOSE | re.IGNORECASE,
)

# Every Linux desktop has its own C++ runtime, GLib, D-Bus, fonts and X11, and older copies would
# clash with its drivers and settings. These are the system libraries that it may lack.
_CARRIED_ON_LINUX = re.compile(
    r"lib(python|bz2|crypto|expat|ffi|mpdec|sqlite3|ssl|xkbcommon"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|shape|util|xkb))[-.\d]"
)


def excluded_modules() -> list[str]:
    """With every library that Shelver does not depend on, whatever else the builder installed."""
    needed = _with_dependencies("shelver")
    strangers = [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and needed.isdisjoint(map(canonicalize_name, owners))
    ]
    return [*_UNUSED_MODULES, *strangers]


def is_wanted(name: str, source: str, kind: str) -> bool:
    """Judges one entry of PyInstaller's table of contents."""
    if _UNUSED_FILES.search("/" + Path(name).as_posix()):
        return False
    if sys.platform != "linux":
        return True
    if kind == "SYMLINK":  # The libraries find each other without, and a USB stick holds none.
        return False
    if kind == "BINARY" and "site-packages" not in Path(source).parts:
        return bool(_CARRIED_ON_LINUX.match(name))
    return True


def _with_dependencies(project: str) -> set[str]:
    found: set[str] = set()
    waiting = [project]
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in found:
            found.add(name)
            if name in _UNUSED_MODULES:
                continue
            required = map(Requirement, metadata.requires(name) or ())
            waiting += [one.name for one in required if not one.marker or one.marker.evaluate()]
    return found
