"""A whole call number for a book of a known class."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from shelver_engine.vocabulary.call_numbers.book import Book, filing_form
from shelver_engine.vocabulary.call_numbers.class_numbers import Voter, cut_number, elected
from shelver_engine.vocabulary.call_numbers.cutters import fitted_cutter
from shelver_engine.vocabulary.call_numbers.habits import Habits, decimals_of
from shelver_engine.vocabulary.call_numbers.marking import Sense, Step, cutters_for, voted_steps
from shelver_engine.vocabulary.call_numbers.parts import CallNumber
from shelver_engine.vocabulary.call_numbers.patterns import NUMBERS, Pattern
from shelver_engine.vocabulary.call_numbers.shelf import Shelf

# In Dewey and UDC: a person's life, as against the collections in 920 itself.
_ONE_LIFE = re.compile(r"92[1-9](?!\.[1-9])|92[1-8]\.\d+|\d{3}\.\d*092")
_PREFIX_VOTERS = 5
_USUAL_PREFIX_VOTES = 1.5  # So one reference book nearby does not make this one a reference book.
_LEAST_FOR_DECIMALS = 3


def is_about_a_life(call: CallNumber) -> bool:
    return call.kind == "Biography" if call.kind else bool(_ONE_LIFE.fullmatch(call.number))


@dataclass(frozen=True)
class Proposer:
    shelf: Shelf
    habits: Habits

    def shortened(self, number: str, voters: Sequence[Voter]) -> str:
        """To the pattern's decimals or, unless a person chose those, to what its class has."""
        pattern = self.habits.patterns[NUMBERS]
        decimals = pattern.length("number")
        if not pattern.is_chosen:
            used = [decimals_of(voter.holding.call) for voter in voters]
            decimals = max(used if len(used) >= _LEAST_FOR_DECIMALS else [*used, decimals])
        return cut_number(number, decimals, self.shelf.scheme)

    def completed(self, start: CallNumber, book: Book, voters: Sequence[Voter]) -> str:
        """`start` has the class number, and any prefix or Cutters that are settled.

        `voters` are the library's own books in the class, the most similar first.
        """
        kind = start.kind or NUMBERS
        pattern = self.habits.patterns[kind]
        is_life = is_about_a_life(start) and bool(book.person)
        prefix = start.prefix or self._prefix(kind, book, voters)
        cutters = start.cutters
        if pattern.has("cutter"):
            cutters = self._cutters(start, book, voters, pattern, is_life)
        number = start.number
        if cutters and not pattern.has("cutter"):
            number += f".{cutters[0]}"
        values = {
            "prefix": prefix,
            "number": number,
            "name": book.person if is_life else book.author or book.title.replace(",", ""),
            "title": book.title,
            "cutter": " ".join(cutters),
            "year": book.year,
        }
        whole = pattern.filled(values)
        is_placed = pattern.has("prefix") or whole.startswith(start.prefix)
        return whole if is_placed else start.prefix + whole

    def _prefix(self, kind: str, book: Book, voters: Sequence[Voter]) -> str:
        usual = self.habits.prefixes.get((kind, book.is_juvenile))
        if usual is None:
            usual = self.habits.prefixes.get((NUMBERS, book.is_juvenile), "")
        alike = [one.holding for one in voters if one.holding.book.is_juvenile == book.is_juvenile]
        votes = [(holding.call.prefix, 1.0) for holding in alike[:_PREFIX_VOTERS]]
        return elected([(usual, _USUAL_PREFIX_VOTES), *votes])[0]

    def _cutters(
        self,
        start: CallNumber,
        book: Book,
        voters: Sequence[Voter],
        pattern: Pattern,
        is_life: bool,
    ) -> list[str]:
        given, scheme = start.cutters, self.shelf.scheme
        steps: Sequence[Step]
        if scheme.is_decimal or start.kind:
            steps = [Sense.PERSON if is_life else Sense.MAIN_ENTRY]
        elif not given:
            steps = voted_steps(book, voters)
        elif start.tokens == given[:1] and not _is_of(given[0], book):
            steps = [given[0], Sense.MAIN_ENTRY]
        else:
            return self._made_unique(start.number, given, book)
        digits = max(pattern.length("cutter", 2), 1)
        number = start.number
        if start.kind:  # The pattern has the library's own word for it.
            number = pattern.text.removeprefix("{prefix}").partition(" ")[0]
        return cutters_for(book, steps, number, self.shelf, digits, pattern.has("title"))

    def _made_unique(self, number: str, cutters: list[str], book: Book) -> list[str]:
        """Another library's Cutters are kept, unless another work has them here."""
        *earlier, last = cutters
        others = self.shelf.with_cutter(number, earlier, last[0])
        if not any(one.call.cutters == cutters and one.book.work != book.work for one in others):
            return cutters
        entries = [(_filed(one.book), one.call.cutters[len(earlier)]) for one in others]
        twins = [pair for pair in entries if pair[1] == last]
        return [*earlier, fitted_cutter(last, _filed(book), twins, {one for _, one in entries})]


def _filed(book: Book) -> tuple[str, str]:
    return filing_form(book.main_entry), filing_form(book.title)


def _is_of(cutter: str, book: Book) -> bool:
    """If not, it is one of the scheme's own, which narrows the topic."""
    return cutter[0] in (filing_form(words)[:1] for words in (book.main_entry, book.title))
