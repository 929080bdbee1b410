"""The item's text, with the words for and against a class marked where they stand."""

import re
from collections.abc import Sequence
from itertools import groupby

from shelver_engine import Inspection
from shelver_engine.methods.explanation import Explanation, WordEvidence
from shelver_gui.inspector.figures import figure
from shelver_gui.inspector.section import MoreButton, Section
from shelver_gui.inspector.text_block import Look, Run, TextBlock, shortened

# In characters. Laying out text is what makes showing an item slow.
_BESIDE_EVIDENCE, _AS_PREVIEW, _AT_MOST = 600, 2_000, 20_000
_CONTEXT = 50  # Either side of a telling word that stands past the opening.
_LISTED, _MARKED = 6, 10  # Words on each side. Marking every one would hide the strong.
_FAINT = 0.02  # Of the strongest word's weight.
_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*\n){2,}")


def sides(words: Sequence[WordEvidence], count: int) -> list[WordEvidence]:
    """The strongest words for and the strongest against, together and strongest first."""
    faint = max((abs(word.weight) for word in words), default=0) * _FAINT
    in_favour = [word for word in words if word.weight > faint][:count]
    against = [word for word in words if word.weight < -faint][:count]
    return sorted(in_favour + against, key=lambda word: -abs(word.weight))


def excerpts(text: str, words: Sequence[WordEvidence], length: int) -> list[tuple[int, int]]:
    """The opening, and the surroundings of the strongest words that the opening lacks."""
    found = [(0, _word_end(text, length))]
    for start, end in sorted(word.spans[0] for word in words[:_LISTED] if word.spans):
        if end <= found[-1][1]:
            continue
        before, after = _word_end(text, max(start - _CONTEXT, 0)), _word_end(text, end + _CONTEXT)
        if before <= found[-1][1]:
            found[-1] = (found[-1][0], after)
        else:
            found.append((before, after))
    return found


def marked_runs(text: str, words: Sequence[WordEvidence], length: int) -> list[Run]:
    """Cut into runs here, since Qt counts positions in UTF-16 and the spans do not."""
    runs: list[Run] = []
    for first, last in excerpts(text, words, length):
        looks = [Look.PLAIN] * (last - first)
        for word in reversed(words):  # Where spans overlap, the strongest word has the last say.
            for start, end in word.spans:
                if start < last and end > first:
                    start, end = max(start, first) - first, min(end, last) - first
                    looks[start:end] = [_look(word)] * (end - start)
        position = first
        for look, group in groupby(looks):
            end = position + len(list(group))
            runs.append((_BLANK_LINES.sub("\n\n", text[position:end]), look))
            position = end
        if last < len(text):
            runs.append((" […]", Look.MUTED))
    return runs


def _word_end(text: str, position: int) -> int:
    space = text.find(" ", position, position + 20)
    return space if space >= 0 else min(position, len(text))


def _look(word: WordEvidence) -> Look:
    return Look.FOR if word.weight > 0 else Look.AGAINST


class Passage(Section):
    def __init__(self) -> None:
        super().__init__(self.tr("Text"))
        self._text = ""
        self._words: list[WordEvidence] = []
        self.evidence = TextBlock(self.tr("Words for and against"), tab_stop=True)
        self.text = TextBlock(self.tr("The item’s text"), tab_stop=True)
        self.note = TextBlock(self.tr("How much of the text is shown"))
        self.more = MoreButton()
        self.more.clicked.connect(self._fill)
        self.add(self.evidence, self.text, self.note, self.more)

    def show_item(self, inspection: Inspection) -> None:
        explanation = inspection.explanation
        self._text = inspection.text
        self._words = sides(explanation.words, _MARKED) if explanation else []
        self.heading.setText(self.tr("Telling words") if self._words else self.tr("Text"))
        self.evidence.show_runs(self._listed(explanation) if explanation else [])
        self._fill()
        says_more = self._words or self._text.strip() not in ("", inspection.title)
        self.setVisible(bool(says_more))

    def _fill(self) -> None:
        opening = _BESIDE_EVIDENCE if self._words else _AS_PREVIEW
        whole, size = self.more.isChecked(), len(self._text)
        self.text.show_runs(marked_runs(self._text, self._words, _AT_MOST if whole else opening))
        self.more.offer(self.tr("Show more text") if _word_end(self._text, opening) < size else "")
        note = self.tr("The first {0:,} of {1:,} characters.").format(_AT_MOST, size)
        self.note.show_text(note if whole and size > _AT_MOST else "", Look.MUTED)

    def _listed(self, explanation: Explanation) -> list[Run]:
        """The two lists are also the legend of the marks."""
        runs: list[Run] = []
        # Words are weighed between the viewed class and the best other one.
        rival = next((label for label in explanation.classes if label != explanation.label), None)
        captions = {
            Look.FOR: self.tr("For {0}:").format(explanation.label),
            Look.AGAINST: self.tr("Against, for {0}:").format(rival)
            if rival
            else self.tr("Against:"),
        }
        for look, caption in captions.items():
            words = [word for word in self._words if _look(word) is look][:_LISTED]
            if words:
                runs.append((caption, Look.MUTED))
                for word in words:
                    runs += [("  ", Look.PLAIN), (shortened(word.word, 40), look)]
                    runs.append(("\N{NO-BREAK SPACE}" + figure(word.weight), Look.MUTED))
                runs.append(("\n", Look.PLAIN))
        return runs
