"""What a class is about: the user's own caption, or else the description of its topic."""

from collections.abc import Callable
from dataclasses import dataclass

from shelver_engine.vocabulary.schemes.contract import WHOLE, Scheme


@dataclass(frozen=True)
class Descriptions:
    scheme: Scheme
    depth: int
    caption: Callable[[str], str]  # The user's, or empty.

    def of_node(self, label: str) -> str:
        """Empty where nothing is said of just this node of the tree."""
        return self.caption(label) or self._of(self.scheme.as_range(label, self.depth))

    def of_class(self, label: str) -> str:
        """A number of which nothing is said goes by the narrowest range around it."""
        around = map(self._of, reversed(self.scheme.ranges(label, WHOLE)))
        return self.of_node(label) or next(filter(None, around), "")

    def _of(self, node: str) -> str:
        topic = self.scheme.topic_of(node)
        if topic is None:
            return self.caption(node)
        return self.caption(node) or self.caption(topic.notation) or topic.description
