"""Which rule decides a document."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from shelver_engine.digests import text_digest
from shelver_engine.documents.senders import sender_lines
from shelver_engine.progress import Progress
from shelver_engine.store.items import Item
from shelver_engine.store.rules import Rule
from shelver_engine.store.store import Store

_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")  # Scans lose them, and so do typists.
_APOSTROPHES = re.compile("[’‘`´]")
_GAP = r"[\s_\u2010-\u2015-]"
# Of the scripts up to Arabic. Most later ones have no spaces, so a word may begin anywhere.
_LETTER = r"[^\W\d_\u0900-\U0010ffff]"
_SAME_TYPE = {"jpeg": "jpg", "tiff": "tif", "htm": "html", "heif": "heic"}


@dataclass(frozen=True)
class Document:
    """As the conditions see it. Only what one of them asks for is worked out."""

    name: str
    text: str

    @cached_property
    def _folded_text(self) -> str:
        return _folded(self.text)

    @cached_property
    def _folded_sender(self) -> str:
        return _folded("\n".join(sender_lines(self.text, self.name)))

    def meets(self, rule: Rule) -> bool:
        types = _types(rule.types)
        return (
            (not types or _type(self.name.rpartition(".")[2]) in types)
            and (not rule.name or _holds(_folded(self.name), rule.name))
            and (not rule.sender or _holds(self._folded_sender, rule.sender))
            and (not rule.text or _holds(self._folded_text, rule.text))
        )


def has_condition(rule: Rule) -> bool:
    return bool(_types(rule.types) or any(map(_pieces, (rule.text, rule.sender, rule.name))))


def deciding_rules(store: Store, items: Sequence[Item], progress: Progress) -> dict[int, Rule]:
    """By position. The class that a person gave to the very same text outranks a rule's."""
    with store.reading():
        book = store.classes.book()
        rules = [rule for rule in store.rules.load(book.names) if rule.label not in book.excluded]
        decided = store.examples.decided_texts() if rules else {}
    found = {}
    for row, item in enumerate(items if rules else ()):
        progress.check()
        if item.path and item.row is None:
            rule = next(filter(Document(item.title, item.text).meets, rules), None)
            if rule and (rule.leaves_alone or text_digest(item.text) not in decided):
                found[row] = rule
    return found


def _folded(text: str) -> str:
    plain = _APOSTROPHES.sub("'", text)
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", plain)).casefold()


def _holds(folded: str, phrase: str) -> bool:
    at = 0
    for piece in _pieces(phrase):
        if not (found := piece.search(folded, at)):
            return False
        at = found.end()
    return True


@lru_cache(maxsize=10_000)
def _pieces(phrase: str) -> tuple[re.Pattern[str], ...]:
    """What stands between the stars. Without a star there, it begins and ends as a word does."""
    parts, pieces = _folded(phrase).strip().split("*"), []
    for at, part in enumerate(parts):
        if words := [word for word in re.split(_GAP, part) if word]:
            first, *others = map(re.escape, words)
            # Looking behind only once the word is found keeps the search fast.
            if at == 0 and (kind := _kind(words[0][0])):
                first += f"(?<!{kind}{first})"
            kind = _kind(words[-1][-1]) if at == len(parts) - 1 else ""
            pieces.append(re.compile(f"{_GAP}*".join([first, *others]) + (kind and f"(?!{kind})")))
    return tuple(pieces)


def _kind(character: str) -> str:
    """So "scan" is found in "scan0042", but "ING" not in "banking"."""
    return next((kind for kind in (_LETTER, r"\d") if re.match(kind, character)), "")


@lru_cache(maxsize=10_000)
def _types(written: str) -> frozenset[str]:
    return frozenset(_type(each.rpartition(".")[2]) for each in re.findall(r"[\w.]*\w", written))


def _type(extension: str) -> str:
    return _SAME_TYPE.get(extension.lower(), extension.lower())
