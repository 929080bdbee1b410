"""Made-up inspections, one for each kind of breakdown."""

from dataclasses import replace
from math import log10

from shelver_engine import Inspection, Neighbour
from shelver_engine.methods.explanation import (
    Axis,
    AxisPlot,
    Explanation,
    SourcePart,
    SourceSplit,
    WordEvidence,
    WordRow,
    WordTable,
)
from shelver_engine.suggestion import Ranked, Status, Suggestion

CLASSES = ("Computer Science", "Biology", "Mathematics", "Chemistry", "Physics")
TEXT = "Introduction to Java Programming"
NEIGHBOURS = (
    Neighbour(7, "Programming in Java for engineers", "005", "005.133 JAV", 0.81, "005.133"),
    Neighbour(9, "Birds of Java and Bali", "Biology", "", 0.42),
)


def evidence(text, word, weight):
    start = text.index(word)
    return WordEvidence(word, weight, ((start, start + len(word)),))


def inspection_of(breakdown, scores, classes=CLASSES, **changes):
    ranking = tuple(
        Ranked(label, score, 0.7 / 4**place)
        for place, (label, score) in enumerate(zip(classes, scores, strict=True))
    )
    words = (evidence(TEXT, "Programming", 0.9), evidence(TEXT, "Introduction", -0.3))
    inspection = Inspection(
        title=TEXT,
        text=TEXT,
        path=None,
        fields=(),
        verdict="",
        suggestion=Suggestion(Status.UNSURE, "The best classes are close.", ranking),
        explanation=Explanation(tuple(classes), tuple(scores), classes[0], breakdown, words, ()),
        neighbours=NEIGHBOURS,
        captions={},
        can_decide=True,
    )
    return replace(inspection, **changes)


def explained(inspection, **changes):
    return replace(inspection, explanation=replace(inspection.explanation, **changes))


def by_words(counts=None, **changes):
    counts = counts or {
        "Introduction": (1, 8, 2, 3, 0),
        "Java": (2, 1, 0, 0, 0),
        "Programming": (4, 0, 2, 0, 1),
    }
    rows = []
    for word, row in counts.items():
        icf = log10(len(row) / sum(map(bool, row)))
        rows.append(WordRow(word, 1, icf, row, tuple(count * icf for count in row)))
    scores = [sum(column) for column in zip(*(row.products for row in rows), strict=True)]
    return inspection_of(WordTable(tuple(rows), ("Zymurgy",)), scores, **changes)


def by_axes(count=12, **changes):
    """The later an axis, the better it parts the first two classes. The last is dropped."""
    axes = tuple(
        Axis(
            f"Axis {number}",
            number < count,
            number / 10,
            (number / 10 - 0.2, -0.2, -0.3, -0.1, 0.0),
            (number / 10 + 0.2, 0.2, 0.1, 0.1, 0.0),
        )
        for number in range(1, count + 1)
    )
    return inspection_of(AxisPlot(axes), (-4.0, -8.0, -16.0, -20.5, -400.0), **changes)


def by_sources(words_only=False, **changes):
    parts = (
        SourcePart("Words", (2.5, 1.0, -0.25, -0.5, -1.0)),
        SourcePart("Meaning", (1.75, -0.5, 0.5, -0.25, -1.5)),
        SourcePart("Similar examples", (1.0, 0.5, 0.0, 0.0, 0.0)),
        SourcePart("Class size", (0.0, 0.0, 0.0, 0.0, 1e-9)),
    )
    scores = [sum(column) for column in zip(*(part.values for part in parts), strict=True)]
    return inspection_of(SourceSplit(parts, words_only), scores, **changes)
