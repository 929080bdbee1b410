"""Finding a class by a few typed letters, or taking a typed class number."""

from dataclasses import dataclass

from shelver_engine.catalogue.schemes import class_of
from shelver_engine.labels import label_key, tidy_label
from shelver_engine.project.overview import Overview
from shelver_engine.project.pile import Decision

_MOST = 200


@dataclass(frozen=True)
class Choice:
    decision: Decision
    caption: str
    is_new: bool  # The project has no such class yet.


def find_classes(overview: Overview, typed: str) -> list[Choice]:
    """What the person may mean, likeliest first. The text itself is always among them."""
    book, key = overview.book, label_key(typed)

    def closeness(name: str) -> int:
        own = label_key(name)
        tests = (
            own == key,
            own.startswith(key),
            key in own,
            key in label_key(book.description(name)),
        )
        return tests.index(True) if any(tests) else len(tests)

    ranked = sorted(
        ((closeness(name), name) for name in overview.classes), key=lambda pair: pair[0]
    )
    decisions = [Decision(name, by_person=True) for rank, name in ranked[:_MOST] if rank < 4]
    if key:
        literal = typed_decision(overview, typed)
        if literal.call_number:
            decisions.insert(0, literal)
        elif literal not in decisions:
            decisions.append(literal)
    return [
        Choice(decision, book.description(decision.label), decision.label not in overview.classes)
        for decision in decisions
    ]


def typed_decision(overview: Overview, typed: str) -> Decision:
    """A class number is cut to the project's depth, and kept in full. All else is a name."""
    typed, layout = tidy_label(typed), overview.layout
    name = overview.book.present(typed)
    numbered = layout and layout.scheme in ("dewey", "lcc") and name not in overview.classes
    if layout and numbered and (label := class_of(typed, layout.scheme, layout.depth)):
        return Decision(overview.book.present(label), by_person=True, call_number=typed)
    return Decision(name, by_person=True)
