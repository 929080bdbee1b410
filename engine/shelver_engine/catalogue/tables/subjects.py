"""The columns of a table that hold subject headings."""

from collections.abc import Sequence
from dataclasses import dataclass

from shelver_engine.catalogue.assignments import Assignment
from shelver_engine.catalogue.records import Layout, LayoutNeeded, Role
from shelver_engine.catalogue.tables import column_names as names
from shelver_engine.catalogue.tables.cells import LIST_SEPARATOR, plain_cell
from shelver_engine.catalogue.tables.column_names import column_role, kind_key
from shelver_engine.catalogue.tables.columns import find_column
from shelver_engine.catalogue.tables.table import Row, Table
from shelver_engine.vocabulary.headings import Heading

_TAGS = frozenset(map(kind_key, ("tags", "manual tags")))
# People part these by commas too. In a column of headings, a comma inverts: "Mythology, Norse".
_LOOSE = _TAGS | frozenset(map(kind_key, ("keywords", "author keywords", "mots-clés")))


@dataclass(frozen=True)
class SubjectColumns:
    names: tuple[str, ...] = ()
    places: tuple[tuple[int, bool], ...] = ()  # Each one's position, and whether commas part it.

    @classmethod
    def of(cls, table: Table, chosen: Sequence[str]) -> "SubjectColumns":
        places = []
        for column in chosen:
            at = table.header.index(column)
            # In BibTeX, which has this column, each entry may come from another program.
            is_mixed = "Entry type" in table.header
            places.append(
                (at, kind_key(column) in _LOOSE and (is_mixed or not _lists(table, column)))
            )
        return cls(tuple(chosen), tuple(places))

    def other_text(self, text: tuple[str, ...]) -> tuple[str, ...]:
        """The text columns that hold no headings, of these or of another vocabulary."""
        has_title = any(column_role(column) is Role.TITLE for column in text)

        def is_subjects(column: str) -> bool:
            is_subject_line = kind_key(column) == "subject" and not has_title
            return column in self.names or (
                column_role(column) is Role.SUBJECTS and not is_subject_line
            )

        return tuple(column for column in text if not is_subjects(column))

    def headings(self, row: Row) -> tuple[Heading, ...]:
        found: list[Heading | None] = []
        for at, by_commas in self.places:
            parts = LIST_SEPARATOR.split(plain_cell(row[at]))
            found += map(
                Heading.parse, parts[0].split(",") if by_commas and not parts[1:] else parts
            )
        return tuple(filter(None, found))


def named_column(table: Table, layout: Layout, prefer: Layout) -> str | None:
    """The one that the user named, for this file or for the examples."""
    column = find_column(table, layout.subjects or prefer.subjects or "")
    if layout.subjects and column is None:
        raise LayoutNeeded(f"There is no column “{layout.subjects}”.", table.header, table.sheets)
    return column


def subject_columns(table: Table, named: str | None, label: str | None) -> SubjectColumns:
    """With those that a person confirmed in an earlier export."""
    confirmed = find_column(table, names.ADDED_SUBJECTS[0])
    chosen = [named] if named else _usual(table, label)
    return SubjectColumns.of(table, list(dict.fromkeys(filter(None, (*chosen, confirmed)))))


def subject_cells(
    assignment: Assignment | None, existing: Sequence[Heading], earlier: Sequence[str] = ("", "")
) -> tuple[list[str], int]:
    """An export's two cells, which may hold an earlier one's headings, and how many are new."""
    confirmed, unreviewed = earlier
    if assignment is None or assignment.headings is None:
        return [confirmed, unreviewed], 0
    new = [each.heading.text for each in assignment.new_headings(existing)]
    if assignment.headings_reviewed:
        return ["; ".join(filter(None, (confirmed, *new))), ""], len(new)
    return [confirmed, "; ".join(new)], len(new)


def _usual(table: Table, label: str | None) -> list[str]:
    """The fullest kind, such as "Subject 1" and "Subject 2". Kinds differ in their vocabulary."""
    kinds: dict[str, list[str]] = {}
    for column in table.header:
        if column_role(column) is Role.SUBJECTS or kind_key(column) in _TAGS:
            kinds.setdefault(kind_key(column), []).append(column)

    def filled(kind: str) -> int:
        columns = kinds[kind]
        at = table.header.index(columns[0])
        cells = [row[at] for row in table.rows if row[at].strip()]
        has_several = len(columns) > 1 or _lists(table, columns[0])
        # One "Subject" for each row is a class, or the subject line of a message.
        if kind in names.SUBJECT:
            return len(cells) if has_several and label not in columns else 0
        has_several |= kind in _LOOSE and any("," in cell for cell in cells)
        return len(cells) if has_several or label not in columns else 0

    counts = {kind: filled(kind) for kind in sorted(kinds)}
    best = max(counts, key=counts.__getitem__, default="")
    return kinds[best] if counts.get(best) else []


def _lists(table: Table, column: str) -> bool:
    at = table.header.index(column)
    return any(LIST_SEPARATOR.search(row[at].strip()) for row in table.rows)
