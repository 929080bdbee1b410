"""The window offers the download that fits, and lets a person choose another."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from shelver_engine import ENCODERS, Project
from shelver_gui.session.frame import Page
from shelver_gui.settings.dialog import SettingsDialog
from tests.engine.encoders.hub import running_hub
from tests.engine.encoders.tiny import GERMAN_TITLES, TinyNetwork, install_tiny


@pytest.fixture
def published(monkeypatch):
    """Call it to put a tiny network on the tests' own hub."""
    with running_hub(monkeypatch) as hub:

        def publish(name):
            release = hub.publish(TinyNetwork("mpnet").files(), f"maker/{name}")
            monkeypatch.setitem(ENCODERS, name, replace(ENCODERS[name], release=release))

        yield publish


@pytest.fixture
def german(app, tmp_path):
    for number, title in enumerate(GERMAN_TITLES):
        folder = tmp_path / "Papiere" / ("Bank", "Arzt")[number % 2]
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.txt").write_text(title)
    install_tiny("english")
    app.window.encoder.look()
    app.drop(tmp_path / "Papiere")
    app.go_to(Page.CLASSIFY)
    return app


def used(app):
    return app.session.trainer.classifier.encoder.kind.name


def test_welcome_offers_both_with_their_sizes(app, published):
    published("multilingual")
    app.wait_until(app.window.welcome.encoder_offer.isVisible)
    app.click("Other languages (480 MB)")
    assert app.window.encoder.installed == {"multilingual"}
    assert not app.window.welcome.encoder_offer.isVisible()


def test_a_german_project_is_offered_the_multilingual_one_and_then_uses_it(german, published):
    assert used(german) == "english"
    published("multilingual")
    german.click("Get the multilingual encoder (480 MB)")
    assert used(german) == "multilingual" and not german.classify.note.download.isVisible()


def test_the_large_one_is_chosen_and_fetched_in_the_settings(german, published):
    german.workspace.settings.start()
    dialog = german.dialog(SettingsDialog)
    QTest.keyClick(dialog.encoder, Qt.Key.Key_End)
    published("large")
    german.click("Download (", dialog)
    assert used(german) == "english"
    german.click("OK", dialog)
    assert used(german) == "large"


def test_without_examples_the_list_decides(app, tmp_path):
    install_tiny("english", "multilingual")
    with Project.open(tmp_path / "books.shelver", create=True) as project:
        project.classes.add(["Chemistry", "History"])
    (tmp_path / "neu.csv").write_text("\n".join(["title", *(f'"{it}"' for it in GERMAN_TITLES)]))
    app.drop(project.path)
    assert used(app) == "english"
    app.go_to(Page.CLASSIFY)
    app.drop(tmp_path / "neu.csv")
    app.press(Qt.Key.Key_Return)
    assert used(app) == "multilingual"
