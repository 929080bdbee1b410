"""What one pictured page says, at any rotation and within a bounded time."""

import cmath
import math
from collections.abc import Iterator, Sequence

import regex
from PIL import Image

from shelver_engine.documents.recognition.networks import Line, find_lines, read_line
from shelver_engine.documents.recognition.sight import Sight
from shelver_engine.documents.wording import is_vietnamese

# Lengths are in line heights, as `Line.span` is.
_MOST_READ = 950  # About 2,800 characters, which keeps a dense page within five seconds.
_LEAST_WRITING = 20  # Less that cannot be read is a fence or a logo, not writing.
_MARK = 5  # A shorter line that cannot be read is a tick, a speck or initials.
_CHARACTERS_PER_HEIGHT = 2.5
_SAMPLE_LINES, _SAMPLE_LENGTH = 5, 12

_CLEAR, _USABLE = 0.9, 0.7  # The reader's belief in a line.
# In a script that it lacks, the reader is sure of the digits and stops, and leaves out the rest.
_LEAST_CHARACTERS_PER_HEIGHT = 1.0
_WIDE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")
# It knows Greek letters only as formulas use them, without accents.
_GREEK_WORD = regex.compile(r"\p{Greek}{3}")


def recognise(page: Image.Image) -> Sight:
    lines = find_lines(page)
    if not lines:
        return Sight()
    angle, legible = _direction(page, lines)
    rows = list(_rows([line.facing(angle) for line in lines], angle))
    writing = sum(line.span for row in rows for line in row)
    texts, tried, clear, missed = [], 0.0, 0.0, 0.0
    for row in rows if legible else ():
        if tried > _MOST_READ:
            break
        readings = [(line, *read_line(page, line)) for line in row]
        tried += sum(line.span for line in row)
        clear += sum(line.span for line, text, belief in readings if _is_clear(line, text, belief))
        usable = {line: text for line, text, belief in readings if _is_usable(line, text, belief)}
        missed += sum(line.span for line in row if line not in usable and line.span > _MARK)
        texts.append(" ".join(usable.values()))
    if 2 * clear <= tried:
        return Sight(illegible=_characters(writing))
    text = "\n".join(filter(None, texts))
    # Of Vietnamese, it leaves out most letters with two marks: about one character in eight.
    illegible = len(text) // 8 if is_vietnamese(text) else _characters(missed)
    return Sight(text, illegible, is_cut=len(texts) < len(rows))


def _characters(length: float) -> int:
    return round(length * _CHARACTERS_PER_HEIGHT) if length >= _LEAST_WRITING else 0


def _is_usable(line: Line, text: str, belief: float) -> bool:
    characters = len(text.replace("  ", "")) + 2 * len(_WIDE.findall(text))
    is_full = characters >= _LEAST_CHARACTERS_PER_HEIGHT * (line.span - 1)
    return belief >= _USABLE and is_full and not _GREEK_WORD.search(text)


def _is_clear(line: Line, text: str, belief: float) -> bool:
    return belief >= _CLEAR and _is_usable(line, text, belief)


def _direction(page: Image.Image, lines: Sequence[Line]) -> tuple[float, bool]:
    """The angle at which the writing runs, and whether any of a sample can be read that way."""
    # Doubling the angles makes opposite directions agree.
    axis = cmath.phase(sum(cmath.rect(line.span - 1, 2 * line.angle) for line in lines)) / 2
    longer = sorted(lines, key=lambda line: -line.span)[: max(len(lines) // 2, _SAMPLE_LINES)]
    sample = [
        line._replace(length=min(line.length, _SAMPLE_LENGTH * line.height))
        for line in longer[:: math.ceil(len(longer) / _SAMPLE_LINES)]
    ]
    clear = {}
    for angle in (axis, axis + math.pi):
        turned = [line.facing(angle) for line in sample]
        clear[angle] = sum(_is_clear(line, *read_line(page, line)) for line in turned)
        if 2 * clear[angle] > len(sample):
            break
    best = max(clear, key=clear.__getitem__)
    return best, clear[best] > 0


def _rows(lines: Sequence[Line], angle: float) -> Iterator[list[Line]]:
    """From top to bottom, and each from left to right, once the page is turned upright."""

    def place(line: Line) -> complex:
        return complex(line.x, line.y) * cmath.rect(1, -angle)

    row: list[Line] = []
    for line in sorted(lines, key=lambda line: place(line).imag):
        if row and place(line).imag - place(row[0]).imag > min(line.height, row[0].height) / 2:
            yield sorted(row, key=lambda line: place(line).real)
            row = []
        row.append(line)
    yield sorted(row, key=lambda line: place(line).real)
