"""Telling whether a file has changed since it was read, without reading it."""

from shelver_engine.readers.walk import Found


def stamp_of(found: Found) -> str:
    return f"{found.size}:{found.mtime_ns}"
