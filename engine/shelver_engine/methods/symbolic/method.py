"""The symbolic method as a Shelver method."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from shelver_engine.analysis.terms import Counts
from shelver_engine.analysis.words import Analysis
from shelver_engine.arrays import Arrays, Floats
from shelver_engine.encoders.contract import TextEncoder
from shelver_engine.methods.certainty.rule import Certainty
from shelver_engine.methods.contract import Example, Examples, Method, Scores
from shelver_engine.methods.example_words import ExampleWords
from shelver_engine.methods.explaining import Focus, term_spans, word_evidence
from shelver_engine.methods.explanation import Axis, AxisPlot, Explanation
from shelver_engine.methods.folds import duplicate_groups
from shelver_engine.methods.lineages import Lineages
from shelver_engine.methods.options import Options
from shelver_engine.methods.symbolic import default_form
from shelver_engine.methods.symbolic.space import Space
from shelver_engine.progress import Progress


@dataclass(frozen=True)
class SymbolicModel:
    options: Options
    words: ExampleWords
    space: Space
    certainty: Certainty

    @property
    def classes(self) -> tuple[str, ...]:
        return self.words.classes

    @property
    def lineages(self) -> Lineages:
        return self.words.lineages

    def uses(self, encoder: TextEncoder | None) -> bool:
        return False

    def held_out(self, encoder: TextEncoder | None) -> Floats:
        return self.certainty.held_out

    def score(
        self, texts: Sequence[str], encoder: TextEncoder | None, progress: Progress
    ) -> Scores:
        items = self.words.count(texts, progress)
        values = self.space.score(self.space.project(items.known))
        return self.certainty.judge(
            self.space.appraise(values, items, self.words.profiles), self.lineages
        )

    def explain(
        self,
        text: str,
        label: str | None,
        encoder: TextEncoder | None,
        earlier: Sequence[str] = (),
    ) -> Explanation:
        item = self.words.count([text], Progress())
        points = self.space.project(item.known)
        scores = self.space.score(points)[0]
        focus = Focus.of(scores, self.classes, label)
        shown = tuple(self.classes[position] for position in focus.shown)
        spans = term_spans(text, self.words.analysis)
        return Explanation(
            shown,
            tuple(scores[focus.shown].tolist()),
            self.classes[focus.subject] if self.words.profiles.knows_any(item.known)[0] else None,
            self._plot(points[0], focus.shown, shown),
            word_evidence(text, spans, self._pulls(item, list(spans), focus)),
            self.words.similar(item),
        )

    def _plot(self, point: Floats, shown: list[int], names: tuple[str, ...]) -> AxisPlot:
        """Axes named after the shown classes come first, in their order; then the kept ones."""
        intervals = self.space.intervals
        centres, half_widths = intervals.centres[shown].T, intervals.half_widths[shown].T
        lows, highs = (centres - half_widths).tolist(), (centres + half_widths).tolist()
        axes = [
            Axis(name, bool(kept), float(point[axis]), tuple(lows[axis]), tuple(highs[axis]))
            for axis, (name, kept) in enumerate(
                zip(self.space.axis_names, self.space.kept, strict=True)
            )
        ]
        ranks = {name: rank for rank, name in enumerate(names)} if self.space.grading else {}
        axes.sort(key=lambda axis: (ranks.get(axis.name, len(ranks)), not axis.kept))
        return AxisPlot(tuple(axes))

    def _pulls(self, item: Counts, terms: list[str], focus: Focus) -> dict[str, float]:
        """How far each term moves the item from the rival's centre towards the subject's.

        In the default form this is exactly the term's part in the gap between their scores.
        """
        space = self.space
        centres = space.intervals.centres
        away = 0.0 if focus.rival is None else centres[focus.rival]
        direction = (centres[focus.subject] - away) * space.kept
        if space.grading:
            direction *= 2 / space.grading.unit**2
        vector = space.vectors(item.known)
        pulls = vector.data * (space.weights[vector.indices] @ direction)
        by_position = dict(zip(vector.indices.tolist(), pulls.tolist(), strict=True))
        positions = self.words.vocabulary.positions(terms).tolist()
        return {term: by_position.get(at, 0.0) for term, at in zip(terms, positions, strict=True)}

    def corrected(
        self, added: Sequence[Example], removed: Sequence[Example], encoder: TextEncoder | None
    ) -> "SymbolicModel":
        """What a removed example taught the projection stays until the next training."""
        change = self.words.changed(added, removed)
        space = self.space.corrected(
            change.added_counts, change.added_labels, change.words.profiles
        )
        return replace(self, words=change.words, space=space)

    def to_arrays(self) -> Arrays:
        return {**self.words.to_arrays(), **self.space.to_arrays(), **self.certainty.to_arrays()}


def train(
    examples: Examples, options: Options, encoder: TextEncoder | None, progress: Progress
) -> SymbolicModel:
    words = ExampleWords.read(examples, Analysis.of(options.language, stemming=True), progress)
    groups = duplicate_groups(examples.texts)
    if not options.as_published:
        return SymbolicModel(options, words, *default_form.fit(words, groups, progress))
    # Imported late, since the graph and eigenvalue modules of scipy are slow to load.
    from shelver_engine.methods.symbolic import published_form

    return SymbolicModel(options, words, *published_form.fit(words, groups, options, progress))


def load(arrays: Arrays, options: Options) -> SymbolicModel:
    words = ExampleWords.from_arrays(arrays)
    return SymbolicModel(options, words, Space.from_arrays(arrays), Certainty.from_arrays(arrays))


METHOD = Method(train, load)
