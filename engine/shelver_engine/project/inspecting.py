"""Gathering what the Inspector shows."""

from shelver_engine.inspection import Inspection, Neighbour
from shelver_engine.methods.explanation import Explanation
from shelver_engine.progress import Progress
from shelver_engine.project.answers import Answers, answer
from shelver_engine.project.classes import load_classes
from shelver_engine.project.corpora import catalogue_layout
from shelver_engine.project.entries import Standing
from shelver_engine.project.examples import example_details
from shelver_engine.project.file import Project
from shelver_engine.project.intake import Item, typed_items
from shelver_engine.project.learning import Classifier
from shelver_engine.project.pile import item_fields
from shelver_engine.project.review import Review
from shelver_engine.stored_paths import shown
from shelver_engine.suggestion import Status, Suggestion
from shelver_engine.vocabulary.schemes import class_number


def inspect_item(project: Project, review: Review, item_id: int, label: str | None) -> Inspection:
    """`label` is the class whose words to show; by default the suggested one."""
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
    if review.answers and suggestion and suggestion.ranking:
        explanation = _explain(project, review.answers, review.answer_rows[item_id], label)
    return Inspection(
        item.title,
        item.text,
        pile.filed.get(item_id, item.file),
        item_fields(project, item_id),
        " ".join([*lines, item.note or ""]).strip(),
        suggestion,
        explanation,
        *_context(project, explanation, _own_example(project, item_id)),
        can_decide=item_id not in pile.filed,
        is_decided=decision is not None,
    )


def inspect_typed(
    project: Project, classifier: Classifier, typed: str, label: str | None, progress: Progress
) -> Inspection:
    """A title that is being typed. Nothing of it is written to the project."""
    item: Item = typed_items([typed])[0]
    answers = answer(project, classifier, [item], progress)
    suggestion = answers.suggestion(0)
    explanation = _explain(project, answers, 0, label) if suggestion.ranking else None
    broader = answers.broader(0)
    verdict = f"Sure that it is somewhere in {broader.label}." if broader else ""
    context = _context(project, explanation)
    return Inspection(
        item.title, item.text, None, (), verdict, suggestion, explanation, *context, can_decide=True
    )


def inspect_example(project: Project, example_id: int) -> Inspection | None:
    example = example_details(project, [example_id]).get(example_id)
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


def _explain(project: Project, answers: Answers, row: int, label: str | None) -> Explanation:
    classifier = answers.classifier
    model, label = classifier.model, label or answers.labels[row]
    before = answers.items[:row] if model.options.learns_along_batch else ()
    return model.explain(
        answers.items[row].text,
        label if label in model.classes else None,
        classifier.vectors(project),
        [item.text for item in before],
    )


def _own_example(project: Project, item_id: int) -> int | None:
    rows = project.database.rows("SELECT example_id FROM decisions WHERE item_id = ?", [item_id])
    return rows[0][0] if rows else None


def _context(
    project: Project, explanation: Explanation | None, itself: int | None = None
) -> tuple[tuple[Neighbour, ...], dict[str, str]]:
    """The similar examples that the project still holds, and the classes' captions."""
    if explanation is None:
        return (), {}
    details = example_details(project, [similar.example_id for similar in explanation.similar])
    layout = catalogue_layout(project)
    neighbours = tuple(
        Neighbour(
            known.id,
            known.title,
            known.label,
            known.call_number,
            similar.similarity,
            class_number(known.call_number, layout.scheme if layout else None),
        )
        for similar in explanation.similar
        if (known := details.get(similar.example_id)) and known.id != itself
    )
    book = load_classes(project)
    return neighbours, {
        name: caption for name in explanation.classes if (caption := book.description(name))
    }
