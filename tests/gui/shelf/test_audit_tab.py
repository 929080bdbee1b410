from PySide6.QtCore import Qt

from shelver_engine.quality import Splitting
from shelver_gui.session.frame import Page
from tests.engine.shelf.libraries import slipped

Key = Qt.Key


def test_a_slip_is_mended_by_keys(app, tmp_path, monkeypatch):
    for slow in ("with_methods", "with_learning"):
        monkeypatch.setattr(f"shelver_engine.quality.Findings.{slow}", lambda self, _: self)
    app.drop(slipped(tmp_path))
    app.press(Key.Key_Return)
    app.workspace.quality_page._measurer.splitting = Splitting(count=2)
    app.go_to(Page.QUALITY)
    details = app.workspace.quality_page.details
    details.setCurrentWidget(tab := details.misfiled)
    assert list(app.rows(tab.table).values()) == [["589.9 NAS", "598.9 NAS"]]
    app.select("Owls and other birds of prey", tab.table)
    app.press(Key.Key_E)
    app.press(Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    app.type("59.8 FED")
    app.press(Key.Key_Return)
    assert "holds no Dewey number" in app.window.notice.text() and tab.table.rows
    app.press(Key.Key_Escape)
    tab.number.setText("598.9 NAS")
    app.press(Key.Key_F)
    assert not tab.table.rows
    assert app.session.project.printing.corrected().labels() == [["598.9", "NAS"]]
