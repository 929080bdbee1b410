"""Why a file could not be filed, in the user's words."""

import errno

from shelver_engine.errors import ShelverError

_REASONS = {
    errno.ENOSPC: "The disk is full.",
    errno.EROFS: "The disk is read-only.",
    errno.EACCES: "The file or a folder is read-only, or in use by another program.",
    errno.EPERM: "The file or a folder is locked against changes.",
    errno.EEXIST: "Something else has just taken the name. Nothing was overwritten.",
    errno.ENOENT: "The file or its folder is no longer there.",
    errno.ENOTDIR: "A file has the name that the folder needs.",
    errno.ENAMETOOLONG: "The name or the path is too long for this disk.",
}


def reason(error: OSError | ShelverError) -> str:
    if isinstance(error, ShelverError):
        return str(error)
    return _REASONS.get(error.errno or 0, f"The system reports: {error.strerror or error}.")
