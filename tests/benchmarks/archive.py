"""Sorts made-up household archives with default settings: python -m tests.benchmarks.archive

Each has a dozen senders, three levels with year folders, and a pile of which a quarter are
strangers. The pile runs into a year that has no folders yet.
"""

import argparse
import random
import re
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path

from shelver_engine import Project, Status
from tests.benchmarks import letters
from tests.benchmarks.letter_wording import ODD_PAPERS, TRADES
from tests.engine.documents.makers import write_bytes, write_docx, write_pdf, write_text

AREAS = {"Bank": "Money", "Insurance": "Money", "Energy": "Home", "Phone": "Home"}
SPELLINGS = (
    *("{0.day} {0:%B %Y}", "{0:%d/%m/%Y}", "{0:%B} {0.day}, {0.year}", "{0:%m/%d/%Y}"),
    *("{0:%d.%m.%Y}", "{0:%Y-%m-%d}", "{0:%d %b %y}", "{0:%d/%m/%y}", "{0:%d-%b-%Y}"),
)
HEADS = (
    "{own}",
    "Date: {own}",
    "Payment due: {later}\nStatement date: {own}",
    "Period {start} to {end}\nIssued {own}",
    "Date of birth: {birth}\n{own}",
    "Your letter of {end}\nOur reference 4471, {own}",
    "Next review  Date  Page\n{later}  {own}  1",
)
# Below a sender's own folder. A span is a British tax year.
FOLDERS = ("{year}", "{year}", "{year}", "{trade} {year}", "{year}-{next}", "{year}/{month}", "")
_FIRST, _PILE, _LAST = date(2022, 1, 1), date(2024, 9, 1), date(2025, 4, 30)
_MADE_UP = re.compile(r"\d+ \w+ 1900")
_NEW_LETTERS = 6  # In the pile, from each known sender.


@dataclass(frozen=True)
class Correspondent:
    sender: letters.Sender
    spelling: str
    head: str
    folders: str
    extension: str

    @property
    def label(self):
        levels = (AREAS.get(self.sender.trade), self.sender.trade, self.sender.firm)
        return "/".join(filter(None, levels))

    def folder(self, day):
        year = day.year - ("{next}" in self.folders and day < date(day.year, 4, 6))
        parts = {"year": year, "next": (year + 1) % 100, "month": f"{day:%m}"}
        return Path(self.label, self.folders.format(trade=self.sender.trade, **parts))


class Household:
    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.names = [a + b for a in letters._STARTS.split() for b in letters._ENDS.split()]
        chance.shuffle(self.names)
        self.reader = f"{self.names.pop()}, 4 {self.names.pop()} Close, {self.names.pop()}"
        self.known = [self.correspondent(trade) for trade in 2 * sorted(TRADES)]

    def correspondent(self, trade):
        habits = (SPELLINGS, HEADS, FOLDERS, ("pdf", "pdf", "txt", "docx", "eml"))
        sender = letters._sender(trade, self.names, self.chance)
        return Correspondent(sender, *map(self.chance.choice, habits))

    def day(self, first, last):
        return first + timedelta(self.chance.randint(0, (last - first).days))

    def pile_day(self):
        return self.day(_PILE, _LAST)

    def write(self, path, who, day):
        others = {"own": 0, "later": 21, "start": -95, "end": -5, "birth": -15_000}
        spelt = {name: who.spelling.format(day + timedelta(gap)) for name, gap in others.items()}
        head = "" if who.extension == "eml" else who.head.format(**spelt)

        def nearby(_):
            return who.spelling.format(day + timedelta(self.chance.randint(-40, 40)))

        # The letter comes with dates of its own choosing, the first of them at its head.
        clean = replace(who.sender, misread=0)
        text = letters._letter(clean, self.reader, (1900,), self.names, self.chance)
        text = _MADE_UP.sub(nearby, _MADE_UP.sub(head, text, count=1))
        text = re.sub(r"\w+", lambda word: self.scanned(word[0], who.sender.misread), text)
        path = path.with_name(f"{path.name}.{who.extension}")
        if who.extension == "eml":
            mail = EmailMessage()
            mail["From"], mail["Date"] = who.sender.firm, f"{day:%d %b %Y} 09:00 +0000"
            mail.set_content(text)
            return write_bytes(path, bytes(mail))
        return {"pdf": write_pdf, "txt": write_text, "docx": write_docx}[who.extension](path, text)

    def scanned(self, word, misread):
        at = self.chance.randrange(len(word))
        wrong = word[:at] + self.chance.choice("ilo1c") + word[at + 1 :]
        return wrong if self.chance.random() < misread else word

    def write_archive(self, root):
        for who in self.known:
            for number in range(self.chance.randint(6, 40)):
                day = self.day(_FIRST, _PILE)
                self.write(root / who.folder(day) / f"letter {number}", who, day)

    def write_pile(self, root):
        """Each file's sender, which is None for a stranger, and its date."""
        truth = {}
        new = [self.correspondent(trade) for trade in sorted(TRADES)]
        for who in self.known * _NEW_LETTERS + new * 3:
            day = self.pile_day()
            path = self.write(root / f"scan{len(truth):04}", who, day)
            truth[path] = (who if who in self.known else None, day)
        return truth | dict.fromkeys(self.write_odd_papers(root, len(truth)), (None, None))

    def write_odd_papers(self, root, first_number):
        for number, paper in enumerate(self.chance.sample(ODD_PAPERS, 6), first_number):
            text = letters._filled(paper, (2025,), self.names, self.chance)
            yield write_text(root / f"scan{number:04}.txt", text)


def measure(seed, folder, words_only):
    household, root = Household(seed), folder / "Archive"
    household.write_archive(root)
    truth = household.write_pile(folder / "Pile")
    with Project.open(folder / "a.shelver", create=True) as project:
        project.configure(words_only=words_only)
        project.sources.add(root)
        suggestions = project.classify(folder / "Pile")
        dates = project.dates.of(suggestions)
        plan = project.filing.plan(suggestions)
    targets = {step.request.source: step.target.parent for step in plan.included}
    counts = Counter()
    for row, (item, dated) in enumerate(zip(suggestions.items, dates, strict=True)):
        (who, day), target = truth[item.file], targets.get(item.file)
        is_right = bool(who) and target == root / who.folder(day)
        counts.update(documents=1, known=bool(who), right=is_right, dated=bool(day))
        counts.update({"right date": bool(day and dated) and dated.day == day})
        if target and not is_right:
            cause = "class" if who and suggestions.labels[row] != who.label else "period"
            counts.update(("wrong", f"wrong: {cause if who else 'stranger'}"))
        elif who and not target:
            is_sure = suggestions.statuses[row] is Status.SURE
            counts[f"left: {'folder asked for' if is_sure else 'unsure'}"] += 1
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs=2, default=(100, 110), metavar=("FROM", "TO"))
    parser.add_argument("--words-only", action="store_true")
    given, counts = parser.parse_args(), Counter()
    for seed in range(*given.seeds):
        with tempfile.TemporaryDirectory() as folder:
            counts += measure(seed, Path(folder).resolve(), given.words_only)
    for title, part, whole in (
        ("Known documents in exactly the right folder", "right", "known"),
        ("Documents in a wrong folder, strangers included", "wrong", "documents"),
        ("Dates right", "right date", "dated"),
    ):
        print(f"{title}: {counts[part] / counts[whole]:.1%} of {counts[whole]}")
    print(", ".join(f"{name} {count}" for name, count in sorted(counts.items()) if ":" in name))


if __name__ == "__main__":
    main()
