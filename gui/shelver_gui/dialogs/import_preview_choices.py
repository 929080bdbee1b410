"""The import preview's controls: which columns or fields to read, and how."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from shelver_engine import MAX_DEPTH, SCHEMES, Preview
from shelver_gui.widgets.plain import plain_tooltip
from shelver_gui.widgets.tables import TickDelegate

_NAME = Qt.ItemDataRole.UserRole


class LayoutChoices(QWidget):
    changed = Signal(str, object)  # The name of a `Layout` attribute, and its new value.

    def __init__(self, as_examples: bool) -> None:
        super().__init__()
        self._as_examples = as_examples
        self._listed: list[tuple[str, str]] = []
        self.text_fields = QListWidget()
        self.text_fields.setItemDelegate(TickDelegate(self.text_fields))
        self.text_fields.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text_fields.itemChanged.connect(self._text_changed)
        self.label = self._combo("label")
        self.scheme = self._combo("scheme")
        for scheme in SCHEMES.values():
            self.scheme.addItem(scheme.title, scheme.name)
        self.levels = QSpinBox(minimum=1, maximum=MAX_DEPTH, value=3)
        self.levels.setToolTip(self.tr("Dewey digits (800, 820, 823) or LC levels (Q, QA, QA76)"))
        self.levels.valueChanged.connect(lambda depth: self.changed.emit("depth", depth))
        self.keep_marks = QCheckBox(self.tr("&Keep Fiction, Easy and Biography"))
        self.keep_marks.setToolTip(self.tr("Learn [Fic], [E] and B as classes of their own"))
        self.keep_marks.toggled.connect(lambda keep: self.changed.emit("keep_marks", keep))
        self.subjects = self._combo("subjects")
        self.sheet = self._combo("sheet")
        self.encoding = self._combo("encoding")

        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for caption, control in (
            (self.tr("S&heet:"), self.sheet),
            (self.tr("&Text:"), self.text_fields),
            (self.tr("C&lass:"), self.label),
            (self.tr("&Scheme:"), self.scheme),
            (self.tr("&Depth:"), self.levels),
            (self.tr("S&ubjects:"), self.subjects),
            (self.tr("&Encoding:"), self.encoding),
        ):
            control.setAccessibleName(caption.replace("&", "").rstrip(":"))
            self._form.addRow(caption, control)
        self._form.insertRow(5, self.keep_marks)
        self._show_rows(numbered=False, sheets=False, encoding=True)

    def show_preview(self, preview: Preview) -> None:
        layout = preview.layout
        with QSignalBlocker(self):
            if preview.fields:
                self._list_fields(preview)
            _fill(self.sheet, [(name, name) for name in preview.sheets], layout.sheet)
            _fill(self.encoding, self._encodings("MARC" in preview.format), layout.encoding)
            self.scheme.setCurrentIndex(max(self.scheme.findData(layout.scheme), 0))
            self.levels.setValue(layout.depth)
            self.keep_marks.setChecked(layout.keep_marks)
        self._show_rows(layout.rules.is_numbered, len(preview.sheets) > 1, not preview.sheets)

    def _combo(self, attribute: str) -> QComboBox:
        combo = QComboBox()
        combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        combo.setMinimumContentsLength(18)
        combo.currentIndexChanged.connect(lambda: self.changed.emit(attribute, combo.currentData()))
        return combo

    def _show_rows(self, numbered: bool, sheets: bool, encoding: bool) -> None:
        self._form.setRowVisible(self.sheet, sheets)
        self._form.setRowVisible(self.label, self._as_examples)
        self._form.setRowVisible(self.scheme, self._as_examples)
        self._form.setRowVisible(self.levels, self._as_examples and numbered)
        self._form.setRowVisible(self.keep_marks, self._as_examples and numbered)
        self._form.setRowVisible(self.subjects, self._as_examples)
        self._form.setRowVisible(self.encoding, encoding)

    def _list_fields(self, preview: Preview) -> None:
        layout = preview.layout
        meanings = dict(preview.fields)
        # A layout may name subfields, such as 245ab, which are not among the fields on offer.
        names = dict.fromkeys([*meanings, *layout.text, *filter(None, [layout.label])])
        listed = [(f"{name}  {meanings.get(name, '')}".strip(), name) for name in names]
        _fill(self.label, [(self.tr("Choose…"), None), *listed], layout.label)
        listed = [pair for pair in listed if pair[1] not in preview.never_text]
        found = self.tr("{} ({:,} records)").format(preview.subjects, preview.headed)
        usual = found if preview.subjects and layout.subjects is None else self.tr("Automatic")
        _fill(self.subjects, [(usual, None), (self.tr("None"), ""), *listed], layout.subjects)
        if listed != self._listed:
            self._listed = listed
            self.text_fields.clear()
            # What is read comes first, and MARC's codes and numbers (0XX) come last.
            for caption, name in sorted(
                listed,
                key=lambda pair: (
                    pair[1] not in layout.text,
                    pair[1].startswith("0"),
                    pair[0] == pair[1],
                ),
            ):
                item = QListWidgetItem(caption, self.text_fields)
                item.setData(_NAME, name)
                item.setToolTip(plain_tooltip(caption))
        for item in self._items():
            read = item.data(_NAME) in layout.text
            item.setCheckState(Qt.CheckState.Checked if read else Qt.CheckState.Unchecked)

    def _items(self) -> list[QListWidgetItem]:
        return [self.text_fields.item(row) for row in range(self.text_fields.count())]

    def _text_changed(self) -> None:
        ticked = (item for item in self._items() if item.checkState() == Qt.CheckState.Checked)
        self.changed.emit("text", tuple(item.data(_NAME) for item in ticked))

    def _encodings(self, marc: bool) -> list[tuple[str, str | None]]:
        own = [("MARC-8", "marc-8"), ("ISO 5426", "iso-5426")] if marc else [("UTF-16", "utf-16")]
        return [
            (self.tr("Automatic"), None),
            ("UTF-8", "utf-8"),
            *own,
            (self.tr("Western (Windows-1252)"), "cp1252"),
            (self.tr("Western (Mac)"), "mac-roman"),
            (self.tr("Western (DOS)"), "cp850"),
            (self.tr("Central European (Windows-1250)"), "cp1250"),
            (self.tr("Cyrillic (Windows-1251)"), "cp1251"),
            (self.tr("Greek (Windows-1253)"), "cp1253"),
            (self.tr("Turkish (Windows-1254)"), "cp1254"),
            (self.tr("Hebrew (Windows-1255)"), "cp1255"),
            (self.tr("Arabic (Windows-1256)"), "cp1256"),
            (self.tr("Baltic (Windows-1257)"), "cp1257"),
            (self.tr("Thai (Windows-874)"), "cp874"),
            (self.tr("Chinese (GB 18030)"), "gb18030"),
            (self.tr("Chinese (Big5)"), "cp950"),
            (self.tr("Japanese (Shift JIS)"), "cp932"),
            (self.tr("Korean (EUC-KR)"), "cp949"),
        ]


def _fill(combo: QComboBox, choices: Sequence[tuple[str, str | None]], current: str | None) -> None:
    combo.clear()
    for caption, value in choices:
        combo.addItem(caption, value)
    if current is not None and combo.findData(current) < 0:
        combo.addItem(current, current)
    combo.setCurrentIndex(0 if current is None else combo.findData(current))
