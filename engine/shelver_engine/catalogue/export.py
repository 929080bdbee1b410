"""Writing a catalogue out again with its classes. The target's extension picks the format."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from shelver_engine.catalogue.assignments import (
    Assignment,
    Decider,
    ExportOptions,
    ExportReport,
)
from shelver_engine.catalogue.formats import FORMATS, Format, format_of
from shelver_engine.catalogue.marc.class_field import check_field
from shelver_engine.catalogue.marc.export import write_marc
from shelver_engine.catalogue.marc.record import Serialisation
from shelver_engine.catalogue.marc.tags import MARC21, UNIMARC
from shelver_engine.catalogue.output import check_writable, new_file
from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.catalogue.references.entries import ReferenceFormat
from shelver_engine.catalogue.table_export import write_table
from shelver_engine.catalogue.tables import writing as spreadsheets
from shelver_engine.counting import counted
from shelver_engine.errors import ShelverError
from shelver_engine.progress import Progress
from shelver_engine.vocabulary.schemes.table import PLAIN

__all__ = [
    "Assignment",
    "Decider",
    "ExportOptions",
    "ExportReport",
    "check_table_target",
    "check_target",
    "export_catalogue",
    "export_table",
    "is_marc_target",
    "output_extensions",
    "takes_call_numbers",
]


def output_extensions(file: CatalogueFile) -> tuple[str, ...]:
    """What this file can be written as, the default first."""
    return (*(kind.extensions[0] for kind in _record_formats(file)), *spreadsheets.EXTENSIONS)


def is_marc_target(target: Path) -> bool:
    kind = _format_named(target, FORMATS)
    return kind is not None and isinstance(kind.reader, Serialisation)


def takes_call_numbers(target: Path, options: ExportOptions) -> bool:
    """Whether whole call numbers go into it, and not only classes."""
    if not is_marc_target(target):
        return options.rules.is_numbered and target.suffix.lower() in spreadsheets.EXTENSIONS
    items = MARC21.items | UNIMARC.items
    return options.call_numbers or (options.field or "").strip()[:3] in items


def check_target(file: CatalogueFile, target: Path, options: ExportOptions | None = None) -> None:
    """Raise what an export would, before the work. Without options, the target may exist."""
    with suppress(OSError):
        if target.resolve() == file.path.resolve() or target.samefile(file.path):
            raise ShelverError(f"{target} is the source, which is never written over.")
    if not _target_format(file, target):
        _check_extension(target, output_extensions(file), file.path.name)
    check_writable(target, options is None or options.replace)
    if options and options.scheme and is_marc_target(target):
        check_field(options)


def check_table_target(target: Path, replace: bool = False) -> None:
    """Raise what `export_table` would, before the work."""
    _check_extension(target, spreadsheets.EXTENSIONS, "This list")
    check_writable(target, replace)


def export_catalogue(
    file: CatalogueFile,
    layout: Layout,
    assignments: Mapping[int, Assignment],
    target: Path,
    options: ExportOptions,
    progress: Progress,
) -> ExportReport:
    """`assignments` is keyed by `Record.row`. A record without one is written as it is."""
    if options.scheme is None:
        options = replace(options, scheme=PLAIN.name)
    check_target(file, target, options)
    source = format_of(file, layout).reader
    kind = _target_format(file, target)
    with new_file(target, options.replace) as output:
        if kind and isinstance(source, Serialisation) and isinstance(kind.reader, Serialisation):
            written = write_marc(
                file.data, source, kind.reader, layout, assignments, options, output, progress
            )
        elif kind and isinstance(source, ReferenceFormat):
            written = source.write(file, layout, assignments, options, output, progress)
        else:
            suffix = target.suffix.lower()
            written = write_table(file, layout, assignments, options, suffix, output, progress)
        progress.check()
    summary = (
        f"Wrote {counted(written.records)} to {target.name}, {written.classed:,} with a class "
        "from Shelver."
    )
    if undecided := sum(not assignment.written for assignment in assignments.values()):
        summary += f" {counted(undecided)} had no sure or accepted class."
    if written.headings or options.write_subjects:
        summary += f" Added {counted(written.headings, 'subject heading')}."
    return ExportReport(summary, written.notes, written.records, written.classed)


def export_table(
    header: Sequence[str],
    rows: Iterable[Sequence[spreadsheets.Cell]],
    target: Path,
    replace: bool = False,
) -> tuple[str, ...]:
    """Write any list as XLSX, CSV or TSV. Returns notes on what had to be cut."""
    check_table_target(target, replace)
    with new_file(target, replace) as output:
        return tuple(spreadsheets.write_rows(header, rows, target.suffix.lower(), output))


def _record_formats(file: CatalogueFile) -> list[Format]:
    """The formats, other than tables, that can hold this file's records whole. Its own first."""
    own = format_of(file, Layout())
    if isinstance(own.reader, Serialisation):
        others = (kind for kind in FORMATS if isinstance(kind.reader, Serialisation))
        return [own, *(kind for kind in others if kind is not own)]
    return [own] if isinstance(own.reader, ReferenceFormat) else []


def _target_format(file: CatalogueFile, target: Path) -> Format | None:
    formats = _record_formats(file)
    # Databases hand out their tagged formats as .txt.
    if (
        formats
        and isinstance(formats[0].reader, ReferenceFormat)
        and target.suffix.lower() == ".txt"
    ):
        return formats[0]
    return _format_named(target, formats)


def _format_named(target: Path, formats: Iterable[Format]) -> Format | None:
    return next((kind for kind in formats if target.suffix.lower() in kind.extensions), None)


def _check_extension(target: Path, possible: Sequence[str], subject: str) -> None:
    if target.suffix.lower() not in spreadsheets.EXTENSIONS:
        raise ShelverError(
            f"{subject} cannot be written as “{target.name}”. "
            f"End the name with {', '.join(possible[:-1])} or {possible[-1]}."
        )
