"""How good the suggested subjects are, on examples that were held out."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from shelver_engine.counting import counted
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.thesaurus import LIKELY

if TYPE_CHECKING:
    from shelver_engine.encoders.contract import TextEncoder
    from shelver_engine.methods.subjects.model import Ranking, SubjectModel

LEAST_EXAMPLES = 20
_TOP = 5
_PARTS = 3


@dataclass(frozen=True)
class SubjectQuality:
    TOO_FEW: ClassVar = f"Subjects can be measured once {LEAST_EXAMPLES} records have headings."

    records: int
    # Means over the records, for the first five suggestions.
    precision: float
    recall: float
    ndcg: float
    # Over all records together, for the suggestions that come ticked.
    ticked_precision: float | None
    ticked_recall: float

    @property
    def sentences(self) -> list[str]:
        ticked = "No heading was likely enough to be ticked."
        if self.ticked_precision is not None:
            ticked = (
                f"Of the headings that come ticked, {self.ticked_precision:.0%} were right. "
                f"They make up {self.ticked_recall:.0%} of the records' headings."
            )
        return [
            f"Subjects were tried on {counted(self.records)}, each without its own headings.",
            f"The first five suggestions held {self.recall:.0%} of a record's headings (recall), "
            f"and {self.precision:.0%} of the five were right (precision).",
            ticked,
            f"The order scores {self.ndcg:.2f}, where 1 means that the right headings always come "
            "first (nDCG@5).",
        ]


def quality_of(rankings: Sequence["Ranking"], right: Sequence[Collection[int]]) -> SubjectQuality:
    """Each record has at least one right subject."""
    gains = [1 / math.log2(place + 2) for place in range(_TOP)]
    precision = recall = ndcg = 0.0
    ticked: list[bool] = []
    for ranking, wanted in zip(rankings, right, strict=True):
        hits = [subject in wanted for subject in ranking.subjects]
        precision += sum(hits[:_TOP]) / _TOP
        recall += sum(hits[:_TOP]) / len(wanted)
        gained = sum(gain for gain, hit in zip(gains, hits, strict=False) if hit)
        ndcg += gained / sum(gains[: len(wanted)])
        ticked += [hit for hit, each in zip(hits, ranking.chances, strict=True) if each >= LIKELY]
    count = len(rankings)
    return SubjectQuality(
        *(count, precision / count, recall / count, ndcg / count),
        sum(ticked) / len(ticked) if ticked else None,
        sum(ticked) / sum(map(len, right)),
    )


def held_out_rankings(
    model: "SubjectModel", encoder: "TextEncoder | None", progress: Progress
) -> tuple[list["Ranking"], list[Collection[int]]]:
    """The ranker is learnt anew too, on the other examples. Gives each one's right subjects."""
    from shelver_engine.methods.subjects.model import best_of
    from shelver_engine.methods.subjects.ranker import fit_ranker

    cases = model.held_out(encoder, progress)
    rankings: list[Ranking] = []
    right: list[Collection[int]] = []
    for part in range(_PARTS):
        others = [case[1:] for at, case in enumerate(cases) if at % _PARTS != part]
        ranker = fit_ranker(others, progress.within("Measuring subjects", part, _PARTS))
        for case in cases[part::_PARTS]:
            rankings.append(best_of(case.shortlist, ranker, ""))
            right.append(model.examples.subjects[case.row])
    return rankings, right
