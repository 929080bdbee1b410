"""Making rules, and trying one out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath

from shelver_engine.documents.senders import likely_sender
from shelver_engine.documents.titles import title_of
from shelver_engine.errors import ShelverError
from shelver_engine.limits import MAX_RULES
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.change import Change
from shelver_engine.project.items.pile import Pile
from shelver_engine.project.overview import load_overview, typed_class_ids
from shelver_engine.project.part import Part
from shelver_engine.project.rules.matching import Document, has_condition
from shelver_engine.project.sources.classes import Classes
from shelver_engine.project.sources.examples import Examples
from shelver_engine.store.items import Item
from shelver_engine.store.rules import Rule
from shelver_engine.vocabulary.labels import NONE_OF_THESE


@dataclass(frozen=True)
class Match:
    """A document that meets a rule's conditions."""

    title: str
    text: str
    file: Path | None
    is_example: bool
    label: str | None  # The class that it has, and keeps whatever the rule says.
    earlier: Rule | None = None  # One that is tried first, and takes it.


class Rules(Part):
    def load(self) -> tuple[Rule, ...]:
        """The first that a document meets decides it."""
        return self._store.rules.load(self._store.classes.book().names)

    def add(self, rule: Rule) -> Change:
        """It is tried before the others, since it is mostly an exception to them."""
        return self.save([rule, *self.load()])

    def save(self, rules: Sequence[Rule]) -> Change:
        """In place of all that there are. A class that is new to the project is added."""
        if not all(map(has_condition, rules)):
            raise ShelverError("A rule needs a condition: a sender, some text, a name or a type.")
        if len(rules) > MAX_RULES:
            raise ShelverError(f"That makes {len(rules):,} rules; Shelver takes {MAX_RULES:,}.")
        overview = load_overview(self._store)
        known = {*overview.classes, *overview.book.excluded, *(it.label for it in overview.rules)}
        labels = {overview.book.present(rule.label) for rule in rules if not rule.leaves_alone}
        new = sorted(labels - known)
        return self._save(rules, partial(Classes(self._store).add, new) if new else None)

    def _save(self, rules: Sequence[Rule], edit_classes: Callable[[], Change] | None) -> Change:
        with self._store.transaction():
            before, restore_classes = self.load(), edit_classes().undo if edit_classes else None
            labels = {rule.label for rule in rules} - {NONE_OF_THESE}
            self._store.rules.save(rules, typed_class_ids(self._store, labels))
        return Change(lambda: self._save(before, restore_classes))

    def matches(
        self, rule: Rule, pile: Pile, earlier: Sequence[Rule] = (), progress: Progress = SILENT
    ) -> list[Match]:
        """On the list, and then among the examples, where those of another class come first."""
        if not has_condition(rule):
            return []
        listed, filed = [], []
        for item in pile.items:
            progress.check()
            document = Document(item.title, item.text)
            if item.file and item.id not in pile.filed and document.meets(rule):
                label = decision.label if (decision := pile.decisions.get(item.id)) else None
                first = next(filter(document.meets, earlier), None)
                listed.append(Match(item.title, item.text, item.file, False, label, first))
        names = {row[0]: row[1] for row in self._store.examples.titles_in_use()}
        ids = []
        for example_id, text, _ in self._store.examples.in_use():
            progress.check()
            if Document(names.get(example_id, ""), text).meets(rule):
                ids.append(example_id)
        on_list = {match.file for match in listed}
        for each in Examples(self._store).details(ids).values():
            if each.row is None and each.source and each.source not in on_list:
                filed.append(Match(each.title, each.text, each.source, True, each.label))
        return listed + sorted(filed, key=lambda match: match.label == rule.label)


def rule_describing(item: Item, label: str | None) -> Rule:
    """Every condition as this document meets it, for a person to choose from."""
    name = PurePath(item.title)
    wording = max(re.split(r"\d+", name.stem), key=len).strip(" _-.()")
    return Rule(
        label or NONE_OF_THESE,
        text=title_of(item.text),
        sender=likely_sender(item.text, item.title),
        name=wording,
        types=name.suffix[1:].lower(),
    )
