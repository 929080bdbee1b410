"""Which descriptive fields are text, whatever a format calls them."""

from shelver_engine.catalogue.marc.tags import MARC21, UNIMARC, Selector
from shelver_engine.catalogue.records import Catalogue, Layout, Role
from shelver_engine.catalogue.tables.column_names import column_role, kind_key

_MINOR = (Role.SERIES, Role.AUTHOR, Role.CONTENTS)


def wanted_roles(layout: Layout, prefer: Layout, are_examples: bool) -> frozenset[Role]:
    """What to read beside the title, if `layout` leaves the text open.

    A backlog gives what the examples, read by `prefer`, gave. The built-in topics need no
    example, so for them it gives all that it has, unless the user chose the examples' text.
    """
    if layout.text or not layout.descriptive:
        return frozenset()
    is_open = not prefer.text or "text" in prefer.picked
    has_phrases = layout.rules.has_phrases or prefer.rules.has_phrases
    if is_open and (are_examples or has_phrases):
        return frozenset(Role)
    return frozenset(filter(None, map(_role, prefer.text)))


def missing_text_fields(examples_layout: Layout, backlog: Catalogue) -> tuple[str, ...]:
    """The examples' text fields that have no counterpart in what is read from the backlog.

    Fields that Shelver picked and that add little, or that few records have, are not missed.
    """

    def is_missed(name: str) -> bool:
        is_minor = _role(name) in _MINOR or (_role(name) is Role.SUMMARY and Selector.parse(name))
        return not (is_minor and "text" in examples_layout.picked)

    wanted = {name: _role(name) or kind_key(name) for name in examples_layout.text}
    filled = (name for name in backlog.layout.text if name not in backlog.empty_fields)
    read = {_role(name) or kind_key(name) for name in filled}
    main = read - {*_MINOR, Role.SUBJECTS}
    if wanted and main and main.isdisjoint(wanted.values()):
        read.add(next(iter(wanted.values())))  # Under other names, it stands in for the first.
    return tuple(name for name, role in wanted.items() if role not in read and is_missed(name))


def _role(name: str) -> Role | None:
    selector = Selector.parse(name)
    if selector is None:
        return column_role(name)
    return MARC21.role_of(selector) or UNIMARC.role_of(selector)
