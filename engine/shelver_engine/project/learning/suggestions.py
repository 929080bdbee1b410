"""Suggestions for a batch of items."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from shelver_engine.catalogue.records import Catalogue
from shelver_engine.digests import text_digest
from shelver_engine.progress import Progress
from shelver_engine.project.learning.classifier import Classifier
from shelver_engine.project.rules.matching import deciding_rules
from shelver_engine.project.stock import KnownNumber, known_numbers
from shelver_engine.store.database import noticing_damage
from shelver_engine.store.decisions import Decision
from shelver_engine.store.items import Item
from shelver_engine.store.rules import Rule
from shelver_engine.store.store import Store
from shelver_engine.suggestion import Broader, Ranked, Status, Suggestion
from shelver_engine.vocabulary.labels import NONE_OF_THESE

if TYPE_CHECKING:
    from shelver_engine.encoders.contract import TextEncoder
    from shelver_engine.methods.ranking import Rankings


class Result(NamedTuple):
    item: Item
    suggestion: Suggestion | None  # None while it waits for a classifier.
    decision: Decision | None = None  # Made on the list.

    @property
    def verdict(self) -> Decision | None:
        """What may be filed or written: the decision, or else a suggestion that is sure."""
        decision, suggestion = self.decision, self.suggestion
        if decision:
            return None if decision.label == NONE_OF_THESE else decision
        if not suggestion or suggestion.status is not Status.SURE or suggestion.is_provisional:
            return None
        return Decision(suggestion.ranking[0].label, False, "", suggestion.ranking[0].confidence)


@dataclass(frozen=True)
class Suggestions:
    """Iterating gives a `Result` for each item."""

    items: Sequence[Item]
    classifier: Classifier
    rankings: "Rankings"
    sure_rate: float
    # The gist of each suggestion, as plain lists that a table can filter and sort quickly.
    statuses: list[Status]
    labels: list[str | None]
    confidences: list[float | None]
    followed: Mapping[int, str]  # Rows whose very text a person has classed, with that class.
    rules: Mapping[int, Rule]  # Rows that a rule decided.
    notes: tuple[str, ...] = ()  # What the user should know about the inputs or the classifier.
    catalogue: Catalogue | None = None  # Where the items are all the records of one file.
    known: Mapping[int, KnownNumber] = field(default_factory=dict)  # For some of `followed`.
    vectors: "TextEncoder | None" = None  # It has those of the items already.

    def __iter__(self) -> Iterator[Result]:
        return (Result(item, self.suggestion(row)) for row, item in enumerate(self.items))

    def suggestion(self, row: int) -> Suggestion:
        status = self.statuses[row]
        if rule := self.rules.get(row):
            return ruled(rule, self.rankings.suggestion(row, False).ranking)
        if status is Status.UNREADABLE:
            return Suggestion(status, self.items[row].problem)
        suggestion = self.rankings.suggestion(row, status is Status.SURE)
        label = self.followed.get(row)
        if label is None:
            return (
                replace(suggestion, is_provisional=True)
                if self.classifier.is_provisional
                else suggestion
            )
        given = "no class" if label == NONE_OF_THESE else f"the class {label}"
        reason = self.known[row].reason if row in self.known else f"You gave the same text {given}."
        return Suggestion(status, reason, _headed_by(label, suggestion.ranking))

    def broader(self, row: int) -> Broader | None:
        """A broader class that is sure, where the narrow one is not."""
        is_overruled = row in self.followed or row in self.rules
        is_open = self.statuses[row] is Status.UNSURE and not is_overruled
        return self.rankings.broader(row, self.sure_rate) if is_open else None


def ruled(rule: Rule, ranking: Sequence[Ranked] = ()) -> Suggestion:
    """What a rule makes of a document, with the model's classes as alternatives."""
    status = Status.UNSURE if rule.leaves_alone else Status.SURE
    reason = (
        f"Your rule {'leaves it alone' if rule.leaves_alone else 'decided'}: {rule.conditions}."
    )
    return Suggestion(status, reason, _headed_by(rule.label, ranking), rule=rule.conditions)


def _headed_by(label: str, ranking: Sequence[Ranked]) -> tuple[Ranked, ...]:
    others = {ranked.label: ranked for ranked in ranking}
    first = others.pop(label, Ranked(label, 0.0, None))._replace(confidence=None)
    return (first, *others.values())[:10]


def suggest(
    store: Store, classifier: Classifier, items: Sequence[Item], progress: Progress
) -> Suggestions:
    from shelver_engine.methods.ranking import rank

    texts = ["" if item.problem else item.text for item in items]
    vectors = classifier.vectors(store)
    rankings = rank(classifier.model, texts, vectors, progress)
    sure_rate = store.settings.load().sure_rate
    statuses: list[Status] = []
    labels: list[str | None] = []
    confidences: list[float | None] = []
    for item, known, sure, best, confidence in zip(
        items,
        rankings.has_evidence.tolist(),
        rankings.sure(sure_rate).tolist(),
        rankings.best[:, 0].tolist(),
        rankings.confidence[:, 0].tolist(),
        strict=True,
    ):
        if known:
            statuses.append(Status.SURE if sure else Status.UNSURE)
        else:
            statuses.append(Status.UNREADABLE if item.problem else Status.NO_EVIDENCE)
        labels.append(rankings.classes[best] if known else None)
        confidences.append(confidence if known and confidence == confidence else None)

    with store.reading(), noticing_damage():
        names = store.classes.book().names
        decided = {text: names[at] for text, at in store.examples.decided_texts().items()}
    followed = {}
    for row, text in enumerate(texts if decided else ()):
        label = decided.get(text_digest(text))
        # Two books may share a title, so only a document's text settles the matter.
        settled = label not in (None, NONE_OF_THESE) and items[row].file is not None
        if label and (label != labels[row] or (settled and statuses[row] is not Status.SURE)):
            followed[row] = labels[row] = label
            statuses[row], confidences[row] = Status.SURE if settled else Status.UNSURE, None
    numbers = known_numbers(store, items)
    for row, number in numbers.items():
        followed[row] = labels[row] = number.label
        statuses[row], confidences[row] = Status.SURE if number.is_sure else Status.UNSURE, None
    rules = deciding_rules(store, items, progress)
    for row, rule in rules.items():
        statuses[row], labels[row], confidences[row] = ruled(rule).status, rule.label, None
    gists = (statuses, labels, confidences, followed, rules)
    return Suggestions(items, classifier, rankings, sure_rate, *gists, (), None, numbers, vectors)
