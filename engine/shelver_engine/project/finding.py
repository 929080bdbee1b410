"""Finding a class by a few typed letters, or taking a typed class number."""

from dataclasses import dataclass

from shelver_engine.project.overview import Overview
from shelver_engine.project.pile import Decision
from shelver_engine.vocabulary.labels import label_key, tidy_label
from shelver_engine.vocabulary.schemes import SCHEME_NAMES, at_depth, mark_of, single_number

_MOST = 200


@dataclass(frozen=True)
class Choice:
    decision: Decision
    caption: str
    is_new: bool  # The project has no such class yet.
    is_doubtful: bool = False  # More likely a slip than a class, so Enter alone must not take it.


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
    return [_choice(overview, decision) for decision in decisions]


def _choice(overview: Overview, decision: Decision) -> Choice:
    if decision.label in overview.book.excluded:
        return Choice(decision, "excluded: not learnt or suggested", is_new=False)
    is_new = decision.label not in overview.classes
    scheme = SCHEME_NAMES.get((overview.layout and overview.layout.scheme) or "")
    caption = overview.book.description(decision.label)
    if scheme and is_new and not decision.call_number and not mark_of(decision.label):
        return Choice(decision, f"no {scheme} number", is_new, is_doubtful=True)
    return Choice(decision, caption, is_new)


def typed_decision(overview: Overview, typed: str) -> Decision:
    """A class number is cut to the project's depth, and kept in full. All else is a name."""
    typed, layout = tidy_label(typed), overview.layout
    name = overview.book.present(typed)
    if name in overview.classes or not layout or layout.scheme not in SCHEME_NAMES:
        return Decision(name, by_person=True)
    number = single_number(typed, layout.scheme)
    if not number.endswith("-") and (label := at_depth(number, layout.scheme, layout.depth)):
        return Decision(overview.book.present(label), by_person=True, call_number=number)
    return Decision(overview.book.present(mark_of(typed) or name), by_person=True)
