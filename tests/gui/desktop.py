"""Stands in for the desktop, so that no test opens a program."""

from contextlib import contextmanager
from pathlib import Path
from unittest import mock


@contextmanager
def handed_over():
    """Gives the list of the paths that the desktop is asked to open."""
    paths = []

    def open_url(url):
        paths.append(Path(url.toLocalFile()))
        return True

    with mock.patch("shelver_gui.widgets.opening.QDesktopServices", openUrl=open_url):
        yield paths
