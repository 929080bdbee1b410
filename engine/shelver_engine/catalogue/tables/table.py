"""Finding the header and the records among the rows of a table as people save it."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from shelver_engine.catalogue.records import check_count
from shelver_engine.catalogue.tables import column_names as names
from shelver_engine.catalogue.tables.column_names import kind_key, name_key
from shelver_engine.counting import counted
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress

Row = tuple[str, ...]
MAX_COLUMNS = 16_384
MAX_CELLS = 50_000_000
SAMPLE_ROWS = 200
_HEADER_WITHIN = 50
_NUMBER = re.compile(r"[-+$€£]?\d[\d.,/: -]*")
_RULE = re.compile(r"[-=_|:+* ]{3,}")
_SUBTOTAL = ("subtotal", "sub-tota")  # As far as its first eight characters go.
_FOOTER = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|count)[\s:]+"
    r"(?:(?:row|record|item|title|book)s?[\s:]+)?\d[\d., ]*"
    r"(?:(?:row|record|item|title|book)s?)?|\(?\d[\d.,]* (?:row|record)s?(?: \w+)?\)?\.?"
    r"|(?:exported|generated|printed)(?::| on| at| by) .*\d{4}.*|end of (?:report|list|file)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Table:
    header: Row  # Distinct names.
    rows: Sequence[Row]  # At least as wide as the header.
    problems: Mapping[int, str] = field(default_factory=dict)  # By position in `rows`.
    notes: tuple[str, ...] = ()
    has_header: bool = True
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    separator: str = ","


def is_blank(row: Row) -> bool:
    return not any(map(str.strip, row))


def known_names(row: Row, wanted: Collection[str]) -> int:
    """How many of the cells are ordinary column names, or among the `wanted` name keys."""
    cells = (cell for cell in row[:500] if len(cell) < 80)
    return sum(kind_key(cell) in names.KNOWN or name_key(cell) in wanted for cell in cells)


def check_cells(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ShelverError(f"The table has more than {MAX_COLUMNS:,} columns.")
    if rows * columns > MAX_CELLS:
        raise ShelverError(f"The table has more than {MAX_CELLS:,} cells. Remove some columns.")


def build_table(
    rows: Sequence[Row], problems: Mapping[int, str], wanted: Collection[str], progress: Progress
) -> Table:
    """`rows` holds no blank row. `wanted` holds the keys of the names that the user gave."""
    if not rows:
        return Table((), ())
    sample = rows[:SAMPLE_ROWS]
    check_cells(len(rows), max(map(len, sample[:_HEADER_WITHIN])))
    start, has_header = _find_header(sample, wanted)
    notes = []
    if start:
        first = " ".join(" ".join(rows[0]).split())[:60]
        notes.append(f"Skipped {counted(start, 'row')} above the table, starting “{first}”.")
    written = rows[start] if has_header else ()
    start += has_header
    if not has_header:
        notes.append("No header was found, so the first row is read as a record.")
    header = _header(written, sample[start:])
    end = len(rows)
    while end > max(start + 1, len(rows) - 3) and _is_footer(rows[end - 1], len(header)):
        end -= 1
        notes.append(f"Skipped the closing row “{' '.join(' '.join(rows[end]).split())[:60]}”.")

    width = len(header)
    repeated = [cell.strip().casefold() for cell in written]
    # Files that were joined end to end repeat the header, and its byte order mark.
    first_names = {
        mark + name
        for cell in written
        for name in (cell, cell.upper(), cell.lower())
        for mark in ("", "\ufeff")
    }
    alignment = _Alignment(header, rows[start : start + 5_000], wanted)
    kept: list[Row] = []
    faults: dict[int, str] = {}
    subtotals = 0
    for position in range(start, end):
        if not position & 0x3FFF:
            progress.check()
        row = rows[position]
        if row[0] in first_names and _repeats_header(row, repeated, len(kept)):
            continue
        if row[0][:8].lower() in _SUBTOTAL and _is_footer(row, width):
            subtotals += 1
            continue
        if position in problems:
            faults[len(kept)] = problems[position]
        if len(row) < width:
            row += ("",) * (width - len(row))
        elif len(row) > width and not alignment.holds(row):
            faults.setdefault(
                len(kept),
                f"The row has {len(row)} cells, but the table has {counted(width, 'column')}. "
                "A cell that holds the separator needs quotation marks.",
            )
        kept.append(row)
    check_count(len(kept))
    if subtotals:
        notes.append(f"Skipped {counted(subtotals, 'subtotal')}.")
    if repeats := end - start - len(kept) - subtotals:
        notes.append(f"Skipped {counted(repeats, 'repeat')} of the header.")
    return Table(header, kept, faults, tuple(notes), has_header)


class _Alignment:
    """Tells a row with extra cells at its end from one that an unquoted separator has shifted."""

    def __init__(self, header: Row, rows: Sequence[Row], wanted: Collection[str]) -> None:
        self._width = len(header)
        self._rows = rows
        read = names.TEXT | names.ANY_CLASS
        named = [
            column
            for column, name in enumerate(header)
            if kind_key(name) in read or name_key(name) in wanted
        ]
        self._last_read = named[-1] if len(named) > 1 else self._width - 1

    @cached_property
    def _seen(self) -> list[set[str]]:
        regular = (row for row in self._rows if len(row) == self._width)
        return [set(column) - {""} for column in zip(*regular, strict=True)]

    @cached_property
    def _numeric(self) -> list[int]:
        read = enumerate(self._seen[: self._last_read + 1])
        return [column for column, seen in read if seen and all(map(_NUMBER.fullmatch, seen))]

    def holds(self, row: Row) -> bool:
        if any(row[column][:1].isalpha() for column in self._numeric):
            return False
        extra = len(row) - self._width
        columns = list(enumerate(self._seen))
        if any(row[column + extra] in seen for column, seen in columns[: self._last_read + 1]):
            return False
        in_place = (row[column] in seen for column, seen in columns[self._last_read :])
        return is_blank(row[self._width :]) or any(in_place)


def _repeats_header(row: Row, header: list[str], records_before: int) -> bool:
    cells = [cell.strip().lstrip("\ufeff").casefold() for cell in row]
    if "\0".join(cells).rstrip("\0") == "\0".join(header).rstrip("\0"):
        return True
    if len(set(cells) & set(header) & names.KNOWN) >= 2:
        raise ShelverError(
            f"A second table with other columns starts after record {records_before:,}. "
            "Save each table as a file or sheet of its own."
        )
    return False


def _is_a_value(row: Row, below: Sequence[Row]) -> bool:
    """Whether a familiar word is a class, such as Work or Books, in a table with no header."""
    return any(
        kind_key(cell) in names.LESSER_TEXT | names.BODY | names.OTHER
        and any(other[column : column + 1] == (cell,) and other != row for other in below)
        for column, cell in enumerate(row[:500])
    )


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) and not _RULE.fullmatch(cell) for cell in row)


def _is_footer(row: Row, width: int) -> bool:
    """In a plain list, "Count 13" may be a title."""
    text = " ".join(row).strip()[:200]
    return bool(_FOOTER.fullmatch(text)) and (width > 1 or ":" in text)


def _find_header(sample: Sequence[Row], wanted: Collection[str]) -> tuple[int, bool]:
    """Where the table starts, and whether that row is a header."""
    filled = [_filled(row) for row in sample]
    usual = sorted(filled)[len(filled) // 2]
    least = min(usual, max(2, (usual + 1) // 2))
    first_full = next(position for position, count in enumerate(filled) if count >= least)

    best, best_score = None, (0, 0)
    for position, row in enumerate(sample[:_HEADER_WITHIN]):
        if filled[position] < min(usual, 2) and len(row) < usual:
            continue  # A title that happens to hold a column's name.
        known = known_names(row, wanted)
        if not known or (known == 1 and _is_a_value(row, sample[position + 1 :])):
            continue
        kinds = set(map(kind_key, row[:500]))
        if kinds & names.TEXT and kinds & names.ANY_CLASS and position <= first_full:
            return position, True
        # Below the first full row, one familiar word may be a record's own title or class.
        names_text = position < 10 and any(
            kind_key(cell) in names.TITLE or name_key(cell) in wanted for cell in row
        )
        convincing = position <= first_full or names_text or (known >= 2 and best is None)
        score = (known, filled[position])
        if convincing and score > best_score:
            best, best_score = position, score
    if best is not None and (best_score[1] >= min(usual, 2) or best >= first_full):
        return best, True
    if _looks_like_header(sample[first_full], sample[first_full + 1 :]):
        return first_full, True
    # Without a header, a short first row may be a record that lacks its class.
    width = len(sample[first_full])
    return next(at for at, row in enumerate(sample) if len(row) >= width and filled[at]), False


def _looks_like_header(row: Row, below: Sequence[Row]) -> bool:
    """For names that Shelver does not know: a header differs in kind from what is under it."""
    differs = False
    for column, cell in enumerate(cell.strip() for cell in row):
        values = [other[column].strip().casefold() for other in below if column < len(other)]
        values = [value for value in values if value]
        if not cell or not values:
            continue
        if _NUMBER.fullmatch(cell) or cell.casefold() in values or len(cell.split()) > 4:
            return False
        numbers = all(any(map(str.isdigit, value[:20])) for value in values)
        if numbers and any(map(str.isdigit, cell)):
            return False
        differs |= numbers or len(set(values)) <= 0.7 * len(values)
    return differs and len(row) > 1


def _header(written: Row, body: Sequence[Row]) -> Row:
    """Distinct names for all columns, with one made up for each that has none."""
    cells = [" ".join(cell.split()) for cell in written]
    if body:
        width, count = Counter(map(len, body)).most_common(1)[0]
        if not written or (width > len(cells) and count >= max(3, 0.9 * len(body))):
            # R writes a column of row numbers and gives it no name.
            numbered = all(row[0] == str(number) for number, row in enumerate(body, 1))
            unnamed = [""] * (width - len(cells))
            cells = unnamed + cells if numbered else cells + unnamed
    seen: Counter[str] = Counter()
    header = []
    for number, cell in enumerate(cells, 1):
        name = cell or f"Column {number}"
        seen[name.casefold()] += 1
        uses = seen[name.casefold()]
        header.append(name if uses == 1 else f"{name} ({uses})")
    return tuple(header)
