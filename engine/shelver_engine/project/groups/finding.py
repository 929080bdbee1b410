"""Groups among items, with or without a project."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from shelver_engine.catalogue.records import Layout
from shelver_engine.documents.senders import opening_of
from shelver_engine.progress import SILENT, Progress
from shelver_engine.project.items.intake import existing_paths, read_inputs
from shelver_engine.project.learning.adapting import adapted, encoder_for
from shelver_engine.project.learning.vectors import caching
from shelver_engine.store.items import Item
from shelver_engine.store.settings import Settings
from shelver_engine.store.store import Store


@dataclass(frozen=True)
class Group:
    name: str
    words: tuple[str, ...]  # That tell it from the rest.
    rows: tuple[int, ...]  # Positions in its grouping's items, the most typical first.


@dataclass(frozen=True)
class Grouping:
    items: Sequence[Item]  # All that were looked at. Some may be in no group.
    groups: Sequence[Group]  # The largest first.
    notes: tuple[str, ...] = ()  # What the user should know about the inputs.


def group(
    inputs: Iterable[Path | str] | Path, layout: Layout | None = None, progress: Progress = SILENT
) -> Grouping:
    """Files, folders and catalogues, read as for classifying. It needs no project."""
    items, notes, _ = read_inputs(None, existing_paths(inputs), layout or Layout(), progress)
    return Grouping(items, groups_among(None, items, (), progress), tuple(notes))


def groups_among(
    store: Store | None, items: Sequence[Item], background: Sequence[str], progress: Progress
) -> list[Group]:
    from shelver_engine.methods.blend.reach import encoder_for_texts
    from shelver_engine.methods.groups.grouping import find_groups

    rows = [row for row, item in enumerate(items) if item.text.strip() and not item.problem]
    readable = [items[row] for row in rows]
    texts = [item.text for item in readable]
    openings = [opening_of(item.text, item.title) if item.file else "" for item in readable]
    settings = adapted(store.settings.load() if store else Settings(), [*texts, *background])
    installed = encoder_for(settings)
    kept = caching(store, installed) if store else installed
    encoder = encoder_for_texts(texts, settings.options, kept)
    meanings = encoder.encode(texts, progress) if encoder and texts else None
    found = find_groups(texts, openings, meanings, settings.options.language, progress, background)
    return [Group(it.name, it.words, tuple(rows[at] for at in it.rows)) for it in found]
