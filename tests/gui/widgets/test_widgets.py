import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QLabel, QPushButton, QTableView, QToolButton

from shelver_gui.widgets.banner import Banner
from shelver_gui.widgets.empty_state import EmptyState
from shelver_gui.widgets.labels import ElidedLabel, muted_label, page_title, section_title
from shelver_gui.widgets.opening import open_file, reveal
from shelver_gui.widgets.tables import BarDelegate, tidy_table
from shelver_gui.widgets.theme import tone
from tests.gui.desktop import handed_over

MARKUP = "<img src=x> <b>"
LEFT = Qt.MouseButton.LeftButton


def test_no_label_reads_markup(qtbot):
    banner, empty = Banner(), EmptyState("inbox", MARKUP, MARKUP)
    qtbot.addWidget(banner)
    banner.show_message(MARKUP)
    labels = [make(MARKUP) for make in (page_title, section_title, muted_label, ElidedLabel)]
    labels += banner.findChildren(QLabel) + empty.findChildren(QLabel)
    shown = [(label.text(), label.textFormat()) for label in labels]
    assert shown == [(MARKUP, Qt.TextFormat.PlainText)] * 7


def test_a_banner_offers_only_its_latest_actions_and_closes(qtbot):
    banner, calls = Banner(), []
    qtbot.addWidget(banner)
    assert banner.isHidden()
    banner.show_message("First", actions=[("Old", lambda: calls.append("old"))])
    banner.show_message("Second", "warn", [("R&D", lambda *extra: calls.append(extra))], True)
    (button,) = [button for button in banner.findChildren(QPushButton) if button.isVisible()]
    qtbot.mouseClick(button, LEFT)
    assert (button.text(), calls) == ("R&&D", [()])
    qtbot.mouseClick(banner.findChild(QToolButton), LEFT)
    assert banner.isHidden()


def test_an_elided_label_gives_way_and_keeps_its_text(qtbot):
    label = ElidedLabel("long " * 100)
    qtbot.addWidget(label)
    label.resize(100, 20)
    assert label.minimumSizeHint().width() == 0
    assert label.shown_text().endswith("…")
    assert label.text() == "long " * 100


def test_a_cells_bar_is_as_long_as_its_value(qtbot):
    model, view, delegate = QStandardItemModel(), QTableView(), BarDelegate()
    for value in (1.0, 0.5, None, float("nan")):
        item = QStandardItem("9%")
        item.setData(value, Qt.ItemDataRole.UserRole)
        model.appendRow(item)
    qtbot.addWidget(view)
    view.setModel(model)
    view.setItemDelegate(delegate)
    tidy_table(view)
    view.setColumnWidth(0, 200)
    image = view.viewport().grab().toImage()
    middles = [view.visualRect(model.index(row, 0)).center().y() for row in range(4)]
    lengths = [sum(image.pixelColor(x, y) == tone("accent") for x in range(200)) for y in middles]
    assert lengths == pytest.approx([120, 60, 0, 0], abs=3)


def test_a_document_opens_and_a_missing_one_does_not(qapp, tmp_path):
    document = tmp_path / "50% off #1.TXT"
    document.write_text("Text")
    with handed_over() as paths:
        assert open_file(document)
        assert reveal(document)
        assert not open_file(tmp_path / "gone.txt")
        assert not reveal(tmp_path / "gone.txt")
    assert paths == [document, tmp_path]


@pytest.mark.parametrize("name", ["a.exe", "a.pdf.bat", "a.desktop", "a.lnk", "a.command", "a"])
def test_a_program_is_only_shown_in_its_folder(qapp, tmp_path, name):
    (tmp_path / name).write_text("echo")
    with handed_over() as paths:
        open_file(tmp_path / name)
    assert paths == [tmp_path]


@pytest.mark.skipif(sys.platform != "linux", reason="Needs links and an ELF program")
def test_a_program_in_disguise_is_only_shown_in_its_folder(qapp, tmp_path):
    shutil.copy(Path(sys.executable), tmp_path / "program.pdf")
    (tmp_path / "Tool.app").mkdir()
    (tmp_path / "Tool.app" / "run.sh").write_text("echo")
    (tmp_path / "link.txt").symlink_to(tmp_path / "Tool.app" / "run.sh")
    with handed_over() as paths:
        for name in ("program.pdf", "link.txt", "Tool.app", "Tool.app/run.sh"):
            open_file(tmp_path / name)
    assert paths == [tmp_path] * 4
