from PySide6.QtCore import Qt

from tests.papers import write


def test_start_with_dewey_and_class_a_donation(app, tmp_path):
    app.click(app.window.welcome.scheme_buttons["dewey"])
    app.drop(write(tmp_path / "gifts.csv", "Title\nBirds of prey\nGraph theory\n"))
    app.press(Qt.Key.Key_Return)
    assert [row[0][:3] for row in app.rows().values()] == ["598", "511"]
    app.press(Qt.Key.Key_Return)
    app.restart()
    assert app.session.overview.classes == {"598": 1}
    assert app.rows()["Graph theory"][0].startswith("511")
