"""Seeded archives of made-up form letters, with a pile that holds look-alike senders.

A sender has a house style, one to three kinds of letter, and 2 to 15 examples. Some print only
their name, some write at length, and some were scanned badly. Half of the new senders copy a known
one's wording exactly, so that nothing but the name and address gives them away.
"""

import random
import re
from dataclasses import dataclass, replace

import numpy as np

from shelver_engine.methods.contract import Examples
from tests.benchmarks.letter_wording import ASIDES, FOOTERS, ODD_PAPERS, TRADES

# How the folders are laid out. "numbered" is flat too, with names that say nothing.
LAYOUTS = ("nested", "flat", "numbered")
_STARTS = "Ash Bel Cor Dun Elm Fen Gal Har Ing Kel Lyn Mar Nor Oak Pen Red Sal Tor Wes Yar"
_ENDS = "bury by combe dale field ford gate ham holm ley mere mouth stead ton wick worth"
_MONTHS = "January February March April May June July August September October November December"
_STREETS = ("Road", "Street", "Lane", "Square", "Park")
_NEW_LETTERS = 5  # In the pile, from each sender.


@dataclass(frozen=True)
class Sender:
    trade: str
    firm: str
    heading: str
    kinds: tuple[str, ...]  # The commonest first.
    footer: str
    asides: int  # In each letter.
    misread: float  # The share of words with a wrong letter.


@dataclass(frozen=True)
class Archive:
    examples: Examples
    pile: list[str]
    labels: list[str | None]  # Of the pile; None for a stranger.
    trades: list[str | None]  # Of the pile; None for an odd paper.


def archive(seed, layout="nested"):
    chance = random.Random(seed)
    names = [start + end for start in _STARTS.split() for end in _ENDS.split()]
    chance.shuffle(names)
    reader = f"{names.pop()}, {chance.randint(1, 90)} {names.pop()} Close, {names.pop()}"
    known, new = [], []
    for trade in chance.sample(sorted(TRADES), chance.randint(3, len(TRADES))):
        own = [_sender(trade, names, chance) for _ in range(chance.randint(1, 3))]
        other = _sender(trade, names, chance)
        known += own
        new.append(replace(other, kinds=own[0].kinds) if chance.random() < 0.5 else other)

    def letters(sender, count, years):
        return [_letter(sender, reader, years, names, chance) for _ in range(count)]

    classes = tuple(
        {"nested": f"{sender.trade}/{sender.firm}", "flat": sender.firm}.get(layout, str(number))
        for number, sender in enumerate(known, 1)
    )
    filed = [letters(sender, chance.randint(2, 15), (2022, 2023)) for sender in known]
    texts = [text for own in filed for text in own]
    labels = np.repeat(range(len(known)), [len(own) for own in filed])
    above = tuple(tuple(label.split("/")[:-1]) for label in classes)
    pile = [
        (text, label, sender.trade)
        for sender, label in zip(known + new, [*classes, *[None] * len(new)], strict=True)
        for text in letters(sender, _NEW_LETTERS, (2024,))
    ]
    pile += [(_filled(paper, (2024,), names, chance), None, None) for paper in ODD_PAPERS]
    examples = Examples(range(len(texts)), texts, labels, classes, ("",) * len(classes), above)
    return Archive(examples, *map(list, zip(*pile, strict=True)))


def _sender(trade, names, chance):
    endings, *kinds = TRADES[trade]
    name = names.pop()
    firm = f"{name} {chance.choice(endings.split('|'))}"
    address = f"{chance.randint(1, 200)} {names.pop()} {chance.choice(_STREETS)}, {names.pop()}"
    styled = [" ".join(chance.choice(ways.split("|")) for ways in kind) for kind in kinds]
    heading, footer = firm, ""
    if chance.random() < 0.7:
        heading += f"\n{address}\nYour reference {chance.randrange(10**7)}"
        footer = chance.choice(FOOTERS).format(
            firm=firm, address=address, number=chance.randrange(10**8), site=f"{name}.example"
        )
    kept = tuple(styled[: chance.randint(1, len(styled))])
    asides, misread = chance.choice((0, 0, 1, 5)), chance.choice((0, 0, 0, 0.03))
    return Sender(trade, firm, heading, kept, footer, asides, misread)


def _letter(sender, reader, years, names, chance):
    (kind,) = chance.choices(sender.kinds, (3, 1, 1)[: len(sender.kinds)])
    parts = [sender.heading, reader, "{date}", kind, *chance.sample(ASIDES, sender.asides)]
    text = _filled("\n".join([*parts, sender.footer]), years, names, chance)

    def scanned(word):
        at = chance.randrange(len(word[0]))
        wrong = word[0][:at] + chance.choice("ilo1c") + word[0][at + 1 :]
        return wrong if chance.random() < sender.misread else word[0]

    return re.sub(r"\w+", scanned, text)


def _filled(text, years, names, chance):
    fillings = {
        "sum": lambda: f"{chance.uniform(5, 2000):.2f}",
        "rate": lambda: f"{chance.uniform(1, 9):.1f}%",
        "count": lambda: str(chance.randint(20, 900)),
        "shop": lambda: chance.choice(names[:12]),
        "person": lambda: chance.choice(names[12:16]),
        "date": lambda: (
            f"{chance.randint(1, 28)} {chance.choice(_MONTHS.split())} {chance.choice(years)}"
        ),
    }
    return re.sub(r"\{(\w+)\}", lambda field: fillings[field[1]](), text)
