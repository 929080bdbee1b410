"""How the method arrived at its scores."""

from collections.abc import Sequence

from shelver_engine import Inspection
from shelver_engine.methods.explanation import (
    AxisPlot,
    Explanation,
    SourceSplit,
    WordRow,
    WordTable,
)
from shelver_gui.inspector.axis_rows import AxisRows, is_inside, most_telling_first
from shelver_gui.inspector.figures import figure
from shelver_gui.inspector.section import MoreButton, Section
from shelver_gui.inspector.sum_table import SumRow, SumTable
from shelver_gui.inspector.text_block import Look, Run, TextBlock, shortened

_FEW_WORDS, _MOST_WORDS = 7, 200
_FEW_AXES = 4


class Breakdown(Section):
    def __init__(self) -> None:
        super().__init__(self.tr("How the scores add up"))
        self._explanation: Explanation | None = None
        self.table = SumTable(self.tr("Parts of each score"))
        self.axes = AxisRows(self.tr("Axes, most telling first"))
        self.legend = TextBlock(self.tr("Legend"))
        self.note = TextBlock(self.tr("How to read the breakdown"))
        self.more = MoreButton()
        self.more.clicked.connect(self._fill)
        self.add(self.legend, self.table, self.axes, self.more, self.note)
        self.heading.setChecked(False)

    def show_item(self, inspection: Inspection) -> None:
        self._explanation = inspection.explanation
        self._fill()

    def _fill(self) -> None:
        explanation = self._explanation
        if explanation is None or explanation.label is None:
            self.hide()
            return
        viewed = explanation.classes.index(explanation.label)
        breakdown = explanation.breakdown
        self.table.setVisible(not isinstance(breakdown, AxisPlot))
        self.axes.setVisible(isinstance(breakdown, AxisPlot))
        self.legend.setVisible(isinstance(breakdown, AxisPlot))
        match breakdown:
            case WordTable():
                self._show_words(explanation, breakdown, viewed)
            case AxisPlot():
                self._show_axes(explanation, breakdown, viewed)
            case SourceSplit():
                self._show_sources(explanation, breakdown, viewed)
        self.show()

    def _show_words(self, explanation: Explanation, table: WordTable, viewed: int) -> None:
        self.heading.setText(self.tr("Scores, word by word"))
        words = sorted(table.rows, key=lambda row: (-row.products[viewed], -max(row.products)))
        # A row that sums up a single word would save no room.
        long = len(words) > _FEW_WORDS + 1
        shown = _FEW_WORDS if long and not self.more.isChecked() else _MOST_WORDS
        rows = [_word_row(word) for word in words[:shown]]
        if rest := words[shown:]:
            sums = map(sum, zip(*(word.products for word in rest), strict=True))
            rows.append(SumRow(self.tr("{0} others").format(len(rest)), ("", *map(figure, sums))))
        rows.append(SumRow(self.tr("Score"), ("", *map(figure, explanation.scores))))
        self.table.show_sums((self.tr("ICF"), *explanation.classes), rows, viewed + 1)
        self.more.offer(self.tr("Show more words") if long else "")
        note = self.tr(
            "Each cell: how often the class’s examples use the word → that count times ICF, "
            "for each time it stands in this text. ICF is highest for a word that few classes use."
        )
        if table.unknown:
            unknown = shortened(", ".join(table.unknown[:40]), 120)
            note += "\n" + self.tr("In no example: {0}").format(unknown)
        self.note.show_text(note, Look.MUTED)

    def _show_axes(self, explanation: Explanation, plot: AxisPlot, viewed: int) -> None:
        self.heading.setText(self.tr("Where it lies on each axis"))
        classes = explanation.classes
        rival = next((column for column in range(len(classes)) if column != viewed), viewed)
        axes = most_telling_first(plot.axes, viewed, rival)
        long = len(axes) > _FEW_AXES + 1
        shown = axes[:_FEW_AXES] if long and not self.more.isChecked() else axes
        self.axes.show_axes(shown, classes, viewed, rival)
        self.more.offer(self.tr("Show all {0} axes").format(len(axes)) if long else "")
        kept = [axis for axis in axes if axis.kept]
        inside = sum(is_inside(axis, viewed) for axis in kept)
        runs: list[Run] = [("● ", Look.PLAIN), (self.tr("This item"), Look.MUTED)]
        usual = self.tr("Usual range of {0}")
        runs += [("\n■ ", 0), (usual.format(classes[viewed]), Look.MUTED)]
        if rival != viewed:
            runs += [("\n━ ", 1), (usual.format(classes[rival]), Look.MUTED)]
        self.legend.show_runs(runs)
        note = self.tr("In range on {0} of {1} kept axes.").format(inside, len(kept))
        if any(explanation.scores) and max(explanation.scores) <= 0:
            note += " " + self.tr("Scores are distances: the nearer to zero, the better.")
        self.note.show_text(note, Look.MUTED)

    def _show_sources(self, explanation: Explanation, split: SourceSplit, viewed: int) -> None:
        self.heading.setText(self.tr("Scores, source by source"))
        # A source may give these classes nothing but rounding noise.
        least = 1e-6 * max(abs(value) for part in split.parts for value in part.values)
        parts = (part for part in split.parts if max(map(abs, part.values)) > least)
        rows = [SumRow(part.name, _figures(part.values)) for part in parts]
        rows.append(SumRow(self.tr("Score"), _figures(explanation.scores)))
        self.table.show_sums(explanation.classes, rows, viewed)
        self.more.offer("")
        note = self.tr("Judged on words alone, without their meaning.")
        self.note.show_text(note if split.words_only else "", Look.MUTED)


def _figures(values: Sequence[float]) -> tuple[str, ...]:
    return tuple(map(figure, values))


def _word_row(word: WordRow) -> SumRow:
    cells = (
        f"{count} → {figure(product)}" if count else "0"
        for count, product in zip(word.counts, word.products, strict=True)
    )
    name = word.word if word.repeats == 1 else f"{word.repeats}× {word.word}"
    return SumRow(name, (figure(word.icf), *cells))
