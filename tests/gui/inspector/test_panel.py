import csv
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QPageSize, QPainter, QPdfWriter, QShortcut
from PySide6.QtGui import QTextDocumentFragment as Fragment
from PySide6.QtWidgets import QTextEdit

from shelver_engine import Neighbour, confidence_text
from shelver_engine.methods.contract import Examples
from shelver_engine.methods.explanation import AxisPlot, WordEvidence
from shelver_engine.methods.options import Options
from shelver_engine.methods.ranking import rank
from shelver_engine.methods.table import METHODS, train
from shelver_engine.progress import Progress
from shelver_engine.samples import SAMPLES, unpack_sample
from shelver_engine.suggestion import Status, Suggestion
from shelver_gui.inspector.figures import figure
from shelver_gui.inspector.panel import Inspector
from shelver_gui.session.bridge import Bridge
from tests.gui.desktop import handed_over
from tests.gui.inspector.inspections import (
    CLASSES,
    by_axes,
    by_sources,
    by_words,
    evidence,
    explained,
    inspection_of,
)

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def inspector(qtbot):
    bridge = Bridge()
    panel = Inspector(bridge)
    qtbot.addWidget(panel)
    panel.resize(300, 600)
    panel.breakdown.heading.click()
    with qtbot.waitActive(panel):
        panel.show()
    yield panel
    bridge.close()


@pytest.fixture
def heard(inspector):
    signals = []
    for name in ("class_viewed", "class_taken", "number_taken", "example_opened"):
        getattr(inspector, name).connect(lambda value, name=name: signals.append((name, value)))
    return signals


@pytest.fixture
def show(qtbot, inspector):
    def show_item(inspection):
        inspector.show_item(inspection)
        qtbot.wait(5)
        inspector.grab()

    return show_item


def lines_of(rows):
    return [rows.item(row).text().split("\n") for row in range(rows.count())]


def cells_of(table):
    model = table.model()
    return {
        model.headerData(row, Qt.Orientation.Vertical): [
            model.index(row, column).data() for column in range(model.columnCount())
        ]
        for row in range(model.rowCount())
    }


def marks_of(block):
    """Each marked stretch of the text, and whether it is marked as for or against."""
    marks, paragraph = [], block.document().begin()
    while paragraph.isValid():
        units = paragraph.text().encode("utf-16-le")
        for piece in paragraph.textFormats():
            if piece.format.background().style() != Qt.BrushStyle.NoBrush:
                text = units[2 * piece.start : 2 * (piece.start + piece.length)].decode("utf-16-le")
                marks.append((text, "against" if piece.format.fontItalic() else "for"))
        paragraph = paragraph.next()
    return marks


def click_row(qtbot, rows, row):
    qtbot.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(rows.item(row)).center())


def test_the_word_table_adds_up_to_the_bars(inspector, show):
    show(by_words())
    cells = cells_of(inspector.breakdown.table)
    assert cells["Java"] == ["0.398", "2 → 0.796", "1 → 0.398", "0", "0", "0"]
    assert cells["Score"][1:] == ["1.780", "1.173", "0.638", "0.291", "0.222"]
    scores = [lines[1] for lines in lines_of(inspector.bars.rows)]
    assert scores == [f"Score {cell}" for cell in cells["Score"][1:]]
    assert "Zymurgy" in inspector.breakdown.note.toPlainText()


def test_words_left_out_of_the_table_are_summed(qtbot, inspector, show):
    show(by_words({f"word{count}": (count, 1, 0, 0, 0) for count in range(1, 301)}))
    for others in ("293 others", "100 others"):
        cells = cells_of(inspector.breakdown.table)
        *parts, total = (float(row[2].split()[-1]) for row in cells.values())
        assert others in cells
        assert sum(parts) == pytest.approx(total, abs=0.05)
        qtbot.mouseClick(inspector.breakdown.more, LEFT)


def test_telling_axes_come_first_and_dropped_ones_are_marked(qtbot, inspector, show):
    show(by_axes(300))
    assert lines_of(inspector.breakdown.axes)[0][:2] == ["Axis 299: in range", "This item: 29.90"]
    qtbot.mouseClick(inspector.breakdown.more, LEFT)
    assert lines_of(inspector.breakdown.axes)[299][0] == "Axis 300: dropped"
    show(explained(by_axes(300), label="Biology"))
    assert lines_of(inspector.breakdown.axes)[0][::2] == [
        "Axis 299: above range",
        "Biology: −0.200 to 0.200",
    ]


@pytest.mark.parametrize("words_only", [True, False])
def test_the_blend_shows_each_source_with_its_sign(inspector, show, words_only):
    show(by_sources(words_only))
    biology = {name: row[1] for name, row in cells_of(inspector.breakdown.table).items()}
    assert biology == {"Words": "1", "Meaning": "−0.500", "Similar examples": "0.500", "Score": "1"}
    assert ("words alone" in inspector.breakdown.note.toPlainText()) == words_only


@pytest.mark.parametrize(
    ("scores", "shown"),
    [
        ((3e12, 2e-9), ["3.0e+12", "2.0e−09"]),
        ((0.0, -0.0), ["0", "0"]),
        ((0.0, -1234.5678), ["0", "−1235"]),
        ((-0.25,), ["−0.250"]),
    ],
)
def test_scores_of_any_size_are_drawn(inspector, show, scores, shown):
    show(inspection_of(AxisPlot(()), scores, CLASSES[: len(scores)]))
    assert [lines[1] for lines in lines_of(inspector.bars.rows)] == [f"Score {s}" for s in shown]


def test_figures_never_round_to_a_certainty():
    assert [confidence_text(share) for share in (0.9999, 0.5, 0.0001)] == [">99%", "50%", "<1%"]
    assert figure(0.0004) == "4.0e−04"


def test_clicks_view_take_and_open(qtbot, inspector, show, heard):
    show(by_words())
    bars, neighbours = inspector.bars.rows, inspector.neighbours
    click_row(qtbot, bars, 1)
    qtbot.mouseClick(bars.viewport(), LEFT, pos=bars.take_button(2).center())
    click_row(qtbot, neighbours, 1)
    qtbot.mouseClick(neighbours.viewport(), LEFT, pos=neighbours.take_button(0).center())
    assert heard == [
        ("class_viewed", "Biology"),
        ("class_taken", "Mathematics"),
        ("example_opened", 9),
        ("number_taken", "005.133"),
    ]
    assert neighbours.take_button(1).isEmpty()


def test_a_double_click_does_not_also_decide_the_next_item(qtbot, inspector, show, heard):
    show(by_words())
    bars = inspector.bars.rows
    place = bars.viewport().mapTo(inspector, bars.take_button(0).center())
    qtbot.mouseDClick(inspector.windowHandle(), LEFT, pos=place)
    assert heard == [("class_taken", "Computer Science")]


def test_keys_act_on_the_row_in_focus_and_leave_other_shortcuts(qtbot, inspector, show, heard):
    show(by_words())
    for keys in ("Return", "Ctrl+2"):
        QShortcut(QKeySequence(keys), inspector, lambda keys=keys: heard.append(("window", keys)))
    bars = inspector.bars.rows
    bars.setFocus()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_5):
        qtbot.keyClick(bars, key)
    qtbot.keyClick(bars, Qt.Key.Key_2, Qt.KeyboardModifier.ControlModifier)
    assert heard == [
        ("class_viewed", "Biology"),
        ("class_taken", "Biology"),
        ("class_taken", "Physics"),
        ("window", "Ctrl+2"),
    ]


def test_nothing_is_taken_where_nothing_can_be_decided(qtbot, inspector, show, heard):
    show(by_words(can_decide=False))
    qtbot.keyClick(inspector.bars.rows, Qt.Key.Key_1)
    qtbot.keyClick(inspector.bars.rows, Qt.Key.Key_Return)
    qtbot.keyClick(inspector.neighbours, Qt.Key.Key_Return)
    assert heard == [("class_viewed", "Computer Science"), ("example_opened", 7)]


def test_a_viewed_class_past_the_first_five_stays_in_view(qtbot, inspector, show):
    classes = tuple("ABCDEFGHIJ")
    show(explained(inspection_of(AxisPlot(()), range(10, 0, -1), classes), label="H"))
    assert [lines[0] for lines in lines_of(inspector.bars.rows)] == list("ABCDEH")
    qtbot.mouseClick(inspector.bars.more, LEFT)
    assert inspector.bars.rows.count() == 10


def test_only_the_same_item_keeps_the_scroll_position(inspector, show):
    scroll = inspector.scroller.verticalScrollBar()
    show(by_axes())
    scroll.setValue(150)
    show(explained(by_axes(), label="Biology"))
    assert scroll.value() == 150
    show(by_axes(title="Another"))
    assert scroll.value() == 0


def test_words_are_marked_as_written_after_wide_characters(inspector, show):
    text = "😀𝔘 RUNNING\r\n\r\n\r\n😀 Straße 量子力学"
    words = [("RUNNING", 2), ("Straße", -1), ("量子", 0.5), ("子力", -0.2)]
    show(explained(by_words(text=text), words=tuple(evidence(text, *word) for word in words)))
    assert marks_of(inspector.passage.text) == [
        ("RUNNING", "for"),
        ("Straße", "against"),
        ("量子", "for"),
        ("力", "against"),
    ]


def test_the_words_are_listed_with_the_class_that_they_favour(inspector, show):
    show(by_words())
    assert [line.split() for line in inspector.passage.evidence.toPlainText().splitlines()] == [
        ["For", "Computer", "Science:", "Programming", "0.900"],
        ["Against,", "for", "Biology:", "Introduction", "−0.300"],
    ]


def test_a_long_text_is_cut_but_its_telling_words_are_shown(qtbot, inspector, show):
    text = "filler " * 100_000 + "uranium" + " filler" * 100
    show(explained(by_words(text=text), words=(evidence(text, "uranium", 1),)))
    assert len(inspector.passage.text.toPlainText()) < 1000
    assert marks_of(inspector.passage.text) == [("uranium", "for")]
    qtbot.mouseClick(inspector.passage.more, LEFT)
    assert 20_000 <= len(inspector.passage.text.toPlainText()) < 21_000
    assert "700,707" in inspector.passage.note.toPlainText()


def test_markup_is_shown_as_typed_and_nothing_widens_the_panel(inspector, show):
    typed = "<img src=x><b>&amp;" + "W" * 80
    item = inspection_of(
        by_sources().explanation.breakdown,
        (5, 4, 3, 2, 1),
        (typed, *CLASSES[1:]),
        title=typed,
        text=typed,
        verdict=typed,
        fields=(("100", typed),),
        captions={typed: typed},
        neighbours=(Neighbour(1, typed, typed, typed, 0.5),),
    )
    show(explained(item, words=(WordEvidence(typed, 1, ((0, 5),)),)))
    blocks = [block for block in inspector.findChildren(QTextEdit) if typed in block.toPlainText()]
    assert len(blocks) == 6  # Title, status, verdict, words, text and fields.
    tooltips = (
        inspector.bars.rows.item(0).toolTip(),
        inspector.neighbours.item(0).toolTip(),
        inspector.breakdown.table.model().headerData(
            0, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole
        ),
    )
    assert all(typed in Fragment.fromHtml(tooltip).toPlainText() for tooltip in tooltips)
    assert inspector.scroller.widget().width() <= inspector.width() == 300
    assert all(block.document().size().width() <= block.width() for block in blocks)


def test_without_an_explanation_it_is_a_preview(inspector, show):
    show(by_words())
    unreadable = Suggestion(Status.UNREADABLE, "It needs a password.")
    show(by_words(text="Some text", suggestion=unreadable, explanation=None, neighbours=()))
    shown = [
        block.toPlainText() for block in inspector.findChildren(QTextEdit) if block.isVisible()
    ]
    assert shown[1:] == ["Unreadable\nIt needs a password.", "Some text"]
    assert not inspector.bars.isVisible()
    inspector.show_empty("Nothing is selected.")
    assert not inspector.summary.isVisible()


def test_the_file_opens_or_is_said_to_be_gone(qtbot, inspector, show, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("Text")
    show(by_words(path=path))
    with handed_over() as paths:
        qtbot.mouseClick(inspector.open_button, LEFT)
        qtbot.mouseClick(inspector.reveal_button, LEFT)
        path.unlink()
        qtbot.mouseClick(inspector.open_button, LEFT)
    assert paths == [path, tmp_path]
    assert "no longer" in inspector.notice.text()
    show(by_words())
    assert not inspector.open_button.isVisible()


def test_a_pdf_shows_its_first_page_and_the_next_item_does_not(qtbot, inspector, show, tmp_path):
    path = tmp_path / "scan.PDF"
    writer = QPdfWriter(str(path))
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    with QPainter(writer) as painter:
        painter.fillRect(painter.viewport(), Qt.GlobalColor.red)
    item = by_words(path=path)
    show(item)
    show(item)  # Wrapped text takes a second pass to lay out.
    place = inspector.bars.pos()
    assert inspector.first_page.view.image.isNull()
    qtbot.waitUntil(lambda: not inspector.first_page.view.image.isNull(), timeout=30_000)
    qtbot.wait(5)
    assert inspector.first_page.y() < inspector.summary.y() < place.y() == inspector.bars.y()
    picture = inspector.first_page.view.grab().toImage()
    assert picture.pixelColor(picture.rect().center()).name() == "#ff0000"
    show(replace(item, path=None))
    assert not inspector.first_page.isVisible()


def test_a_record_opens_with_its_author_year_and_subjects(qtbot, inspector, show):
    fields = (("020 ISBN", "0306406152"), ("100", "Ng, A."), ("264", "Ely, c1999"), ("650", "Bees"))
    show(by_words(fields=fields))
    assert inspector.record.text.toPlainText() == "Author  Ng, A.\nYear  1999\nSubjects  Bees"
    assert inspector.record.y() < inspector.bars.y() < inspector.similar.y()
    qtbot.mouseClick(inspector.record.more, LEFT)
    assert "0306406152" in inspector.record.text.toPlainText()


@pytest.mark.parametrize("method", METHODS)
def test_each_method_is_shown_with_its_own_scores_and_words(inspector, show, tmp_path, method):
    catalogue, _ = unpack_sample(SAMPLES[0], tmp_path)
    rows = list(csv.reader(catalogue.read_text(encoding="utf-8").splitlines()))[1:]
    labels = np.array([CLASSES.index(label) for _, label in rows])
    examples = Examples(range(len(rows)), [title for title, _ in rows], labels, CLASSES, ("",) * 5)
    model = train(examples, Options(method), None, Progress())
    text = "QUANTUM Gravity"
    suggestion = rank(model, [text], None, Progress()).suggestion(0, sure=False)
    show(by_words(text=text, suggestion=suggestion, explanation=model.explain(text, None, None)))
    assert [lines[:2] for lines in lines_of(inspector.bars.rows)] == [
        [ranked.label, f"Score {figure(ranked.score)}"] for ranked in suggestion.ranking
    ]
    assert ("QUANTUM", "for") in marks_of(inspector.passage.text)
    assert inspector.breakdown.isVisible()
