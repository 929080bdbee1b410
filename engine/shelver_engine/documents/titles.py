"""A document's title, for its file's name."""

import re
from collections.abc import Iterator

from shelver_engine.documents.dates.spellings import mentions_in

_LINES, _LONGEST = 40, 60
_SUBJECT = re.compile(
    r"(?:subject|re|betreff|betrifft|betr\.|objet|asunto|assunto|oggetto|betreft|onderwerp)"
    r" ?: *(.+)",
    re.IGNORECASE,
)
_GREETING = re.compile(
    r"(?:dear|hello|sehr geehrte\w*|liebe[rs]?|guten tag|madame|monsieur|ch[eè]re?|estimad\w+"
    r"|gentile|egregio|geachte|beste|prezad\w+)\b",
    re.IGNORECASE,
)
_KIND = re.compile(
    r"\b(?:invoice|bill|statement|receipt|payslip|notice|certificate|confirmation|reminder|contract"
    r"|agreement|report|\w*rechnung|\w*auszug|\w*bescheid|quittung|factur[ae]|relevé|avis|fattura"
    r"|fatura|factuur|recibo)\b",
    re.IGNORECASE,
)


def title_of(text: str, *, is_mail: bool = False) -> str:
    """Its subject line, the heading under a letterhead, or else its first line."""
    lines = [" ".join(line.split()).strip("#*=_- ") for line in text[:4_000].splitlines()]
    lines = [line for line in lines if sum(map(str.isalpha, line)) > 1][:_LINES]
    if is_mail:  # Its text begins with the subject.
        lines = lines[:1]
    subjects = [found[1] for line in lines if (found := _SUBJECT.match(line))]
    greeting = next((at for at, line in enumerate(lines) if _GREETING.match(line)), 0)
    # Above the greeting, one word or a line with figures is the end of an address.
    above = [line for line in lines[greeting - 1 : greeting] if re.fullmatch(r"\D+ \D+", line)]
    kinds = [line for line in lines[: greeting or 12] if _KIND.search(line)]
    beside = [*lines[greeting + 1 : greeting + 2], *above] if greeting else list(_under_date(text))
    title = next(iter([*subjects, *filter(_is_heading, [*beside, *kinds]), *lines]), "")
    return title if len(title) <= _LONGEST else title[: _LONGEST + 1].rsplit(" ", 1)[0][:_LONGEST]


def _under_date(text: str) -> Iterator[str]:
    """A line between the first date and running text."""
    if first := next(mentions_in(text[:1_000]), None):
        lines = list(filter(None, map(str.strip, text[first.end : 2_000].splitlines()[1:])))
        if lines[1:] and (len(lines[1]) > _LONGEST or lines[1].endswith(".")):
            yield from (line for line in lines[:1] if not any(map(str.isdigit, line)))


def _is_heading(line: str) -> bool:
    is_dated = any(not mention.is_month for mention in mentions_in(line))
    is_plain = not (line.endswith((".", ",", "!", "?")) or ":" in line or line[0].islower())
    return len(line) <= _LONGEST and is_plain and not is_dated
