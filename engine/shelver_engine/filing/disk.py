"""The few operations that change a disk. None of them replaces a file."""

import ctypes
import errno
import functools
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from shelver_engine.filing.content import blocks
from shelver_engine.progress import Progress
from shelver_engine.working_files import draft_in

_UNSUPPORTED = {errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP}
_AT_FDCWD = -100
_LINUX_RENAME_NOREPLACE = 1
_MACOS_RENAME_EXCL = 4
_MACOS_COPYFILE_XATTR = 4


def rename_new(source: Path, target: Path) -> None:
    """Rename a file or folder. Raises `FileExistsError` if the name is taken, also in a race."""
    try:
        _rename_exclusively(source, target)
    except OSError as error:
        # Python reports as EINVAL every error of Windows that it has no name for.
        if error.errno not in _UNSUPPORTED or sys.platform == "win32":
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
    """Copy a file or folder with its times and tags, and wait until it is on the disk."""
    status = source.lstat()
    if stat.S_ISLNK(status.st_mode):
        target.symlink_to(source.readlink())
    elif stat.S_ISDIR(status.st_mode):
        target.mkdir(mode=stat.S_IMODE(status.st_mode) | stat.S_IRWXU)
        for child in source.iterdir():
            copy_new(child, target / child.name, progress)
        _copy_attributes(source, target, status)
        flush_folder(target)
    else:
        with _copied(source, target, progress) as copy:
            _copy_attributes(source, target, status)
            flush_file(copy)
            if sys.platform == "linux":  # So that the comparison reads the disk, not the cache.
                os.posix_fadvise(copy.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


@contextmanager
def _copied(source: Path, target: Path, progress: Progress) -> Iterator[BinaryIO]:
    if sys.platform == "win32":  # Only the system's own copy takes a file's other streams along.
        system = ctypes.WinDLL("kernel32", use_last_error=True)
        if not system.CopyFileW(str(source), str(target), True):
            raise ctypes.WinError(ctypes.get_last_error())
        target.chmod(stat.S_IWRITE)
        with target.open("r+b") as copy:
            yield copy
    else:
        with source.open("rb") as original, open(target, "xb", opener=_open_privately) as copy:
            copy.writelines(blocks(original, progress))
            copy.flush()
            yield copy


def _open_privately(path: str | Path, flags: int) -> int:
    return os.open(path, flags, stat.S_IRUSR | stat.S_IWUSR)


def _copy_attributes(source: Path, target: Path, status: os.stat_result) -> None:
    """Permissions come last: a read-only file takes no tags."""
    if sys.platform == "darwin":  # Python copies extended attributes on Linux only.
        paths = os.fsencode(source), os.fsencode(target)
        ctypes.CDLL(None).copyfile(*paths, None, _MACOS_COPYFILE_XATTR)
    # Memory sticks and shares often refuse permissions and attributes, and still take times.
    with suppress(OSError):
        os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))
    with suppress(OSError):
        shutil.copystat(source, target)
    with suppress(OSError):  # An attribute that was refused must not cost the permissions.
        shutil.copymode(source, target)


@contextmanager
def private_draft(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It is deleted unless it was given a name."""
    draft = draft_in(folder)
    open(draft, "xb", opener=_open_privately).close()
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def flush_file(file: BinaryIO) -> None:
    file.flush()
    _flush(file.fileno())


def _flush(descriptor: int) -> None:
    if sys.platform == "darwin":  # There `fsync` leaves the bytes in the drive's own cache.
        import fcntl

        with suppress(OSError):  # Network shares know only `fsync`.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def flush_folder(folder: Path) -> None:
    """Make the folder's names outlast a power cut, on systems that let a program ask for it."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except (PermissionError, FileNotFoundError):
        return
    try:
        _flush(descriptor)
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
