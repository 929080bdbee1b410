"""What the numbers of a scheme are about: model-written descriptions and phrases.

Each line of a file in the resources reads `NOTATION<TAB>description<TAB>phrase; phrase`.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

_ACCENTS = re.compile("[\u0300-\u036f]")
_BETWEEN_WORDS = re.compile(r"[^\w;+]+|(?=;)")


@dataclass(frozen=True)
class Topic:
    notation: str  # A number such as 598.9, or a range such as 59- or QA75-76.
    description: str
    phrases: tuple[str, ...]  # Without any, it only names a node and is never proposed.

    @cached_property
    def _searched(self) -> tuple[str, str]:
        return _spaced(self.description), _spaced(f"; {'; '.join(self.phrases)};")


@cache
def load_topics(name: str) -> Mapping[str, Topic]:
    """The topics in this folder of the resources, by notation."""
    topics = {}
    folder = files("shelver_resources") / "topics" / name
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        for line in file.read_text("utf-8").splitlines() if file.name.endswith(".txt") else ():
            notation, description, *phrases = line.split("\t")
            listed = tuple(phrases[0].split("; ")) if phrases else ()
            topics[notation] = Topic(notation, description, listed)
    return topics


def find_topics(topics: Iterable[Topic], typed: str) -> list[Topic]:
    """Those in which each typed word starts a word of the description or a phrase, best first."""
    whole = _spaced(typed.replace(";", " "))
    starts = [f" {word}" for word in whole.split()]
    found = []
    for topic in topics if starts else ():
        description, phrases = topic._searched
        if topic.phrases and all(start in description or start in phrases for start in starts):
            closeness = (
                whole == description,
                f";{whole};" in phrases,
                all(start in description for start in starts),
                phrases.count(whole),
                phrases.count(whole.rstrip()),
            )
            found.append((closeness, topic))
    return [topic for _, topic in sorted(found, key=lambda pair: pair[0], reverse=True)]


def _spaced(text: str) -> str:
    """Without case and accents, and with one space before and after each word."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return f" {' '.join(_BETWEEN_WORDS.split(bare)).strip()} ".replace("  ", " ")
