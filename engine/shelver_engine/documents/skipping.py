"""Which entries of a folder are not documents, and why."""

import os
import stat
from pathlib import Path

_CLUTTER = frozenset(
    {
        *(".ds_store", ".localized", "icon\r", "__macosx", ".appledouble", ".apdisk"),
        *(".spotlight-v100", ".fseventsd", ".temporaryitems", ".trashes", ".trash"),
        *("thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "system volume information"),
        *(".directory", "lost+found", "@eadir", "#recycle", ".git", ".svn", ".hg", ".gitkeep"),
        *(".dropbox", ".dropbox.cache", ".stfolder", ".stversions"),
    }
)
_CLUTTER_BEGINNINGS = ("._", "~$", ".~lock.", ".trash-")
_CLUTTER_ENDINGS = (".shelver-journal", ".shelver-wal", ".shelver-shm", ":zone.identifier", ".swp")

CLUTTER = "A system file, not a document."
_LINK = "A link or shortcut. Add the file or folder that it points to."
UNFINISHED = "An unfinished download or a temporary file."
_PLACEHOLDER = "A placeholder for a file that is kept in the cloud. Download it first."
# What sync clients put before and after the name of a file or folder that they have evicted.
_STUBS = (
    (".", ".icloud"),
    *(("", end) for end in (".nextcloud", ".owncloud", ".cloud", ".cloudf")),
)
_REASON_BY_EXTENSION = {
    ".shelver": "A Shelver project, not a document.",
    **dict.fromkeys((".crdownload", ".part", ".partial", ".download", ".opdownload"), UNFINISHED),
    **dict.fromkeys((".filepart", ".tmp", ".!ut", ".!qb"), UNFINISHED),
    **dict.fromkeys((ending for _, ending in _STUBS), _PLACEHOLDER),
    **dict.fromkeys((".gdoc", ".gsheet", ".gslides", ".gdraw", ".gform"), _PLACEHOLDER),
    **dict.fromkeys((".lnk", ".url", ".webloc", ".desktop"), _LINK),
}

# Opening a file that has one of these marks would download it.
_WINDOWS_NOT_LOCAL = 0x1000 | 0x40000 | 0x400000  # offline, recall on open, recall on access
_MACOS_DATALESS = 0x40000000
_WINDOWS_JUNCTION = 0xA0000003


def is_clutter(name: str) -> bool:
    """Whether this is something that the system or a program leaves in folders."""
    name = name.lower()
    return (
        name in _CLUTTER or name.startswith(_CLUTTER_BEGINNINGS) or name.endswith(_CLUTTER_ENDINGS)
    )


def evicted_name(name: str) -> str | None:
    """`a.pdf`, if this is a stub such as `.a.pdf.icloud` or `a.pdf.nextcloud`."""
    for beginning, ending in _STUBS:
        if name.startswith(beginning) and name.lower().endswith(ending):
            meant = name[len(beginning) : -len(ending)]
            return meant if meant.strip(".") else None
    return None


def is_evicted(path: Path) -> bool:
    """Whether only a stub stands for the file, which will come back under its name."""
    stubs = (path.with_name(beginning + path.name + ending) for beginning, ending in _STUBS)
    return not os.path.lexists(path) and any(map(os.path.lexists, stubs))


def is_hidden(name: str, status: os.stat_result) -> bool:
    attributes = getattr(status, "st_file_attributes", 0)
    return name.startswith(".") or bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN)


def reason_to_skip(name: str, status: os.stat_result) -> str | None:
    """Why this entry must not be opened, judged by its name and attributes alone."""
    mode = status.st_mode
    if stat.S_ISLNK(mode) or getattr(status, "st_reparse_tag", 0) == _WINDOWS_JUNCTION:
        return _LINK
    if stat.S_ISDIR(mode):
        return UNFINISHED if name.endswith(".download") else None  # Safari's are folders.
    if not stat.S_ISREG(mode):
        return "A pipe, socket or device, not a document."
    if (
        getattr(status, "st_file_attributes", 0) & _WINDOWS_NOT_LOCAL
        or getattr(status, "st_flags", 0) & _MACOS_DATALESS
    ):
        return _PLACEHOLDER
    return _REASON_BY_EXTENSION.get(name[name.rfind(".") :].lower())
