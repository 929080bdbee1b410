"""What is selected in the tree, and what can be done with it."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QWidget

from shelver_engine import MAX_DEPTH, CorpusCounts, CorpusKind, Selection, Standing
from shelver_engine.stored_paths import shown
from shelver_gui.examples.class_flow import ClassFlow
from shelver_gui.examples.source_flow import SourceFlow
from shelver_gui.session.session import Session
from shelver_gui.widgets.banner import Action
from shelver_gui.widgets.labels import ElidedLabel, muted_label
from shelver_gui.widgets.layout import FLUSH, column_of, row_of
from shelver_gui.widgets.painting import scaled_font
from shelver_gui.widgets.plain import plain_label

_DETAILS_SHOWN = 420


class ScopeBar(QWidget):
    def __init__(self, session: Session, sources: SourceFlow, classes: ClassFlow) -> None:
        super().__init__()
        self._session, self._sources, self._classes = session, sources, classes
        self._part: CorpusCounts | None = None
        self.title = ElidedLabel()
        self.title.setFont(scaled_font(self.font(), 1.05, bold=True))
        self.details = muted_label()
        self.menu = QMenu(self)
        self.manage = QPushButton()
        self.manage.setMenu(self.menu)
        self.levels = QComboBox()
        self.levels.setToolTip(
            self.tr("With All, each folder is a class but for those of years and months.")
        )
        self._depth_label = plain_label(self.tr("Folder &levels"), wrap=False)
        self._depth_label.setBuddy(self.levels)
        self.levels.activated.connect(self._set_depth)
        row = row_of(self.title, self._depth_label, self.levels, self.manage, grow=self.title)
        column_of(row, self.details, on=self, margins=FLUSH, spacing=2)

    def show_selection(self, selection: Selection, name: str) -> None:
        overview = self._session.overview
        parts = (part for part in overview.corpora if part.corpus.id == selection.corpus_id)
        part = self._part = None if selection.label else next(parts, None)
        actions: list[Action] = []
        if selection.label:
            details, actions = (
                self._class_details(selection.label),
                self._class_actions(selection.label),
            )
        elif part:
            details, actions = self._corpus_details(part), self._corpus_actions(part)
        elif selection.standing is Standing.UNCONFIRMED:
            details = self.tr(
                "Shelver filed these itself. It learns from them once you confirm them."
            )
        elif selection.standing is Standing.UNUSABLE:
            details = self.tr("These were found but cannot be learnt from. Each says why.")
        else:
            details = " ".join(overview.learning_notes)
        self.title.setText(name)
        self.details.setText(details[:_DETAILS_SHOWN] + "…" * (len(details) > _DETAILS_SHOWN))
        self.details.setVisible(bool(details))
        self.manage.setText(self.tr("This class") if selection.label else self.tr("This corpus"))
        self.manage.setVisible(bool(actions))
        self.menu.clear()
        for text, action in actions:
            self.menu.addAction(text, action)
        has_levels = part is not None and part.corpus.kind is CorpusKind.FOLDER
        self.levels.setVisible(has_levels)
        self._depth_label.setVisible(has_levels)
        if part and has_levels:
            depth = part.corpus.folder_layout.depth
            deepest = min(max(part.corpus.findings.deepest, depth or 0), MAX_DEPTH)
            self.levels.clear()
            self.levels.addItems([self.tr("All"), *map(str, range(deepest + 1))])
            self.levels.setCurrentIndex(0 if depth is None else depth + 1)

    def _set_depth(self, position: int) -> None:
        if self._part:
            corpus, depth = self._part.corpus, position - 1 if position else None
            self._sources.relay(corpus, replace(corpus.folder_layout, depth=depth))

    def _class_details(self, name: str) -> str:
        book = self._session.overview.book
        if name in book.excluded:
            return self.tr("Excluded: it is neither learnt nor suggested.")
        return book.description(name)

    def _class_actions(self, name: str) -> list[Action]:
        classes = self._classes
        overview = self._session.overview
        excluded = name in overview.book.excluded
        if not excluded and name not in overview.classes:  # It only holds other classes.
            describe: Action = (self.tr("&Describe…"), lambda: classes.describe(name))
            is_name = name in overview.book.parents.values()
            return [(self.tr("&Rename…"), lambda: classes.rename(name))] * is_name + [describe]
        actions: list[Action] = [
            (self.tr("&Rename…"), lambda: classes.rename(name)),
            (self.tr("&Describe…"), lambda: classes.describe(name)),
            (self.tr("&Merge into…"), lambda: classes.choose_merge(name)),
            (
                self.tr("&Include") if excluded else self.tr("&Exclude"),
                lambda: classes.exclude(name, not excluded),
            ),
        ]
        if not any(name in part.classes for part in overview.corpora):
            actions.append((self.tr("De&lete"), lambda: classes.delete(name)))
        return actions

    def _corpus_details(self, part: CorpusCounts) -> str:
        corpus = part.corpus
        if corpus.kind is CorpusKind.DECISIONS:
            return self.tr("The suggestions that you confirmed or corrected.")
        state = "" if corpus.enabled else self.tr("Switched off.")
        if part.missing:
            state = self.tr("It cannot be found there. Its examples still count.")
        if corpus.is_reference:
            state = (
                self.tr("Another library’s records, not on your shelf. {}").format(state).strip()
            )
        return "\n".join(filter(None, (shown(corpus.path), state, *corpus.findings.notes)))

    def _corpus_actions(self, part: CorpusCounts) -> list[Action]:
        sources, corpus = self._sources, part.corpus
        actions: list[Action] = []
        if corpus.kind is not CorpusKind.DECISIONS:
            actions.append((self.tr("&Rescan"), lambda: sources.rescan(corpus)))
            actions.append((self.tr("&Locate…"), lambda: sources.locate(corpus)))
        if corpus.kind is CorpusKind.CATALOGUE:
            actions.append((self.tr("&Columns and depth…"), lambda: sources.change_layout(corpus)))
        if corpus.findings.piles:
            layout = replace(corpus.folder_layout, inbox_is_class=True)
            actions.append(
                (self.tr("Take its &inbox as a class"), lambda: sources.relay(corpus, layout))
            )
        if part.standings[Standing.REMOVED]:
            actions.append(
                (self.tr("&Bring back removed examples"), lambda: sources.restore(corpus))
            )
        switch = self.tr("Switch o&ff") if corpus.enabled else self.tr("Switch o&n")
        actions.append((switch, lambda: sources.enable(corpus.id, not corpus.enabled)))
        actions.append((self.tr("Remove from the &project…"), lambda: sources.remove(corpus)))
        return actions
