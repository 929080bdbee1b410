"""XLSX. Libraries either hold a sheet as one block, or drop its links or number formats."""

import posixpath
import re
from collections.abc import Collection, Iterator
from functools import cache, partial
from xml.etree.ElementTree import Element, XMLPullParser
from zipfile import ZipFile

from shelver_engine.catalogue.tables.cells import linked
from shelver_engine.catalogue.tables.workbooks.numbers import built_in_format, shown_number
from shelver_engine.catalogue.tables.workbooks.sheet import Area, Cells, Sheet
from shelver_engine.progress import Progress

_ESCAPE = re.compile("_x(00[0-9A-Fa-f]{2})_")
_LINK_FORMULA = re.compile(r'HYPERLINK\("([^"]*)"\s*(?:[,;]\s*"([^"]*)"\s*\)|[,;)])', re.I)


class Workbook:
    def __init__(self, archive: ZipFile, progress: Progress) -> None:
        self._archive, self._progress = archive, progress
        self._members = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        self._strings: list[str] = []
        self._formats: list[str] = []
        self._from_1904 = False

    def sheets(self) -> list[Sheet]:
        book = dict(self._related("").values()).get("officeDocument", "xl/workbook.xml")
        related = self._related(book)
        parts = dict(related.values())
        strings = parts.get("sharedStrings", "xl/sharedStrings.xml")
        if strings.lower() in self._members:
            self._strings = [_text(item) for item in self._elements(strings, ["si"])]
        if (styles := parts.get("styles", "xl/styles.xml")).lower() in self._members:
            self._read_formats(styles)
        sheets = []
        for element in self._elements(book, ["workbookPr", "sheet"]):
            if _name(element.tag) == "workbookPr":
                self._from_1904 |= element.get("date1904") in ("1", "true")
                continue
            kind, part = related.get(_relation(element), ("", ""))
            if kind == "worksheet":
                visible = element.get("state", "visible") == "visible"
                sheets.append(Sheet(element.attrib["name"], visible, partial(self._cells, part)))
        return sheets

    def _elements(self, part: str, names: Collection[str]) -> Iterator[Element]:
        """Each is emptied after its turn."""
        parser: XMLPullParser[Element] = XMLPullParser()
        with self._archive.open(self._members[part.lower()]) as stream:
            while chunk := stream.read(1 << 16):
                self._progress.check()
                parser.feed(chunk)
                for *_, element in parser.read_events():
                    if isinstance(element, Element) and _name(element.tag) in names:
                        yield element
                        element.clear()
        parser.close()

    def _related(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the place of what a part refers to, by id."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing.lower() not in self._members:
            return {}
        related = {}
        for one in self._elements(listing, ["Relationship"]):
            kind, target = posixpath.basename(one.get("Type", "")), one.get("Target", "")
            if kind != "hyperlink":
                target = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            related[one.get("Id", "")] = kind, target
        return related

    def _read_formats(self, part: str) -> None:
        own: dict[int, str] = {}
        for group in self._elements(part, ["numFmts", "cellXfs"]):
            styles = [(int(one.get("numFmtId", 0)), one.get("formatCode", "")) for one in group]
            if _name(group.tag) == "numFmts":
                own = dict(styles)
            else:
                self._formats = [own.get(number, built_in_format(number)) for number, _ in styles]

    def _cells(self, part: str) -> Cells:
        cells, related, row = Cells(self._progress), self._related(part), -1
        for element in self._elements(part, ("row", "mergeCell", "hyperlink")):
            if (name := _name(element.tag)) == "row":
                row, column = int(element.get("r", row + 2)) - 1, -1
                for cell in element:
                    letters = cell.get("r", "").rstrip("0123456789")
                    column = _column(letters) if letters else column + 1
                    if len(cell):
                        cells.put(row, column, self._shown(cell))
            elif name == "mergeCell":
                cells.merge(_area(element.attrib["ref"]))
            elif link := related.get(_relation(element)):
                place = element.get("location")
                target = f"{link[1]}#{place}" if place else link[1]
                cells.link(_area(element.attrib["ref"]), target)
        return cells

    def _shown(self, cell: Element) -> str:
        kind, value, link = cell.get("t", "n"), "", None
        for child in cell:
            if (name := _name(child.tag)) == "v":
                value = child.text or ""
            elif name == "is":
                return _text(child)
            elif name == "f":
                link = _LINK_FORMULA.match(child.text or "")
        if link and (link[2] or not value):
            return linked(link[2] or link[1], link[1])
        if not value or kind == "e":
            return ""
        if kind == "s":
            value = self._strings[int(value)]
        elif kind == "b":
            value = "FALSE" if value == "0" else "TRUE"
        elif kind == "n":
            style = int(cell.get("s", 0))
            number_format = self._formats[style] if style < len(self._formats) else ""
            value = shown_number(float(value), number_format, self._from_1904)
        elif kind == "d":
            value = value.replace("T", " ").removesuffix("Z").removesuffix(" 00:00:00")
        return linked(value, link[1]) if link else value


@cache
def _name(tag: str) -> str:
    """Without the namespace, which differs in strict files."""
    return tag.rpartition("}")[2]


def _relation(element: Element) -> str:
    return next((value for key, value in element.items() if key.endswith("}id")), "")


def _text(item: Element) -> str:
    """Without the readings that Japanese text carries."""
    runs = (run for run in item if _name(run.tag) != "rPh")
    text = "".join(one.text or "" for run in runs for one in run.iter() if _name(one.tag) == "t")
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


@cache
def _column(letters: str) -> int:
    places = enumerate(reversed(letters.strip("$").upper()[:4]))
    return int(sum((ord(letter) - 64) * 26**place for place, letter in places)) - 1


def _area(reference: str) -> Area:
    corners = re.findall(r"([A-Za-z]+)\$?(\d+)", reference) or [("A", "0")]
    (left, top), (right, bottom) = corners[0], corners[-1]
    return Area(int(top) - 1, _column(left), int(bottom) - 1, _column(right))
