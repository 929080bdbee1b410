"""A project's settings, and the counters that say when a model is out of date."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, get_args, get_origin, get_type_hints

from shelver_engine.encoders.choice import suited_kind
from shelver_engine.encoders.table import ENCODERS, EncoderKind
from shelver_engine.errors import ShelverError
from shelver_engine.methods.options import DEFAULT_SURE_RATE, METHOD_TITLES, Options
from shelver_engine.store.database import Damaged, noticing_damage
from shelver_engine.store.table import Table


@dataclass(frozen=True)
class Settings:
    options: Options = field(default_factory=Options)
    # If not, `options.language` is what Shelver proposed from the examples when it last trained.
    language_chosen: bool = False
    # The encoder that the project keeps to. Empty until it has learnt with one that suits it.
    encoder: str = ""
    encoder_chosen: bool = False
    sure_rate: float = DEFAULT_SURE_RATE
    inbox: str | None = None
    file_automatically: bool = False
    # Where the inbox files to, and where the latest plan did. None stands for the example folders.
    inbox_root: str | None = None
    filing_root: str | None = None
    name_pattern: str = ""  # For filed documents. Empty keeps their names.
    follows_habits: bool = False  # Names them as the files in their class's folder are named.
    edition: str = ""
    agency: str = ""
    # Of the latest export to MARC. Empty stands for the usual field.
    marc_field: str = ""
    writes_call_numbers: bool | None = None

    @property
    def chosen_options(self) -> Options:
        """Without a proposed language, which is a result of training and not an input to it."""
        return self.options if self.language_chosen else replace(self.options, language="")

    @property
    def for_learning(self) -> dict[str, Any]:
        """Those that take effect together with a model, by name."""
        names = ("options", "language_chosen", "encoder", "encoder_chosen")
        return {name: getattr(self, name) for name in names}

    @property
    def wanted_encoder(self) -> EncoderKind:
        """Installed or not."""
        return ENCODERS.get(self.encoder) or suited_kind(self.options.language)


class SettingsTable(Table):
    @noticing_damage()
    def load(self) -> Settings:
        stored = self._value("settings", {})
        options = Options(**stored.get("options", {}))
        settings = Settings(**{**stored, "options": options})
        if not _is_sound(settings):
            raise Damaged
        return settings

    def change(self, **changes: Any) -> None:
        """By the names in `Settings`, or in its `options`."""
        options = {name: changes.pop(name) for name in asdict(Options()) if name in changes}
        with self._database.transaction():
            settings = replace(self.load(), **changes)
            settings = replace(settings, options=replace(settings.options, **options))
            if not _is_sound(settings):
                raise ShelverError(f"These are no valid settings: {changes | options}.")
            self._set_value("settings", asdict(settings))

    def revision(self) -> int:
        """Counts the changes to what a method would learn from."""
        return int(self._value("revision", 0))

    def mark_changed(self) -> None:
        self._mark_changed()

    @noticing_damage()
    def passed_over(self) -> set[str]:
        """Marks of the inbox's files that a person took off the list."""
        return set(self._value("passed over", []))

    def set_passed_over(self, marks: set[str]) -> None:
        self._set_value("passed over", sorted(marks))

    def call_number_patterns(self) -> dict[str, str]:
        """Those that a person chose, by the kind of book."""
        return {kind: str(text) for kind, text in self._value("call numbers", {}).items()}

    def label_sheet(self) -> dict[str, Any]:
        return dict(self._value("label sheet", {}))

    def set_label_sheet(self, measures: dict[str, Any]) -> None:
        self._set_value("label sheet", measures)

    def set_call_number_patterns(self, patterns: dict[str, str]) -> None:
        self._set_value("call numbers", patterns)

    @noticing_damage()
    def waiting_items(self) -> set[int]:
        """The inbox's items that automatic filing has left to a person."""
        return set(map(int, self._value("waiting", [])))

    def set_waiting_items(self, ids: set[int]) -> None:
        self._set_value("waiting", sorted(ids))


def _is_sound(settings: Settings) -> bool:
    options = settings.options
    return (
        _has_its_types(settings)
        and _has_its_types(options)
        and options.method in METHOD_TITLES
        and settings.encoder in ("", *ENCODERS)
        and 0 < settings.sure_rate <= 1
        and min(options.neighbours, options.axes) >= 1
    )


def _has_its_types(values: object) -> bool:
    """JSON that parses may still hold a word where a number belongs."""
    return all(
        getattr(values, name) in get_args(kind)
        if get_origin(kind) is Literal
        else isinstance(getattr(values, name), int | float if kind is float else kind)
        for name, kind in get_type_hints(type(values)).items()
    )
