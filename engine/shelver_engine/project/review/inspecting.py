"""Gathering what the Inspector shows."""

from shelver_engine.catalogue.records import Layout
from shelver_engine.methods.explanation import Explanation
from shelver_engine.progress import Progress
from shelver_engine.project.items.intake import typed_items
from shelver_engine.project.learning.classifier import Classifier
from shelver_engine.project.learning.suggestions import Suggestions, suggest
from shelver_engine.project.review.inspection import Inspection, Neighbour
from shelver_engine.project.review.review import Review
from shelver_engine.project.sources.examples import Examples
from shelver_engine.store.examples import Standing
from shelver_engine.store.store import Store
from shelver_engine.stored_paths import shown
from shelver_engine.suggestion import Status, Suggestion
from shelver_engine.vocabulary.descriptions import Descriptions


def inspect_item(store: Store, review: Review, item_id: int, label: str | None) -> Inspection:
    pile = review.pile
    item, decision = pile.items[pile.rows[item_id]], pile.decisions.get(item_id)
    lines = []
    if item_id in pile.filed:
        lines.append(f"Filed as {shown(pile.filed[item_id])}.")
    elif decision:
        done = "Confirmed" if decision.by_person else "Accepted in bulk"
        lines.append(f"{done} as {decision.call_number or decision.label}.")
    elif broader := review.broader(item_id):
        lines.append(f"Sure that it is somewhere in {broader}.")
    suggestion = review.suggestion(item_id)
    if suggestion is None and item.problem:
        suggestion = Suggestion(Status.UNREADABLE, item.problem)
    explanation = None
    if review.suggestions and suggestion and suggestion.ranking and not item.problem:
        explanation = _explain(store, review.suggestions, review.suggestion_rows[item_id], label)
    return Inspection(
        item.title,
        item.text,
        pile.filed.get(item_id, item.file),
        store.items.fields(item_id),
        " ".join([*lines, item.note or ""]).strip(),
        suggestion,
        explanation,
        *_context(store, explanation, store.decisions.examples([item_id]).get(item_id)),
        can_decide=item_id not in pile.filed,
        is_decided=decision is not None,
    )


def inspect_typed(
    store: Store, classifier: Classifier, typed: str, label: str | None, progress: Progress
) -> Inspection:
    item = typed_items([typed])[0]
    suggestions = suggest(store, classifier, [item], progress)
    suggestion = suggestions.suggestion(0)
    explanation = _explain(store, suggestions, 0, label) if suggestion.ranking else None
    broader = suggestions.broader(0)
    verdict = f"Sure that it is somewhere in {broader.label}." if broader else ""
    context = _context(store, explanation)
    return Inspection(
        item.title, item.text, None, (), verdict, suggestion, explanation, *context, can_decide=True
    )


def inspect_example(store: Store, example_id: int) -> Inspection | None:
    example = Examples(store).details([example_id]).get(example_id)
    if example is None:
        return None
    verdict = {
        Standing.EXAMPLE: f"An example of {example.label}.",
        Standing.UNCONFIRMED: f"Shelver filed it under {example.label}. "
        "It is not an example until you confirm it.",
    }.get(example.standing, "Not used.")
    fields = [("Call number", example.call_number)] if example.call_number else []
    if example.row is not None and example.source:
        fields.append(("Source", f"{shown(example.source.name)}, record {example.row:,}"))
    return Inspection(
        example.title,
        example.text,
        example.source if example.row is None else None,
        tuple(fields),
        f"{verdict} {example.reason or ''}".strip(),
        suggestion=None,
        explanation=None,
        neighbours=(),
        captions={},
        can_decide=False,
    )


def _explain(store: Store, suggestions: Suggestions, row: int, label: str | None) -> Explanation:
    classifier = suggestions.classifier
    model, label = classifier.model, label or suggestions.labels[row]
    before = suggestions.items[:row] if model.options.learns_along_batch else ()
    return model.explain(
        suggestions.items[row].text,
        label if label in model.classes else None,
        classifier.vectors(store),
        [item.text for item in before],
    )


def _context(
    store: Store, explanation: Explanation | None, itself: int | None = None
) -> tuple[tuple[Neighbour, ...], dict[str, str]]:
    """The similar examples that the project still holds, and the classes' captions."""
    if explanation is None:
        return (), {}
    details = Examples(store).details([similar.example_id for similar in explanation.similar])
    layout = store.corpora.catalogue_layout() or Layout()
    neighbours = tuple(
        Neighbour(
            known.id,
            known.title,
            known.label,
            known.call_number,
            similar.similarity,
            layout.rules.class_number(known.call_number),
            known.corpus.is_reference,
        )
        for similar in explanation.similar
        if (known := details.get(similar.example_id)) and known.id != itself
    )
    about = Descriptions(layout.rules, layout.depth, store.classes.book().description).of_class
    return neighbours, {name: text for name in explanation.classes if (text := about(name))}
