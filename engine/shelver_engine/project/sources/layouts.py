"""How a catalogue of examples is read, from the user's choices and what the project has."""

from dataclasses import replace
from typing import Any, TypedDict

from shelver_engine.catalogue.marc.tags import Selector, class_selectors
from shelver_engine.catalogue.reading import is_marc
from shelver_engine.catalogue.records import CatalogueFile, Layout
from shelver_engine.catalogue.tables.column_names import name_key
from shelver_engine.store.corpora import Corpus
from shelver_engine.store.store import Store


class Choices(TypedDict, total=False):
    """What is left out, or None, stays as the project has it or is picked."""

    depth: int | None
    inbox_is_class: bool | None
    text: list[str] | None
    label: str | None
    scheme: str | None
    encoding: str | None
    sheet: str | None
    subjects: str | None
    keep_marks: bool | None


def catalogue_layout(
    store: Store, file: CatalogueFile, known: Corpus | None, given: Choices
) -> Layout | None:
    """None leaves a file that the project knows, also under another name, as it was read."""
    text, label, scheme = given.get("text"), given.get("label"), given.get("scheme")
    wanted = {**given, "text": text and tuple(text), "depth": given.get("depth") or None}
    wanted.pop("inbox_is_class", None)
    choices: dict[str, Any] = {name: value for name, value in wanted.items() if value is not None}
    if known:
        layout = known.catalogue_layout
        if label and name_key(label) != name_key(layout.label or ""):
            choices = {"scheme": None} | choices
        elif scheme not in (None, layout.scheme) and is_marc(file):
            choices = {"label": None} | choices  # Each scheme has fields of its own.
        return layout.choosing(**choices)
    layout, others = Layout(), store.corpora.catalogue_layout()
    if others:
        layout = Layout(keep_marks=others.keep_marks, descriptive=others.descriptive)
    if others and others.rules.is_numbered:
        # A further catalogue joins the classes that the project has.
        follows = not label and is_marc(file)
        layout = replace(layout, scheme=others.scheme if follows else None, depth=others.depth)
    return layout.choosing(**choices) if choices or layout != Layout() else None


def meant_for(
    file: CatalogueFile, fields: tuple[str, ...], given: Choices
) -> tuple[Choices, list[str]]:
    """With several sources, names may be those of another one. Also returns the names dropped."""

    def is_here(name: str) -> bool:
        selector = Selector.parse(name)
        return name_key(selector.tag if selector else name) in map(name_key, fields)

    def may_be_meant(name: str) -> bool:
        return is_here(name) or bool(class_selectors(name)) == is_marc(file)

    texts, named = given.get("text") or [], given.get("label")
    possible = list(filter(may_be_meant, texts))
    text = list(filter(is_here, possible)) or possible
    label = named if named and may_be_meant(named) else None
    place = given.get("subjects")
    subjects = place if not place or may_be_meant(place.partition(":")[0]) else None
    kept = (*text, label, subjects)
    dropped = [name for name in (*texts, named, place) if name and name not in kept]
    return {**given, "text": text or None, "label": label, "subjects": subjects}, dropped
