"""What a method hands over to be judged. Shapes: n items, K classes."""

from dataclasses import dataclass

from shelver_engine.analysis.terms import Counts
from shelver_engine.arrays import Flags, Floats, Integers
from shelver_engine.methods.profiles import ClassProfiles


@dataclass(frozen=True)
class Likeness:
    """To each class, in meaning. Each is an (n, K) array of cosines."""

    to_centre: Floats  # Once what all the examples share is taken away.
    to_nearest: Floats  # Its nearest example.
    to_name: Floats


@dataclass(frozen=True)
class Appraisal:
    values: Floats  # (n, K) the method's own scores; higher is better
    logits: Floats  # (n, K) the same, on a scale that suits a softmax
    has_evidence: Flags  # (n,)
    items: Counts
    profiles: ClassProfiles  # Of the examples that the scores come from.
    likeness: Likeness | None = None  # If an encoder understood the items.
    is_copy: Flags | bool = False  # (n,) whether an example has the very text
    is_complete: bool = False  # The classes cover every subject, so that nothing is a stranger.

    def of_rows(self, rows: Integers) -> "Appraisal":
        like = self.likeness
        like = like and Likeness(like.to_centre[rows], like.to_nearest[rows], like.to_name[rows])
        items = Counts(self.items.known[rows], self.items.unknown[rows], self.items.has_words[rows])
        return Appraisal(
            self.values[rows],
            self.logits[rows],
            self.has_evidence[rows],
            items,
            self.profiles,
            like,
        )
