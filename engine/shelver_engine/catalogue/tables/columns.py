"""Which columns of a table are the text, and which is the class."""

import re
from collections.abc import Collection, Sequence

from shelver_engine.catalogue.records import Layout, LayoutNeeded, Role
from shelver_engine.catalogue.tables import column_names as names
from shelver_engine.catalogue.tables.column_names import column_role, kind_key, name_key
from shelver_engine.catalogue.tables.earlier_export import EarlierExport
from shelver_engine.catalogue.tables.table import SAMPLE_ROWS, Table
from shelver_engine.vocabulary.schemes.contract import Scheme
from shelver_engine.vocabulary.schemes.table import likely_scheme, scheme_named

_WORD = re.compile(r"[^\W\d_]{2,}")
_TITLE = re.compile("(?!.*(series|journal|uniform)).*title.*")
_TOPICAL = names.SUBJECT | names.LISTS | names.CATEGORIES | names.HEADINGS
_PEOPLE = re.compile("author(?!it)|publisher|editor(?!ial)|borrower|donor", re.IGNORECASE)


def find_column(table: Table, name: str) -> str | None:
    for key in (str, str.casefold, name_key):
        for column in table.header:
            if key(column) == key(name) != "":
                return column
    return None


def sample_values(table: Table, column: str) -> list[str]:
    """Filled cells from all over the column."""
    position = table.header.index(column)
    values = [row[position] for row in table.rows if row[position]]
    spread = values[:: len(values) // SAMPLE_ROWS + 1]
    return [value.strip() for value in spread if value.strip()]


def _in_order(columns: Collection[str], by_role: bool) -> tuple[str, ...]:
    """Titles first, and never the file's order, so that moving a column changes no score."""
    has_title = any(kind_key(column) in names.TITLE for column in columns)

    def place(column: str) -> tuple[int, int, str]:
        kind, role = kind_key(column), column_role(column)
        rank = 0 if kind in names.TITLE else 1 if kind in names.SUBTITLE else 3
        if kind == "subject" and not (
            by_role and (has_title or not all(map(column_role, columns)))
        ):
            return 2, 0, name_key(column)  # A message's subject line.
        if by_role and role in (Role.SUBJECTS, Role.SERIES, Role.AUTHOR):
            return 2 if has_title else 4, role, name_key(column)
        return rank, 0, name_key(column)

    return tuple(sorted(columns, key=place))


def pick_columns(
    table: Table,
    layout: Layout,
    prefer: Layout,
    roles: frozenset[Role],
    need_labels: bool,
    subjects: str | None = None,
) -> tuple[tuple[str, ...], str | None, list[str]]:
    """The text columns, the class column, and notes on what was guessed."""
    notes: list[str] = []
    text = [_named(table, name) for name in layout.text]
    label = _named(table, layout.label) if layout.label else None
    if label in text:
        raise _ask(table, f"“{label}” cannot be both the text and the class.")
    if not text and table.has_header:
        found = (find_column(table, name) for name in prefer.text)
        text = [column for column in found if column and column != label]
        if len(text) < len(prefer.text):
            # What the examples call "abstract" may be "summary" here.
            text += _text_by_name(table, label, subject=False)
    if label is None:
        # A column that was named as the subjects is no class, and the file then needs none.
        taken, is_needed = [*text, subjects or ""], need_labels and not subjects
        label = _pick_class(table, layout, prefer, taken, is_needed, notes)
        earlier = EarlierExport.find(table) if need_labels else None
        if label and earlier and earlier.has_decisions() and _is_beside_the_point(label, earlier):
            notes.append(f"The class is taken from “{earlier.column}”, not from “{label}”.")
            label = earlier.column
    text = text or _text_by_name(table, label, subject=label is not None)
    if not text and label and not need_labels and not layout.label and len(table.header) == 1:
        text, label = [label], None
    if not text:
        text = _text_by_content(table, label, subjects)
        if len(table.header) > 1 + (label is not None):
            notes.append(f"No column is named as a title or text, so {_listed(text)} is read.")
    text += _descriptive(table, roles, text, label, need_labels)
    return _in_order(set(text), layout.descriptive), label, notes


def _descriptive(
    table: Table, roles: frozenset[Role], text: list[str], label: str | None, are_examples: bool
) -> list[str]:
    """The filled columns of those roles that `text` lacks. Titles and summaries are in it."""
    taken = {Role.TITLE, Role.SUMMARY, *map(column_role, text)}
    if are_examples and label and kind_key(label) in _TOPICAL:
        taken.add(Role.SUBJECTS)  # They would give the class away.
    return [
        column
        for column in table.header
        if column != label and column_role(column) in roles - taken and is_filled(table, column)
    ]


def _is_beside_the_point(label: str, earlier: EarlierExport) -> bool:
    """A backlog's own subjects or keywords, in an export that gave it other classes."""
    named_as_class = names.CLASS | names.ANY_SCHEME
    return kind_key(label) not in named_as_class and not earlier.is_about(label)


def _ask(table: Table, cause: str) -> LayoutNeeded:
    return LayoutNeeded(cause, table.header, table.sheets)


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(f"“{column}”" for column in columns)


def _named(table: Table, name: str) -> str:
    column = find_column(table, name)
    if column is None:
        raise _ask(table, f"There is no column “{name}”.")
    return column


def _of_kind(table: Table, kinds: frozenset[str]) -> list[str]:
    return [column for column in table.header if kind_key(column) in kinds]


def is_filled(table: Table, column: str) -> bool:
    position = table.header.index(column)
    return any(row[position].strip() for row in table.rows)


def _pick_class(
    table: Table, layout: Layout, prefer: Layout, text: list[str], needed: bool, notes: list[str]
) -> str | None:
    preferred = find_column(table, prefer.label) if prefer.label and table.has_header else None
    if preferred and preferred not in text:
        return preferred
    scheme = scheme_named(layout.scheme or prefer.scheme)
    tiers = [names.CLASS, names.ANY_SCHEME, names.SUBJECT | names.CALL_NUMBER]
    if scheme.is_numbered:
        tiers = [names.SCHEME_COLUMNS[scheme], names.CLASS | names.CALL_NUMBER, names.SUBJECT]
        if layout.descriptive and (own := _own_numbers(table, scheme)):
            return own
    if needed:
        tiers += [names.CATEGORIES, names.LISTS, names.HEADINGS]
        if find_column(table, "TI"):
            tiers += [frozenset([tag]) for tag in names.LIST_TAGS]
        tiers.append(frozenset([name_key(names.ADDED_CLASS)]))
    for tier in tiers:
        named = [column for column in _of_kind(table, tier) if column not in text]
        filled = [column for column in named if is_filled(table, column)]
        if named and not filled and tier is tiers[0] and not needed:
            return named[0]  # A backlog's empty class column: its subject is not the class.
        if tier is names.SUBJECT and not needed:  # Among numbers, subjects in words are text.
            filled = [column for column in filled if _follows(table, column, scheme)]
        if len(filled) > 1 and scheme.is_numbered:
            fitting = [c for c in filled if _follows(table, c, scheme)]
            filled = fitting or filled
        if len({kind_key(column) for column in filled}) == 1:
            first, *others = sorted(filled, key=name_key)
            if others:
                notes.append(f"The class is taken from “{first}”, not from {_listed(others)}.")
            return first
        if filled and needed:
            raise _ask(table, f"The class could be any of {_listed(filled)}: name one.")
        if filled:
            return None
    if not table.has_header and len(table.header) == 2:
        repeating = [c for c in table.header if c not in text and _repeats(table, c)]
        if len(repeating) == 1:
            notes.append(f"“{repeating[0]}” is taken as the class, since its values repeat.")
            return repeating[0]
    if needed:
        empty = _of_kind(table, frozenset().union(*tiers))
        if empty := [column for column in empty if column not in text]:
            raise _ask(table, f"No record has a class in {_listed(empty)}: name the class column.")
        raise _ask(table, "No class column was found: name one.")
    return None


def _own_numbers(table: Table, scheme: Scheme) -> str | None:
    """Shelves follow the library's call numbers, and not a column of numbers beside them."""

    def count(column: str) -> int:
        position = table.header.index(column)
        return sum(bool(row[position].strip()) for row in table.rows)

    others = list(map(count, _of_kind(table, names.SCHEME_COLUMNS[scheme])))
    own = [one for one in _of_kind(table, names.CALL_NUMBER) if _follows(table, one, scheme)]
    return own[0] if others and len(own) == 1 and 2 * count(own[0]) > max(others) else None


def _follows(table: Table, column: str, scheme: Scheme) -> bool:
    return likely_scheme(sample_values(table, column), scheme) is scheme


def _repeats(table: Table, column: str) -> bool:
    values = sample_values(table, column)
    return 1 < len(set(values)) <= 0.7 * len(values)


def _text_by_name(table: Table, label: str | None, subject: bool) -> list[str]:
    kinds = names.TEXT | names.SUBTITLE
    if find_column(table, "title"):
        kinds -= names.TITLE - {"title"}  # Beside it, "book title" is the book that holds the item.
    if subject and not _of_kind(table, names.TITLE):
        kinds |= {"subject"}  # Beside a class column and no title, it is a message's subject line.
    if _of_kind(table, frozenset(["description"])) and not _of_kind(table, names.TITLE):
        kinds |= {"name"}  # A description is of the thing that is named.
    if find_column(table, "title_sort"):
        kinds |= {names.CALIBRE_BODY}
    return [column for column in _of_kind(table, kinds) if column != label]


def _text_by_content(table: Table, label: str | None, subjects: str | None) -> list[str]:
    def words(position: int) -> int:
        cells = (row[position][:1000] for row in table.rows[:SAMPLE_ROWS])
        return sum(len(_WORD.findall(cell)) for cell in cells if "://" not in cell[:10])

    counts = {
        column: words(position)
        for position, column in enumerate(table.header)
        if column not in (label, subjects, *names.ADDED, names.ADDED_SPINE, *names.ADDED_SUBJECTS)
    }
    if len(table.header) == 1 and counts:
        return list(counts)
    worded = [
        column
        for column, count in counts.items()
        if count and kind_key(column) not in names.OTHER and not _PEOPLE.search(column)
    ]
    if not worded:
        raise _ask(table, "No text column was found: name one.")
    titles = [column for column in worded if _TITLE.fullmatch(name_key(column))]
    lesser = [column for column in worded if kind_key(column) in names.LESSER_TEXT]
    return [max(titles or lesser or worded, key=lambda column: (counts[column], column))]
