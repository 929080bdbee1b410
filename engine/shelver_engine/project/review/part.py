"""Looking over the list, and at one item."""

from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.items.pile import Pile
from shelver_engine.project.learning.classifier import Classifier
from shelver_engine.project.learning.suggestions import Suggestions
from shelver_engine.project.part import Part
from shelver_engine.project.review import inspecting
from shelver_engine.project.review.inspection import Inspection
from shelver_engine.project.review.review import Review, View, arrange


class Reviewing(Part):
    def arrange(
        self,
        pile: Pile,
        suggestions: Suggestions | None,
        view: View | None = None,
        progress: Progress = SILENT,
    ) -> Review:
        """`suggestions` may be for an earlier list; items that it lacks are waiting."""
        return arrange(self._store, pile, suggestions, view or View(), progress)

    def inspect_item(self, review: Review, item_id: int, label: str | None = None) -> Inspection:
        """`label` is the class whose words to show; by default the suggested one."""
        return inspecting.inspect_item(self._store, review, item_id, label)

    def inspect_typed(
        self, classifier: Classifier, typed: str, label: str | None, progress: Progress = SILENT
    ) -> Inspection:
        """Nothing of it is written to the project."""
        return inspecting.inspect_typed(self._store, classifier, typed, label, progress)

    def inspect_example(self, example_id: int) -> Inspection | None:
        return inspecting.inspect_example(self._store, example_id)
