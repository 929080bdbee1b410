"""Finding a class by a few typed letters, or taking a typed class number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from operator import itemgetter

from shelver_engine.catalogue.records import Layout
from shelver_engine.documents.dates.spellings import mentions_in
from shelver_engine.errors import ShelverError
from shelver_engine.project.learning.suggestions import Result
from shelver_engine.project.overview import Overview
from shelver_engine.vocabulary.call_numbers.parts import MAX_LENGTH, parse
from shelver_engine.vocabulary.labels import NONE_OF_THESE, label_key, tidy_label
from shelver_engine.vocabulary.schemes.marks import mark_of
from shelver_engine.vocabulary.topics import find_topics

_MOST = 200
_MOST_TOPICS = 20
_NO_MATCH = 9
_RANGE_ENDING = re.compile(r"(?<=[A-Z])\d.*|-+$")  # What 51- and QA75-76 have beyond 51 and QA.
_NOT_IN_NAMES = re.compile(r"[^\w&'’ -]|\w*\d\w*")
_NAME_WORDS, _NAME_LETTERS = 4, 40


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
        else:
            topical = _by_topic(overview, typed)
            choices += [*topical, literal] if literal.is_doubtful else [literal, *topical]
    return list(dict.fromkeys(choices))


def new_class_for(overview: Overview, result: Result) -> tuple[str, str]:
    """How the class of a stranger starts, where it is missing, and a name to complete that."""
    stranger = result.suggestion.stranger if result.suggestion else None
    under = (stranger.under if stranger else None) or ""
    if overview.layout and overview.layout.rules.is_numbered:
        return _RANGE_ENDING.sub("", under), ""
    # A letter's first line is mostly its sender's name.
    opening = result.item.text.strip().partition("\n")[0] if result.item.file else ""
    opening = opening[: next((one.start for one in mentions_in(opening[:200]) if one.start), 200)]
    name = " ".join(_NOT_IN_NAMES.sub(" ", opening).split()[:_NAME_WORDS])
    joint = "/" if result.item.file else " > "
    return under and under + joint, name[:_NAME_LETTERS]


def _by_topic(overview: Overview, typed: str) -> Iterator[Choice]:
    """The built-in topics that the words name. A range comes after the project's classes in it."""
    layout = overview.layout or Layout()
    for topic in find_topics(layout.rules.topics.values(), typed)[:_MOST_TOPICS]:
        number = topic.notation
        label = layout.rules.at_depth(number, layout.depth)
        if label is None:
            known = (one for one in overview.tree.branch(number) if one in overview.classes)
            yield from (_choice(overview, one) for one in islice(known, _MOST_TOPICS))
        choice = _choice(overview, overview.book.present(label or number))
        is_deeper = label not in (None, number) and layout.rules.is_classed(number)
        if is_deeper and choice.label not in overview.book.excluded:
            caption = overview.book.description(number) or topic.description
            choice = Choice(choice.label, number, caption, choice.is_new)
        yield choice


def typed_choice(overview: Overview, typed: str) -> Choice:
    """A class number is cut to the project's depth, and kept in full. All else is a name."""
    typed, layout = tidy_label(typed), overview.layout
    name = overview.book.present(typed)
    if (
        name in overview.classes
        or name == NONE_OF_THESE
        or not layout
        or not layout.rules.is_numbered
    ):
        return _choice(overview, name)
    number = layout.rules.single_number(typed)
    if not number.endswith("-") and (label := layout.rules.at_depth(number, layout.depth)):
        return _choice(overview, overview.book.present(label), number)
    has_author_mark = mark_of(typed) and parse(typed, layout.rules).rest
    name = overview.book.present(mark_of(typed) or name)
    return _choice(overview, name, typed if has_author_mark else "")


def numbered_choice(overview: Overview, typed: str, shown: str | None) -> Choice:
    """The class of a whole call number, which stays as typed. `shown` is the item's so far."""
    typed, scheme = tidy_label(typed), (overview.layout or Layout()).rules
    if len(typed) > MAX_LENGTH:
        raise ShelverError(f"A call number has at most {MAX_LENGTH} characters.")
    if mark_of(typed) or (scheme.split(typed) and not typed.endswith("-")):
        return replace(typed_choice(overview, typed), call_number=typed)
    for name in filter(None, (shown, *overview.classes)):  # A shelf that has a name for a number.
        if not scheme.class_of(name, 1) and f"{label_key(typed)} ".startswith(
            f"{label_key(name)} "
        ):
            return Choice(name, typed)
    raise ShelverError(f"“{typed[:40]}” holds no {scheme.title} number, and names no class.")


def _choice(overview: Overview, label: str, call_number: str = "") -> Choice:
    if label in overview.book.excluded:
        return Choice(label, call_number, "excluded: not learnt or suggested", is_new=False)
    if label == NONE_OF_THESE:
        return Choice(label, caption="it stays where it is")
    is_new = label not in overview.classes
    scheme = (overview.layout or Layout()).rules
    is_known = (
        call_number or mark_of(label) or ((topic := scheme.topic_of(label)) and topic.phrases)
    )
    if scheme.is_numbered and is_new and not is_known:
        return Choice(label, "", f"no {scheme.title} number", is_new, is_doubtful=True)
    return Choice(label, call_number, overview.descriptions.of_class(label), is_new)
