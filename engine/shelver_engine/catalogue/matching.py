"""Finding a catalogue's records again in a later state of its file."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import product

from shelver_engine.catalogue.records import Record
from shelver_engine.progress import Progress

_AUTHOR = re.compile(r"1[01][01]\b|.*(author|autor|auteur|creator)", re.IGNORECASE)
_MOST_COMPARED = 2_500  # Pairs among the records of one title. More are left unmatched.


def successors(
    before: Sequence[Record], now: Sequence[Record], progress: Progress
) -> dict[int, Record]:
    """What each old row has become, where that is clear. The records must have their fields."""
    keys: tuple[Callable[[Record], Hashable], ...] = (
        lambda record: (record.fields, record.problem),
        lambda record: _control_number(record) and (_control_number(record), record.text),
        lambda record: record.text,
        _control_number,
    )
    found: dict[int, Record] = {}
    for key in keys:
        taken = {record.row for record in found.values()}
        groups: defaultdict[Hashable, tuple[list[Record], list[Record]]]
        groups = defaultdict(lambda: ([], []))
        for side, (records, settled) in enumerate(((before, found), (now, taken))):
            for record in records:
                progress.check()
                if record.row not in settled and (own := key(record)):
                    groups[own][side].append(record)
        for old, new in groups.values():
            progress.check()
            pairs = zip(old, new, strict=False) if key is keys[0] else _likeliest(old, new)
            found.update((one.row, other) for one, other in pairs)
    return found


def _likeliest(old: list[Record], new: list[Record]) -> Iterator[tuple[Record, Record]]:
    """Many books are called "Poems", so those that share the most fields go together."""
    if len(old) * len(new) > _MOST_COMPARED:
        return
    pairs = [pair for pair in product(old, new) if _may_be_one(*pair)]
    pairs.sort(key=lambda pair: -len(set(pair[0].fields) & set(pair[1].fields)))
    used_old, used_new = set(), set()
    for one, other in pairs:
        if one.row not in used_old and other.row not in used_new:
            used_old.add(one.row)
            used_new.add(other.row)
            yield one, other


def _may_be_one(one: Record, other: Record) -> bool:
    """Some systems number each export afresh, so a control number alone is not enough."""
    if not _share_words(one.text, other.text):
        return False
    if _control_number(one) and _control_number(one) == _control_number(other):
        return True
    return _share_words(_authors(one), _authors(other))


def _share_words(one: str, other: str) -> bool:
    words, others = (set(re.findall(r"\w+", text.casefold())) for text in (one, other))
    return 3 * len(words & others) >= 2 * min(len(words), len(others))


def _control_number(record: Record) -> str:
    return next((value for name, value in record.fields if name[:3] == "001"), "")


def _authors(record: Record) -> str:
    return " ".join(value for name, value in record.fields if _AUTHOR.match(name))
