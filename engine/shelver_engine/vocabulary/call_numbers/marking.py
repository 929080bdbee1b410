"""Which Cutters a book gets. Its neighbours show what each one stands for.

Under most numbers that is the main entry. A biography has its subject first, and a work of
literature its author and then its title. The first of two may also narrow the topic.
"""

from collections.abc import Sequence
from enum import Enum, auto

from shelver_engine.vocabulary.call_numbers.book import Book, filing_form
from shelver_engine.vocabulary.call_numbers.class_numbers import Voter, elected
from shelver_engine.vocabulary.call_numbers.cutters import Entry, fitted_cutter, table_cutter
from shelver_engine.vocabulary.call_numbers.shelf import Holding, Shelf


class Sense(Enum):
    MAIN_ENTRY = auto()
    TITLE = auto()
    PERSON = auto()
    # Where the class number itself stands for the name's first letter.
    AUTHOR_FROM_SECOND_LETTER = auto()
    PERSON_FROM_SECOND_LETTER = auto()


Step = Sense | str  # A string is a Cutter of the scheme's own, such as P98 for Python.

_FIRST_OF_TWO = (
    Sense.PERSON,
    Sense.MAIN_ENTRY,
    Sense.AUTHOR_FROM_SECOND_LETTER,
    Sense.PERSON_FROM_SECOND_LETTER,
)
_LAST = (Sense.MAIN_ENTRY, Sense.PERSON, Sense.TITLE)
_ABOUT_AN_AUTHOR = "Z"  # LC puts criticism after an author's own works.
_TOPIC_WEIGHT = 3.0  # Only a close neighbour's topic is likely to be this book's too.


def voted_steps(book: Book, voters: Sequence[Voter]) -> tuple[Step, ...]:
    """As the similar books have them that are like this one in having an author and a subject."""
    votes: list[tuple[tuple[Step, ...], float]] = []
    alike = [voter for voter in voters if _has(voter.holding.book) == _has(book)]
    for holding, weight in alike:
        if steps := _steps_of(holding):
            votes.append((steps, weight))
    plain: tuple[Step, ...] = (Sense.MAIN_ENTRY,)
    if not votes:
        return plain
    # How it ends is a matter of the class, and so each book counts, however unlike it is.
    endings = [(steps[-1], 1.0) for steps, _ in votes]
    last, _ = elected([(plain[0], 0.5), *endings])
    firsts = [(steps[:-1], weight) for steps, weight in votes if steps[-1] == last]
    first, weight = elected(firsts) if firsts else ((), 0.0)
    if first and isinstance(first[0], str):
        is_clear = weight > _TOPIC_WEIGHT and 2 * weight > sum(each for _, each in votes)
        return (*first, last) if is_clear else plain
    if last is Sense.TITLE and not first:
        first = plain  # Else it would lose its author's name.
    words = [_words(book, step) for step in (*first, last) if isinstance(step, Sense)]
    return (*first, last) if len(set(words)) == len(words) else plain


def cutters_for(
    book: Book, steps: Sequence[Step], number: str, shelf: Shelf, digits: int, is_shared: bool
) -> list[str]:
    """The last one `is_shared` by an author's books where a work letter tells them apart."""
    found: list[str] = []
    for at, step in enumerate(steps, 1):
        is_unique = at == len(steps) and not is_shared
        if isinstance(step, str) and at < len(steps):
            found.append(step)
            continue
        sense = Sense.MAIN_ENTRY if isinstance(step, str) else step
        if not (wanted := table_cutter(_words(book, sense), digits)):
            continue
        if isinstance(step, str):
            wanted = table_cutter(step + _words(book, sense), digits)
        others = shelf.with_cutter(number, found, wanted[0])
        taken = [other.call.cutters[len(found)] for other in others]
        neighbours = [
            (entry, cutter)
            for other, cutter in zip(others, taken, strict=True)
            if (entry := _entry(other.book, sense, is_unique))[0][:1] == cutter[0]
        ]
        found.append(fitted_cutter(wanted, _entry(book, sense, is_unique), neighbours, set(taken)))
    return found


def _has(book: Book) -> tuple[bool, bool]:
    return bool(book.author), bool(book.person)


def _words(book: Book, sense: Sense) -> str:
    return {
        Sense.MAIN_ENTRY: book.main_entry,
        Sense.TITLE: book.title,
        Sense.PERSON: book.person,
        Sense.AUTHOR_FROM_SECOND_LETTER: filing_form(book.author)[1:],
        Sense.PERSON_FROM_SECOND_LETTER: filing_form(book.person)[1:],
    }[sense]


def _entry(book: Book, sense: Sense, with_title: bool) -> Entry:
    words = filing_form(_words(book, sense))
    return (words, filing_form(book.title)) if with_title else (words,)


def _steps_of(holding: Holding) -> tuple[Step, ...]:
    """Empty if the record does not show what its last Cutter stands for."""

    def sense_of(cutter: str, senses: Sequence[Sense]) -> Sense | None:
        letters = (filing_form(_words(holding.book, sense))[:1] for sense in senses)
        return next((s for s, one in zip(senses, letters, strict=True) if one == cutter[0]), None)

    *earlier, last = holding.call.cutters[:2] or [""]
    first = [sense_of(cutter, _FIRST_OF_TWO) or cutter for cutter in earlier]
    if (
        first
        and isinstance(first[0], Sense)
        and last[0] == _ABOUT_AN_AUTHOR
        and holding.book.person
    ):
        return first[0], _ABOUT_AN_AUTHOR
    sense = sense_of(last, [one for one in _LAST if one not in first]) if last else None
    # A title's Cutter follows its author's. After any other, the letters agree by chance.
    is_by_chance = sense is Sense.TITLE and first and isinstance(first[0], str)
    return (*first, sense) if sense and not is_by_chance else ()
