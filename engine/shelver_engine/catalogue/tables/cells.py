"""What is written in a cell."""

import re

LIST_SEPARATOR = re.compile(r"[;|\n]")
DEFUSED = ("'=", "'+", "'-", "'@")
_DECIMAL_COMMA = re.compile(r"^(\D{0,8}\d{1,3}),(?=\d+(?:\s|$))")


class Link(str):
    """A cell's text, and where a click on it leads."""

    target: str


def linked(text: str, target: str | None) -> str:
    if not (text and target):
        return text
    link = Link(text)
    link.target = target
    return link


def plain_cell(cell: str) -> str:
    """Without the guards that keep a spreadsheet from changing it: ="004.6" and '=x."""
    cell = cell.strip()
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if cell.startswith(DEFUSED) else cell


def with_decimal_point(number: str) -> str:
    """Much of the world's spreadsheets save the Dewey number 823.914 as 823,914."""
    return _DECIMAL_COMMA.sub(r"\1.", number)
