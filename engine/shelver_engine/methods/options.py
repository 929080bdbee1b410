"""What a method can be told. Free of numpy, so that settings load without it."""

from dataclasses import dataclass
from typing import Literal

METHOD_TITLES = {"blend": "Blend", "symbolic": "Symbolic", "wf-icf": "WF-ICF"}
DEFAULT_SURE_RATE = 0.95


def sure_bar(sure_rate: float) -> float:
    """The least confidence that is sure. Items above it are wrong half as often as one at it."""
    return max(1 - 2 * (1 - sure_rate), 0.5)


@dataclass(frozen=True)
class Options:
    method: str = "blend"
    language: str = "english"
    # The paper's own form. WF-ICF: unstemmed and incremental. Symbolic: all five steps exactly.
    as_published: bool = False
    # Blend
    words_only: bool = False
    topics: bool = True  # Those built in for the project's scheme.
    # WF-ICF
    use_icf: bool = True
    stemming: bool = False
    incremental: bool = False
    # Symbolic, as published
    graph: Literal["neighbours", "class"] = "neighbours"
    neighbours: int = 7
    axes: int = 100
    alpha: float = 0.1

    @property
    def wants_encoder(self) -> bool:
        return self.method == "blend" and not self.words_only

    @property
    def uses_topics(self) -> bool:
        return self.method == "blend" and self.topics

    @property
    def learns_along_batch(self) -> bool:
        """Whether an item's scores depend on the items classified before it."""
        return self.method == "wf-icf" and (self.incremental or self.as_published)
