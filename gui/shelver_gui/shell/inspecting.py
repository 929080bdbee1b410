"""Keeps the Inspector on what the user is looking at, and acts on what is taken in it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from shelver_engine.inspection import Inspection
from shelver_engine.progress import Progress
from shelver_engine.project.finding import typed_decision
from shelver_engine.project.inspecting import inspect_example, inspect_item, inspect_typed
from shelver_gui.inspector.panel import Inspector
from shelver_gui.session.flow import Flow
from shelver_gui.shell.sidebar import Page

if TYPE_CHECKING:
    from shelver_gui.shell.workspace import Workspace

_LANE = "inspect"


class InspectorFlow(Flow):
    def __init__(self, workspace: "Workspace") -> None:
        super().__init__(workspace)
        self.inspector = Inspector(self.session.bridge)
        self._page = workspace.classify_page
        self._suspect: int | None = None  # The example selected on the Quality page.
        self._subject: object = None
        self._label: str | None = None
        self._typed_last = False
        self._shown_item: int | None = None
        self.inspector.class_viewed.connect(self._view_class)
        self.inspector.class_taken.connect(self._take)
        self.inspector.number_taken.connect(self._take)
        self.inspector.example_opened.connect(self._open_example)
        self._page.typing.textChanged.connect(lambda: self._look_at(typed=True))
        self._page.table.pressed.connect(lambda: self._look_at(typed=False))
        self._page.table.picked.connect(self.follow)
        workspace.examples_page.table.picked.connect(self.follow)
        workspace.quality_page.example_selected.connect(self._show_suspect)
        self.session.reviewed.connect(self.follow)

    def follow(self) -> None:
        page, project = self.window.page, self.project
        review, classifier = self.session.review, self.session.trainer.classifier
        example = {
            Page.EXAMPLES: self.workspace.examples_page.table.current_id,
            Page.QUALITY: self._suspect,
        }.get(page)
        item, typed = self._page.table.current_id, self._typed()
        subject = (page, example) if page is not Page.CLASSIFY else typed or item
        if subject != self._subject:
            self._subject, self._label = subject, None
        label = self._label
        if example:
            self._show(lambda _: inspect_example(project, example))
        elif page is not Page.CLASSIFY:
            self._show_empty(self.tr("Select an example to see its text."))
        elif typed and classifier:
            self._show(lambda it: inspect_typed(project, classifier, typed, label, it))
        elif item in review.pile.rows and item:
            self._show(lambda _: inspect_item(project, review, item, label), item)
        else:
            self._show_empty(self.tr("Select an item, or type a title, to see its scores and why."))

    def _typed(self) -> str:
        """The title being typed, unless the user has since turned to the list."""
        turned_away = self._page.table.hasFocus() or not self._typed_last
        return "" if turned_away else self._page.typing.text().strip()

    def _look_at(self, *, typed: bool) -> None:
        self._typed_last = typed
        self.follow()

    def _show(self, work: Callable[[Progress], Inspection | None], item: int | None = None) -> None:
        def done(inspection: Inspection | None) -> None:
            self._shown_item = item
            if inspection is None:
                self.inspector.show_empty(self.tr("This example is no longer in the project."))
            elif inspection != self.inspector.inspection:
                self.inspector.show_item(inspection)

        self.session.bridge.run("", _LANE, work, done, latest_only=True)

    def _show_empty(self, text: str) -> None:
        self.session.bridge.drop(_LANE)
        self.inspector.show_empty(text)

    def _show_suspect(self, example_id: int) -> None:
        self._suspect = example_id
        self.follow()

    def _view_class(self, label: str) -> None:
        self._label = label
        self.follow()

    def _take(self, class_or_number: str) -> None:
        decision = typed_decision(self.session.overview, class_or_number)
        if self._shown_item:
            self._page.deciding.give([self._shown_item], decision)
            self._page.table.setFocus()
        elif self.inspector.inspection:
            self.workspace.items.add_lines(self.inspector.inspection.text, decision)
            self._page.typing.clear()

    def _open_example(self, example_id: int) -> None:
        self.window.show_page(Page.EXAMPLES)
        self.workspace.examples_page.show_example(example_id)
