"""Suggestions for a batch of items."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from shelver_engine.catalogue.records import Layout
from shelver_engine.database import noticing_damage
from shelver_engine.digests import text_digest
from shelver_engine.methods.contract import Doubt
from shelver_engine.methods.ranking import RANKING_LENGTH, Rankings, rank
from shelver_engine.progress import Progress
from shelver_engine.project.classes import load_classes
from shelver_engine.project.corpora import catalogue_layout
from shelver_engine.project.examples import IN_USE
from shelver_engine.project.file import Project
from shelver_engine.project.intake import Item
from shelver_engine.project.learning import Classifier
from shelver_engine.project.schema import DECISIONS_CORPUS
from shelver_engine.project.settings import load_settings
from shelver_engine.suggestion import Ranked, Status, Suggestion
from shelver_engine.vocabulary.schemes import Broader, broader


@dataclass(frozen=True)
class Answers:
    items: Sequence[Item]
    classifier: Classifier
    rankings: Rankings
    sure_rate: float
    layout: Layout | None
    # The gist of each suggestion, as plain lists that a table can filter and sort quickly.
    statuses: list[Status]
    labels: list[str | None]
    confidences: list[float | None]
    followed: Mapping[int, str]  # Rows whose very text a person has classed, with that class.

    def suggestion(self, row: int) -> Suggestion:
        status = self.statuses[row]
        if status is Status.UNREADABLE:
            return Suggestion(status, self.items[row].problem)
        suggestion = self.rankings.suggestion(row, status is Status.SURE)
        label = self.followed.get(row)
        if label is None:
            return suggestion
        ranking = {ranked.label: ranked for ranked in suggestion.ranking}
        first = ranking.pop(label, Ranked(label, 0.0, None))._replace(confidence=None)
        reason = f"You gave the same text the class {label}."
        return Suggestion(status, reason, (first, *ranking.values())[:RANKING_LENGTH])

    def broader(self, row: int) -> Broader | None:
        """A broader class that is sure, where the narrow one is not."""
        layout = self.layout
        if self.statuses[row] is not Status.UNSURE or not layout or layout.scheme == "plain":
            return None
        if self.rankings.doubts[row] == Doubt.UNFAMILIAR:
            return None
        ranking = self.suggestion(row).ranking
        return broader(ranking, layout.scheme, layout.depth, self.sure_rate)


def answer(
    project: Project, classifier: Classifier, items: Sequence[Item], progress: Progress
) -> Answers:
    texts = ["" if item.problem else item.text for item in items]
    rankings = rank(classifier.model, texts, classifier.vectors(project), progress)
    sure_rate = load_settings(project).sure_rate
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
    followed = {}
    decided = _decided_texts(project)
    for row, text in enumerate(texts if decided else ()):
        label = decided.get(text_digest(text))
        # Two books may share a title, so only a document's text settles the matter.
        settled = items[row].file is not None if label else False
        if label and (label != labels[row] or (settled and statuses[row] is not Status.SURE)):
            followed[row] = labels[row] = label
            statuses[row], confidences[row] = Status.SURE if settled else Status.UNSURE, None
    layout = catalogue_layout(project)
    return Answers(
        items, classifier, rankings, sure_rate, layout, statuses, labels, confidences, followed
    )


def _decided_texts(project: Project) -> dict[bytes, str]:
    """The class of each text that a person confirmed or corrected in Shelver; the latest wins."""
    # It runs for every letter that is typed, so it starts from the few decided rows.
    with project.database.connected() as connection, noticing_damage():
        names = load_classes(project).names
        rows = connection.execute(
            f"""WITH decided (id) AS (
                SELECT id FROM examples WHERE class_id IS NOT found_class_id
                UNION ALL SELECT examples.id FROM filings CROSS JOIN examples USING (digest)
                WHERE by_person
            )
            SELECT digest, class_id FROM decided CROSS JOIN examples USING (id)
            WHERE {IN_USE} ORDER BY corpus_id = ?, id""",
            [DECISIONS_CORPUS],
        )
        return {digest: names[class_id] for digest, class_id in rows}
