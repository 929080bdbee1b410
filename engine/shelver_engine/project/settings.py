"""A project's settings, and the counters that say when a model is out of date."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from shelver_engine.database import Damaged, noticing_damage
from shelver_engine.methods.options import DEFAULT_SURE_RATE, METHOD_TITLES, Options
from shelver_engine.project.file import Project

Value = TypeVar("Value")


@dataclass(frozen=True)
class Settings:
    options: Options = field(default_factory=Options)
    # If not, `options.language` is what Shelver proposed from the examples when it last trained.
    language_chosen: bool = False
    sure_rate: float = DEFAULT_SURE_RATE
    inbox: str | None = None
    file_automatically: bool = False
    # Where the inbox files to, and where the latest plan did. None stands for the example folders.
    inbox_root: str | None = None
    filing_root: str | None = None
    edition: str = ""
    agency: str = ""

    @property
    def chosen_options(self) -> Options:
        """Without a proposed language, which is a result of training and not an input to it."""
        return self.options if self.language_chosen else replace(self.options, language="")


@noticing_damage()
def load_settings(project: Project) -> Settings:
    stored = _read(project, "settings", {})
    options = _checked(Options(**stored.get("options", {})))
    settings = _checked(Settings(**{**stored, "options": options}))
    if options.method not in METHOD_TITLES or not 0 < settings.sure_rate <= 1:
        raise Damaged
    if min(options.neighbours, options.axes) < 1:
        raise Damaged
    return settings


def _checked(values: Value) -> Value:
    """JSON that parses may still hold a word where a number belongs."""
    for name, kind in get_type_hints(type(values)).items():
        value = getattr(values, name)
        if get_origin(kind) is Literal:
            fits = value in get_args(kind)
        else:
            fits = isinstance(value, int | float if kind is float else kind)
        if not fits:
            raise Damaged
    return values


def change_settings(project: Project, **changes: Any) -> None:
    with project.database.transaction():
        _write(project, "settings", asdict(replace(load_settings(project), **changes)))


def change_options(project: Project, **changes: Any) -> None:
    with project.database.transaction():
        change_settings(project, options=replace(load_settings(project).options, **changes))


def revision(project: Project) -> int:
    """Counts the changes to what a method would learn from."""
    return int(_read(project, "revision", 0))


def mark_changed(project: Project) -> None:
    _write(project, "revision", revision(project) + 1)


def erasures(project: Project) -> int:
    """Counts removals. Work that began before one must not write what it derived."""
    return int(_read(project, "erasures", 0))


def mark_erased(project: Project) -> None:
    _write(project, "erasures", erasures(project) + 1)


@noticing_damage()
def passed_over(project: Project) -> set[str]:
    """Marks of the inbox's files that a person took off the list."""
    return set(_read(project, "passed over", []))


def set_passed_over(project: Project, marks: set[str]) -> None:
    _write(project, "passed over", sorted(marks))


@noticing_damage()
def waiting_items(project: Project) -> set[int]:
    """The inbox's items that automatic filing has left to a person."""
    return set(map(int, _read(project, "waiting", [])))


def set_waiting_items(project: Project, ids: set[int]) -> None:
    _write(project, "waiting", sorted(ids))


@noticing_damage()
def _read(project: Project, name: str, default: object) -> Any:
    rows = project.database.rows("SELECT value FROM settings WHERE name = ?", [name])
    value = json.loads(rows[0][0]) if rows else default
    if not isinstance(value, type(default)):
        raise Damaged
    return value


def _write(project: Project, name: str, value: object) -> None:
    with project.database.transaction() as connection:
        connection.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))
