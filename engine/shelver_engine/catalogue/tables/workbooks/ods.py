"""ODS. Libraries unfold its runs of empty cells, of which a sheet may have a billion."""

import re
from typing import IO
from xml.parsers import expat

from shelver_engine.catalogue.tables.cells import linked
from shelver_engine.catalogue.tables.table import check_cells
from shelver_engine.catalogue.tables.workbooks.numbers import plain_number
from shelver_engine.catalogue.tables.workbooks.sheet import Area, Cells, Sheet
from shelver_engine.progress import Progress

_CELLS = ("table:table-cell", "table:covered-table-cell")
_ASIDES = ("office:annotation", "draw:frame", "draw:custom-shape", "table:shapes")
_SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_LINK_FORMULA = re.compile(r'HYPERLINK\("([^"]*)"\s*[;)]')


def read_sheets(content: IO[bytes], progress: Progress) -> list[Sheet]:
    reader, parser = _Reader(progress), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.CharacterDataHandler = reader.text
    while chunk := content.read(1 << 16):
        progress.check()
        parser.Parse(chunk)
    parser.Parse(b"", True)
    return reader.sheets


class _Reader:
    def __init__(self, progress: Progress) -> None:
        self.sheets: list[Sheet] = []
        self._cells = Cells(progress)
        self._merged: list[Area] = []
        self._hidden_styles: set[str] = set()
        self._style = ""
        self._row = self._height = self._column = self._asides = 0
        self._cell: dict[str, str] = {}
        self._parts: list[str] = []
        self._in_paragraph = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._asides or tag in _ASIDES:
            self._asides += 1
        elif tag in _CELLS:
            self._cell, self._parts = attributes, []
        elif tag == "text:p":
            self._parts += "\n" * bool(self._parts)
            self._in_paragraph = True
        elif tag in _SPACES:
            self._parts.append(_SPACES[tag] * min(int(attributes.get("text:c", 1)), 100))
        elif tag == "text:a":
            self._cell.setdefault("link", attributes.get("xlink:href", ""))
        elif tag == "table:table-row":
            self._column, self._height = 0, int(attributes.get("table:number-rows-repeated", 1))
        elif tag == "table:table":
            cells = self._cells = Cells(self._cells.progress)
            self._row, self._merged = 0, []
            visible = attributes.get("table:style-name") not in self._hidden_styles
            self.sheets.append(Sheet(attributes.get("table:name", ""), visible, lambda: cells))
        elif tag == "style:style":
            self._style = attributes.get("style:name", "")
        elif tag == "style:table-properties" and attributes.get("table:display") == "false":
            self._hidden_styles.add(self._style)

    def text(self, text: str) -> None:
        if self._in_paragraph and not self._asides:
            self._parts.append(text)

    def end(self, tag: str) -> None:
        if self._asides:
            self._asides -= 1
        elif tag == "text:p":
            self._in_paragraph = False
        elif tag in _CELLS:
            self._end_cell()
        elif tag == "table:table-row":
            self._row += self._height
        elif tag == "table:table":
            for area in self._merged:
                self._cells.merge(area)

    def _end_cell(self) -> None:
        top, left = self._row, self._column
        self._column += int(self._cell.get("table:number-columns-repeated", 1))
        text = _shown(self._cell, "".join(self._parts))
        if not text.strip():
            return
        formula = _LINK_FORMULA.search(self._cell.get("table:formula", ""))
        text = linked(text, formula[1] if formula else self._cell.get("link"))
        check_cells(self._height, self._column - left)
        for row in range(top, top + self._height):
            for column in range(left, self._column):
                self._cells.put(row, column, text)
        if (height := int(self._cell.get("table:number-rows-spanned", 1))) > 1:
            self._merged.append(Area(top, left, top + height - 1, left))


def _shown(cell: dict[str, str], text: str) -> str:
    """As in other workbooks, dates are ISO and no digit is rounded away."""
    if date := cell.get("office:date-value"):
        return date.replace("T", " ").removesuffix(" 00:00:00")
    if cell.get("calcext:value-type") == "error":
        return ""
    if (value := cell.get("office:value")) and cell.get("office:value-type") != "string":
        plain = plain_number(float(value))
        is_whole = re.sub(r"\D", "", plain).strip("0") in re.sub(r"\D", "", text)
        return text if text and is_whole and "E+" not in text else plain
    return text or cell.get("office:string-value") or cell.get("office:boolean-value", "").upper()
