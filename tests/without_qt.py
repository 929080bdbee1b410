"""A pytest plugin: where Linux lacks Qt's system libraries, say so and run the engine's tests.

pytest-qt imports Qt as it starts, which would end the whole run with a traceback. This is loaded
by `-p` in pyproject.toml, since a conftest.py comes too late to keep pytest-qt out.
"""

import os

import pytest

from shelver_gui.shell.system_check import missing_for_window

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
PROBLEM = missing_for_window()


def pytest_addoption(parser, pluginmanager):
    if PROBLEM:
        pluginmanager.set_blocked("pytest-qt")
        parser.addini("qt_api", "pytest-qt's setting")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    if PROBLEM:
        early_config.getini("testpaths").remove("tests/gui")


def pytest_terminal_summary(terminalreporter):
    if PROBLEM:
        terminalreporter.section("The window's tests were not run", yellow=True)
        terminalreporter.line(PROBLEM)
