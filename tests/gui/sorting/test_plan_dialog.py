import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit

from shelver_engine import Proposal
from shelver_engine.filing.plan import Request
from shelver_engine.project.sorting.proposal import Staying
from shelver_gui.session.bridge import Bridge
from shelver_gui.sorting.plan_dialog import PlanDialog
from shelver_gui.sorting.plan_table import Column
from tests.engine.filing.desk import snapshot, write

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def open_dialog(qtbot, tmp_path, blank):
    tax = write(tmp_path / "examples/Tax/scan.pdf", "old").parent
    files = {"scan.pdf": "new", "again.pdf": "old", "a&b.txt": "third"}
    requests = [
        Request(number, write(tmp_path / "pile" / name, text), "Tax", tax)
        for number, (name, text) in enumerate(files.items())
    ]
    classes = {"<b>": Request(0, tmp_path, "<b>", tmp_path / "examples/Bold"), "Tax": requests[0]}
    doubtful = [Staying(tmp_path, "unsure")] * 4
    bridge = Bridge()

    def show(can_use_examples=True, root=None):
        proposal = Proposal([], requests, doubtful, [], classes, can_use_examples)
        dialog = PlanDialog(bridge, blank, proposal, root)
        qtbot.addWidget(dialog)
        dialog.open()
        qtbot.waitUntil(lambda: not bridge.jobs)
        return dialog

    yield show
    bridge.close()


def cells(dialog, column):
    model = dialog.table.model()
    return [model.index(row, column).data() for row in range(model.rowCount())]


def edit(qtbot, dialog, row, column, kind):
    dialog.table.setCurrentIndex(dialog.table.model().index(row, column))
    qtbot.mouseClick(dialog.table.viewport(), LEFT, pos=cell(dialog, row, column).center())
    qtbot.mouseDClick(dialog.table.viewport(), LEFT, pos=cell(dialog, row, column).center())
    return dialog.table.findChild(kind)


def cell(dialog, row, column):
    return dialog.table.visualRect(dialog.table.model().index(row, column))


def confirm(qtbot, dialog):
    qtbot.waitUntil(dialog.confirm_button.isEnabled)
    with qtbot.waitSignal(dialog.confirmed) as caught:
        qtbot.mouseClick(dialog.confirm_button, LEFT)
    return caught.args[0]


def test_the_preview_shows_final_names_duplicates_and_what_stays(qtbot, open_dialog, tmp_path):
    before = snapshot(tmp_path)
    dialog = open_dialog()
    assert cells(dialog, Column.NAME) == ["scan (2).pdf", "again.pdf", "a&b.txt"]
    assert cells(dialog, Column.NOTE)[1] == "Already filed as “scan.pdf”"
    assert dialog.confirm_button.text() == "Move 2 files"
    assert dialog.summary.text().startswith("4 doubtful items stay where they are.")
    plan = confirm(qtbot, dialog)
    assert (plan.root, plan.copy, len(plan.included)) == (None, False, 2)
    assert snapshot(tmp_path) == before


def test_rows_go_in_and_out_by_mouse_and_key_and_stay_so_for_a_copy(qtbot, open_dialog):
    dialog = open_dialog()
    box = cell(dialog, 1, Column.FILE)
    qtbot.mouseClick(dialog.table.viewport(), LEFT, pos=QPoint(box.left() + 10, box.center().y()))
    assert dialog.confirm_button.text() == "Move 3 files"
    qtbot.mouseClick(dialog.table.viewport(), LEFT, pos=cell(dialog, 2, Column.NOTE).center())
    qtbot.keyClick(dialog.table, Qt.Key.Key_Space)
    qtbot.keyClick(dialog.copy_choice, Qt.Key.Key_Space)
    assert not dialog.confirm_button.isEnabled()
    plan = confirm(qtbot, dialog)
    assert (plan.copy, [step.included for step in plan.steps]) == (True, [True, True, False])


@pytest.mark.parametrize(("typed", "final"), [("Bill", "Bill.pdf"), ("../x", "scan (2).pdf")])
def test_a_name_is_edited_or_refused_with_a_reason(qtbot, open_dialog, typed, final):
    dialog = open_dialog()
    editor = edit(qtbot, dialog, 0, Column.NAME, QLineEdit)
    qtbot.keyClicks(editor, typed)
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    assert dialog.isVisible()
    qtbot.waitUntil(lambda: dialog.table.findChild(QLineEdit) is None)
    assert bool(dialog.banner.text()) == (typed == "../x")
    assert confirm(qtbot, dialog).steps[0].target.name == final


def test_a_class_is_changed(qtbot, open_dialog, tmp_path):
    dialog = open_dialog()
    qtbot.keyClick(edit(qtbot, dialog, 0, Column.CLASS, QComboBox), Qt.Key.Key_Up)
    assert cells(dialog, Column.CLASS)[0] == "<b>"
    assert confirm(qtbot, dialog).steps[0].target == tmp_path / "examples/Bold/scan.pdf"


def test_without_example_folders_a_folder_must_be_chosen(qtbot, open_dialog, tmp_path):
    dialog = open_dialog(can_use_examples=False)
    assert not dialog.to_examples.isEnabled()
    assert not dialog.confirm_button.isEnabled()
    assert "Choose a folder" in dialog.banner.text()
    qtbot.mouseClick(dialog.choose_button, LEFT)
    chooser = dialog.findChild(QFileDialog)
    chooser.selectFile(str(tmp_path))
    chooser.accept()
    assert confirm(qtbot, dialog).steps[0].target == tmp_path / "Tax/scan.pdf"


def test_an_unusable_folder_is_named_and_escape_confirms_nothing(qtbot, open_dialog, tmp_path):
    dialog = open_dialog(root=tmp_path / "pile/scan.pdf")
    assert "not a folder" in dialog.banner.text()
    with qtbot.assertNotEmitted(dialog.confirmed):
        qtbot.keyClick(dialog, Qt.Key.Key_Return)
        qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert not dialog.isVisible()


def test_a_problem_is_spelt_out_and_enter_confirms_the_rest(qtbot, open_dialog, tmp_path):
    (tmp_path / "pile/scan.pdf").unlink()
    dialog = open_dialog()
    assert dialog.hint.text() == "The file or its folder is no longer there."
    with qtbot.waitSignal(dialog.confirmed) as caught:
        qtbot.keyClick(dialog.table, Qt.Key.Key_Return)
    assert [step.target.name for step in caught.args[0].included] == ["a&b.txt"]


def test_enter_still_confirms_after_planning_again(qtbot, open_dialog):
    dialog = open_dialog()
    with qtbot.waitActive(dialog):
        dialog.activateWindow()
    dialog.confirm_button.setFocus()
    dialog.copy_choice.click()  # Planning disables the button, which hands the focus on.
    qtbot.waitUntil(dialog.confirm_button.isEnabled)
    with qtbot.waitSignal(dialog.confirmed):
        qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)


def test_typing_a_class_and_enter_chooses_it_and_files_nothing(qtbot, open_dialog):
    dialog = open_dialog()
    box = edit(qtbot, dialog, 0, Column.CLASS, QComboBox)
    choices = box.view()
    qtbot.waitUntil(choices.isVisible)
    with qtbot.assertNotEmitted(dialog.confirmed):
        qtbot.keyClicks(choices, "<b")
        qtbot.keyClick(choices, Qt.Key.Key_Return)
    assert cells(dialog, Column.CLASS)[0] == "<b>"
