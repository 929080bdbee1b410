"""The few operations that change a disk. None of them replaces a file."""

import ctypes
import errno
import functools
import os
import shutil
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from shelver_engine.filing.content import blocks
from shelver_engine.progress import Progress

_UNSUPPORTED = {errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP}
_AT_FDCWD = -100
_LINUX_RENAME_NOREPLACE = 1
_MACOS_RENAME_EXCL = 4


def rename_new(source: Path, target: Path) -> None:
    """Rename a file or folder. Raises `FileExistsError` if the name is taken, also in a race."""
    try:
        _rename_exclusively(source, target)
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise
        _rename_in_two_steps(source, target)


def _rename_exclusively(source: Path, target: Path) -> None:
    if sys.platform == "win32":
        source.rename(target)  # Windows never replaces.
    elif (rename := _system_rename()) is None:
        raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))
    elif rename(os.fsencode(source), os.fsencode(target)) != 0:
        code = ctypes.get_errno()
        raise OSError(code, os.strerror(code), os.fspath(source))


@functools.cache
def _system_rename() -> Callable[[bytes, bytes], int] | None:
    library = ctypes.CDLL(None, use_errno=True)
    if hasattr(library, "renameat2"):
        return lambda old, new: library.renameat2(
            _AT_FDCWD, old, _AT_FDCWD, new, _LINUX_RENAME_NOREPLACE
        )
    if hasattr(library, "renamex_np"):
        return lambda old, new: library.renamex_np(old, new, _MACOS_RENAME_EXCL)
    return None


def _rename_in_two_steps(source: Path, target: Path) -> None:
    """For disks without an exclusive rename, such as network shares: first claim the name."""
    linked = False
    if source.is_dir():
        target.mkdir()
    else:
        try:
            os.link(source, target)
            linked = True
        except OSError as error:
            if error.errno not in _UNSUPPORTED | {errno.EPERM, errno.EMLINK}:
                raise
            target.touch(exist_ok=False)
    try:
        if linked:
            source.unlink()
        else:
            source.replace(target)
    except OSError:
        if linked and source.exists():
            target.unlink()
        elif not linked and is_empty(target):
            remove_empty(target)
        raise


def copy_new(source: Path, target: Path, progress: Progress) -> None:
    """Copy a file or folder with its modification times, and wait until it is on the disk."""
    status = source.lstat()
    if stat.S_ISLNK(status.st_mode):
        target.symlink_to(source.readlink())
        return
    if stat.S_ISDIR(status.st_mode):
        target.mkdir()
        for child in source.iterdir():
            copy_new(child, target / child.name, progress)
        flush_folder(target)
    else:
        with source.open("rb") as original, target.open("xb") as copy:
            with suppress(OSError):  # Before the bytes, so that a private file stays private.
                shutil.copymode(source, target)
            copy.writelines(blocks(original, progress))
            copy.flush()
            os.fsync(copy.fileno())
    # Memory sticks and shares often refuse permissions and attributes, and still take times.
    with suppress(OSError):
        os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))
    with suppress(OSError):
        shutil.copystat(source, target)


def flush_folder(folder: Path) -> None:
    """Make the folder's names outlast a power cut, on systems that let a program ask for it."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except (PermissionError, FileNotFoundError):
        return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise
    finally:
        os.close(descriptor)


def make_folder(folder: Path) -> None:
    if not folder.is_dir() and folder != folder.parent:
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        flush_folder(folder.parent)


def erase(path: Path) -> None:
    """Delete one of Shelver's own working files or folders, if it exists."""
    if not os.path.lexists(path):
        return
    if stat.S_ISDIR(path.lstat().st_mode):
        with suppress(OSError):
            path.chmod(stat.S_IRWXU)
        for child in list(path.iterdir()):
            erase(child)
        path.rmdir()
        return
    try:
        path.unlink()
    except PermissionError:  # Windows does not delete a read-only file.
        path.chmod(stat.S_IWRITE)
        path.unlink()


def is_empty(path: Path) -> bool:
    return not any(path.iterdir()) if path.is_dir() else path.stat().st_size == 0


def remove_empty(path: Path) -> None:
    if path.is_dir():
        path.rmdir()
    else:
        path.unlink()
