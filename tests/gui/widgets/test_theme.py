from importlib.resources import files

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPalette

from shelver_gui.widgets.theme import app_icon, apply_theme, icon, selected_ink, series, tone

Role = QPalette.ColorRole


@pytest.fixture(autouse=True)
def system_theme_afterwards(qapp):
    yield
    apply_theme(qapp)


def contrast(*colours):
    def luminance(colour):
        parts = colour.getRgbF()[:3]
        linear = [p / 12.92 if p <= 0.03928 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, colours))
    return lighter / darker


def inks(picture, mode=QIcon.Mode.Normal):
    image = picture.pixmap(QSize(48, 48), mode).toImage()
    colours = (image.pixelColor(x, y) for x in range(48) for y in range(48))
    return {colour.name() for colour in colours if colour.alpha() == 255}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_tone_can_be_read_on_every_ground(qapp, scheme):
    apply_theme(qapp, scheme)
    for ground in (Role.Window, Role.Base, Role.AlternateBase):
        for name in ("good", "warn", "bad", "muted", "accent"):
            assert contrast(tone(name), qapp.palette().color(ground)) >= 4.5, (name, ground)
    assert len({series(index).name() for index in range(8)}) == 8


def test_the_system_is_followed_only_when_asked_for(qapp):
    def goes_dark():
        qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
        return tone("line").lightness() < 128

    apply_theme(qapp, "light")
    assert not goes_dark()
    apply_theme(qapp, "system")
    assert goes_dark()


def test_one_icon_takes_the_colour_of_each_theme_and_state(qapp):
    picture = icon("add")
    for scheme in ("light", "dark"):
        apply_theme(qapp, scheme)
        palette = qapp.palette()
        assert inks(picture) == {palette.color(Role.Text).name()}
        assert inks(picture, QIcon.Mode.Selected) == {selected_ink().name()}
        faded = palette.color(QPalette.ColorGroup.Disabled, Role.Text)
        assert inks(picture, QIcon.Mode.Disabled) == {faded.name()}
        assert inks(icon("add", "bad")) == {tone("bad").name()}


def test_every_drawing_paints(qapp):
    drawings = (files("shelver_resources") / "icons").iterdir()
    names = [entry.name[:-4] for entry in drawings if entry.name.endswith(".svg")]
    assert names
    assert [name for name in names if not inks(icon(name))] == []
    assert len(inks(app_icon())) > 5


def test_an_icon_is_sharp_on_a_dense_screen_and_survives_a_copy(qapp):
    copy = QIcon(icon("folder"))
    copy.setIsMask(True)  # Makes Qt clone the engine.
    assert copy.pixmap(QSize(16, 16), 2.0).size() == QSize(32, 32)
