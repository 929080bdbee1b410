"""Telling a document's own date from its due dates, periods and birthdays."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from enum import IntEnum
from itertools import groupby, takewhile
from typing import NamedTuple

from shelver_engine.documents.dates import cues
from shelver_engine.documents.dates.months import folded
from shelver_engine.documents.dates.spellings import Mention, mentions_in

# A date stands at the head of a document, or by the signature.
HEAD, TAIL = 4_000, 600

_SHORT_LINE, _OPENING, _SHORT_TEXT = 60, 500, 1_500
_LABEL_LINES = 8
_CLAUSE_BREAK = re.compile(r"[|;•·\t]|\s{3}|(?<=[a-z]{4})[.!?]\s|\s[-–—]\s")
_TIME = re.compile(
    r"(?:\bat|\bum|t)?\s*\d\d?[:h]\d\d\S*(?:\s*(?:[ap]m|uhr|[-+]\d{4}|[a-z]{2}t)\b)*"
)
_RUNNING_TEXT = re.compile(r"(?:^| )[a-z]+ $")
_EUROPEAN = re.compile(r"[€£äöüßéèàãõç]|\b(?:EUR|GBP|CHF|VAT|IBAN|ABN|GST)\b")
_AMERICAN = re.compile(r", [A-Z]{2} \d{5}\b|\(\d{3}\) ?\d{3}-\d{4}")


class Role(IntEnum):
    """What a date is to the document. The greatest is taken for its own."""

    OTHER = 0
    MONTH = 1  # "Payslip for March 2024"
    IN_SENTENCE = 2
    PERIOD_END = 3
    QUALIFIED = 4  # "Purchase date"
    UNLABELLED = 5  # Among other details, as on a till receipt.
    DATELINE = 6  # On a line of its own, or after a bare "Date".
    LABELLED = 7  # "Invoice date"


class Written(NamedTuple):
    days: tuple[date, ...]  # As in `Mention`; none if the text does not give its own date.
    role: Role
    day_first: bool | None  # As another date in figures proves.
    seems_day_first: bool | None  # By its other spellings, its currency or its addresses.


def written_date(text: str) -> Written:
    head = text if len(text) <= HEAD + TAIL else text[:HEAD]
    mentions = list(mentions_in(head))
    ranked = list(zip(_roles(head, mentions), mentions, strict=True))
    # A long text tells of many days, and only its opening can be about its own.
    reach = {Role.MONTH: _OPENING, Role.IN_SENTENCE: HEAD if len(text) < _SHORT_TEXT else 0}
    ranked = [
        (role, one)
        for role, one in ranked
        if role >= Role.DATELINE or one.start < reach.get(role, _SHORT_TEXT)
    ]
    if len(head) < len(text):
        tail = text[-TAIL:].partition("\n")[2]
        last = list(mentions_in(tail))
        signed = zip(_roles(tail, last), last, strict=True)
        ranked += [(Role.QUALIFIED, one) for role, one in signed if role >= Role.DATELINE]
    role, own = max(ranked, key=lambda pair: pair[0], default=(Role.OTHER, None))
    european, american = _EUROPEAN.search(head), _AMERICAN.search(head)
    seems = majority([each.day_first for each in mentions if not each.is_numeric])
    if seems is None and bool(european) != bool(american):
        seems = bool(european)
    proven = majority([each.day_first for each in mentions if each.is_numeric])
    return Written(own.days if own and role else (), role, proven, seems)


def majority(votes: Sequence[bool | None]) -> bool | None:
    lead = votes.count(True) - votes.count(False)
    return lead > 0 if lead else None


def _roles(text: str, mentions: Sequence[Mention]) -> list[Role]:
    starts = [0, *(each.end for each in mentions)]
    ends = [*(each.start for each in mentions), len(text)]
    gaps = [folded(text[start:end]) for start, end in zip(starts, ends, strict=True)]
    roles: list[Role] = []
    headings: list[Role] = []
    for at, mention in enumerate(mentions):
        before, after = gaps[at], gaps[at + 1].partition("\n")[0]
        is_first = at == 0 or "\n" in before
        line = before.rpartition("\n")[2]
        if is_first and not headings:
            headings = _headings(before, gaps[at + 1 : -1])
        heading = headings.pop(0) if headings else None
        if (at and cues.RANGE.fullmatch(before)) or cues.RANGE_START.search(line[-30:]):
            role = Role.PERIOD_END
        elif at + 1 < len(mentions) and cues.RANGE.fullmatch(gaps[at + 1]):
            role = Role.OTHER
        elif heading is not None:
            role = heading
        else:
            role = _role_on_line(line, after, is_first)
            lead = text[max(mention.start - 20, 0) : mention.start]
            if role is Role.UNLABELLED and _RUNNING_TEXT.search(lead):
                role = Role.IN_SENTENCE
        if mention.is_month:
            is_heading = len(line + after) < _SHORT_LINE and "." not in after
            role = min(role, Role.MONTH) if is_heading else Role.OTHER
        roles.append(role)
    entries = [at for at, role in enumerate(roles) if role is Role.UNLABELLED]
    if len({mentions[at].days for at in entries}) > 2:  # The rows of a table.
        for at in entries:
            if not gaps[at].rpartition("\n")[2].strip():
                roles[at] = Role.IN_SENTENCE
    return roles


def _role_on_line(line: str, after: str, is_first: bool) -> Role:
    clause = _CLAUSE_BREAK.split(cues.WEEKDAY.sub("", line[-200:]).rstrip(" \t:|-–"))[-1]
    label = " ".join(re.split(r"[\d:]", clause)[-1].split()[-5:])
    if is_first and cues.KIND_OF.match(line[:100]):
        return Role.LABELLED
    if (role := _label_role(label)) is not None:
        return role
    rest = _TIME.sub("", after).strip(" \t.,)r*")
    if is_first and not rest and len(line) < _SHORT_LINE and cues.DATELINE.match(line):
        return Role.DATELINE
    if cues.PREPOSITION.search(label):
        return Role.OTHER if cues.OTHER.search(clause[-80:]) else Role.IN_SENTENCE
    return Role.UNLABELLED


def _label_role(label: str) -> Role | None:
    """The last thing that the words say decides: "Amount due  Invoice date"."""
    own, other = cues.OWN.search(label), _last_other(label)
    if own and own.end() >= other:
        return Role.OTHER if cues.ANOTHER.search(label[: own.start()]) else Role.LABELLED
    if cues.ISSUED.search(label):  # In a sentence, it may be a passport that was issued.
        return Role.DATELINE if len(label.split()) <= 4 else Role.QUALIFIED
    if other:
        return Role.OTHER
    if word := cues.DATE_WORD.search(label):
        is_bare = len(word[0]) <= len("dated") and not label[word.end() :].strip(" :.")
        return Role.DATELINE if is_bare and len(re.findall(r"\w+", label)) != 2 else Role.QUALIFIED
    return None


def _last_other(label: str) -> int:
    return max((found.end() for found in cues.OTHER.finditer(label)), default=0)


def _headings(before: str, later: Sequence[str]) -> list[Role]:
    """The roles of dates whose labels stand above them, in a row or in a column."""
    *lines, line = before.split("\n")
    if _has_words(line):
        return []
    count = 1 + sum(1 for _ in takewhile(lambda gap: not _has_words(gap), later))
    filled = [each.strip() for each in lines if each.strip()][-_LABEL_LINES:]
    labels = list(takewhile(_may_be_labels, reversed(filled)))[::-1]
    for split in (_labels_in, _cues_in):
        roles = [role for each in labels for role in split(each)]
        if len(roles) == count > 1:
            return roles
    if not labels or not (last := list(_labels_in(labels[-1]))):
        return []
    if _last_other(labels[-1]) == len(labels[-1]) and not labels[-1].endswith(":"):
        return [Role.QUALIFIED]  # "Payment due" is a label, but "West End" is an address.
    is_label = labels[-1].endswith(":") or (
        len(labels[-1].split()) <= 3 and cues.DATE_WORD.search(labels[-1]) and not line
    )
    # "Order by phone" may stand above a letter's date, and "Date  Details" above a table.
    return last[-1:] if is_label and (last[-1] is not Role.QUALIFIED) else []


def _has_words(text: str) -> bool:
    return re.search(r"(?<!\S)[^\W\d]{2,}[:.,]?(?!\S)", text) is not None and not text.isspace()


def _may_be_labels(line: str) -> bool:
    return len(line) < 2 * _SHORT_LINE and not line.endswith((".", ","))


def _cues_in(line: str) -> list[Role]:
    """Over two dates, "Valid until Date" is two labels, though it could be read as one."""
    roles = (_label_role(word) for word in line.split())
    return [role for role, _ in groupby(role for role in roles if role is not None)]


def _labels_in(line: str) -> Iterator[Role]:
    """One for each word for a date, or else one for the whole line."""
    words = list(cues.DATE_WORD.finditer(line))
    if len(words) < 2:
        if words or len(line.split()) <= 4:
            yield from (role for role in [_label_role(line)] if role is not None)
        return
    for word in words:
        # Such a word follows its qualifier ("due date"), unless a preposition comes after it.
        onward = re.match(r" (?:of|de|di|du|d')\s?\w+", line[word.end() :])
        start = word.start() if onward else line.rfind(" ", 0, max(word.start() - 1, 0)) + 1
        role = _label_role(line[start : word.end() + (onward.end() if onward else 0)])
        yield Role.QUALIFIED if role is None else role
