"""Finding a class by a few typed letters, or taking a typed class number."""

from dataclasses import dataclass
from operator import itemgetter

from shelver_engine.project.overview import Overview
from shelver_engine.vocabulary.labels import label_key, tidy_label
from shelver_engine.vocabulary.schemes import SCHEME_NAMES, at_depth, mark_of, single_number

_MOST = 200
_NO_MATCH = 9


@dataclass(frozen=True)
class Choice:
    label: str
    call_number: str = ""  # In full, where more than the class was typed.
    caption: str = ""
    is_new: bool = False  # The project has no such class yet.
    is_doubtful: bool = False  # More likely a slip than a class, so Enter alone must not take it.


def find_classes(overview: Overview, typed: str) -> list[Choice]:
    """What the person may mean, likeliest first. The text itself is always among them."""
    tree, key = overview.tree, label_key(typed)

    def closeness(label: str) -> int:
        whole, own = label_key(label), label_key(tree.nodes[label].name)
        caption = label_key(overview.book.description(label))
        tests = (
            key in (whole, own),
            whole.startswith(key) or own.startswith(key),
            key in whole,
            all(word in f"{whole} {caption}" for word in key.split()),
        )
        return tests.index(True) if any(tests) else _NO_MATCH

    ranked = sorted(((closeness(label), label) for label in tree.classes), key=itemgetter(0))
    choices = [_choice(overview, label) for rank, label in ranked[:_MOST] if rank != _NO_MATCH]
    if key:
        literal = typed_choice(overview, typed)
        if literal.call_number:
            choices.insert(0, literal)
        elif literal not in choices:
            choices.append(literal)
    return choices


def typed_choice(overview: Overview, typed: str) -> Choice:
    """A class number is cut to the project's depth, and kept in full. All else is a name."""
    typed, layout = tidy_label(typed), overview.layout
    name = overview.book.present(typed)
    if name in overview.classes or not layout or layout.scheme not in SCHEME_NAMES:
        return _choice(overview, name)
    number = single_number(typed, layout.scheme)
    if not number.endswith("-") and (label := at_depth(number, layout.scheme, layout.depth)):
        return _choice(overview, overview.book.present(label), number)
    return _choice(overview, overview.book.present(mark_of(typed) or name))


def _choice(overview: Overview, label: str, call_number: str = "") -> Choice:
    if label in overview.book.excluded:
        return Choice(label, call_number, "excluded: not learnt or suggested", is_new=False)
    is_new = label not in overview.classes
    scheme = SCHEME_NAMES.get((overview.layout and overview.layout.scheme) or "")
    if scheme and is_new and not call_number and not mark_of(label):
        return Choice(label, "", f"no {scheme} number", is_new, is_doubtful=True)
    return Choice(label, call_number, overview.book.description(label), is_new)
