"""One rule, with the documents that it would match."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPushButton,
    QRadioButton,
    QWidget,
)

from shelver_engine import NONE_OF_THESE, Choice, Match, Rule, has_condition
from shelver_gui.dialogs.class_picker import ClassPicker
from shelver_gui.rules.matches import Matches
from shelver_gui.session.session import Session
from shelver_gui.widgets.labels import muted_label, section_title
from shelver_gui.widgets.layout import column_of, row_of
from shelver_gui.widgets.plain import plain_caption
from shelver_gui.widgets.questions import ok_and_cancel

_LANE = "rule"


class RuleDialog(QDialog):
    chosen = Signal(object)

    def __init__(self, session: Session, earlier: Sequence[Rule], parent: QWidget) -> None:
        """`earlier` are the rules that are tried before it."""
        super().__init__(parent)
        self.setWindowTitle(self.tr("Rule"))
        self.resize(780, 600)
        self._session, self._earlier = session, earlier
        self._label = ""
        self.ticks: dict[str, QCheckBox] = {}  # Both by their names in `Rule`.
        self.fields: dict[str, QLineEdit] = {}
        self.to_class = QRadioButton(self.tr("Give it the &class"))
        self.to_class.setChecked(True)
        self.leave_alone = QRadioButton(self.tr("&Leave it alone"))
        self.class_button = QPushButton(self.tr("Choose…"), autoDefault=False)
        self.matches = Matches(session.bridge)
        buttons = ok_and_cancel(self)
        self.ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        column_of(
            section_title(self.tr("If all that is ticked holds for a document")),
            self._conditions(),
            muted_label(self.tr("Whole words, in any letter case. A * stands for anything.")),
            row_of(self.to_class, self.class_button, 16, self.leave_alone, None),
            8,
            self.matches,
            buttons,
            on=self,
            grow=self.matches,
        )
        self.class_button.clicked.connect(self._pick)
        self.leave_alone.toggled.connect(self._try)
        self.accepted.connect(lambda: self.chosen.emit(self.rule))
        self.fields["sender"].setFocus()
        self._try()

    @property
    def rule(self) -> Rule:
        ticked = (name for name, tick in self.ticks.items() if tick.isChecked())
        conditions = {name: self.fields[name].text().strip() for name in ticked}
        return Rule(NONE_OF_THESE if self.leave_alone.isChecked() else self._label, **conditions)

    def show_rule(self, rule: Rule) -> None:
        for name, field in self.fields.items():
            field.setText(getattr(rule, name))
            field.setCursorPosition(0)
            self.ticks[name].setChecked(bool(field.text()))
        self._take(Choice(rule.label))

    def offer(self, rule: Rule, has_class: bool) -> None:
        """Of its conditions only one is ticked: the sender, or the type of a file with no text."""
        self.show_rule(rule)
        self.to_class.setChecked(not (has_class and rule.leaves_alone))
        for name, tick in self.ticks.items():
            tick.setChecked(name == ("sender" if rule.sender else "types"))

    def done(self, result: int) -> None:
        self._session.bridge.drop(_LANE)
        self.matches.page.show_document(None)
        super().done(result)

    def _conditions(self) -> QFormLayout:
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, caption, hint in (
            ("sender", self.tr("The &sender is"), self.tr("In a letterhead, or a mail’s From")),
            ("text", self.tr("The &text contains"), self.tr("Such as an account number")),
            ("name", self.tr("The file’s &name contains"), self.tr("Such as draft")),
            ("types", self.tr("The t&ype is"), self.tr("Such as jpg, png")),
        ):
            tick = self.ticks[name] = QCheckBox(caption)
            field = self.fields[name] = QLineEdit(placeholderText=hint, maxLength=500)
            field.setAccessibleName(caption.replace("&", ""))
            field.textEdited.connect(partial(self._typed, tick))
            tick.toggled.connect(self._try)
            form.addRow(tick, field)
        return form

    def _typed(self, tick: QCheckBox, text: str) -> None:
        tick.setChecked(bool(text.strip()))
        self._try()

    def _pick(self) -> None:
        ClassPicker(self, self._session.overview, "", self._take)

    def _take(self, choice: Choice) -> None:
        if choice.label == NONE_OF_THESE:
            self.leave_alone.setChecked(True)
        else:
            self._label = choice.label
            self.class_button.setText(plain_caption(choice.label))
            self.to_class.setChecked(True)
        self._try()

    def _try(self) -> None:
        rule, session = self.rule, self._session
        pile, earlier = session.snapshot.pile, self._earlier
        self.ok.setEnabled(bool(rule.label) and has_condition(rule))

        def found(matches: list[Match]) -> None:
            self.matches.show_matches(rule, matches)

        session.bridge.run(
            "",
            _LANE,
            lambda progress: session.project.rules.matches(rule, pile, earlier, progress),
            found,
            latest_only=True,
        )
