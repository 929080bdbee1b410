"""`shelver-cli train`"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from shelver_engine.catalogue.assignments import rows_named
from shelver_engine.catalogue.classing import NO_CLASS
from shelver_engine.catalogue.marc.tags import Selector, class_selectors
from shelver_engine.catalogue.reading import is_marc
from shelver_engine.catalogue.records import CatalogueFile, Layout, LayoutNeeded
from shelver_engine.catalogue.tables.column_names import name_key
from shelver_engine.cli.console import printable, put, say
from shelver_engine.cli.opening import check_exist, open_to_change
from shelver_engine.counting import counted
from shelver_engine.errors import ShelverError
from shelver_engine.methods.options import METHOD_TITLES, Options
from shelver_engine.progress import Progress
from shelver_engine.project.catalogue_corpus import load_captions, scan_catalogue, unclassed_rows
from shelver_engine.project.corpora import (
    Corpus,
    FolderLayout,
    Kind,
    catalogue_layout,
    load_corpora,
)
from shelver_engine.project.entries import Standing
from shelver_engine.project.examples import Selection, example_details, list_examples
from shelver_engine.project.file import Project, create_project, is_blank, is_vacant
from shelver_engine.project.folder_corpus import scan_folder
from shelver_engine.project.models import drop_damaged_model
from shelver_engine.project.overview import CorpusCounts, learning_notes, load_overview
from shelver_engine.project.recipe import encoder_for, stored_model_is_current, wants_encoder
from shelver_engine.project.settings import Settings, change_settings, load_settings
from shelver_engine.stored_paths import shown
from shelver_engine.vocabulary.schemes import SCHEME_NAMES, likely_scheme

_NAMED = 50  # Of a corpus's unused items; the rest are counted.


def run(given: Namespace, progress: Progress) -> None:
    check_exist(given.sources)
    is_new = is_vacant(given.project)
    project = create_project(given.project) if is_new else open_to_change(given.project)
    try:
        with project:
            is_new = is_new and is_blank(project)  # Another command may have been quicker.
            _train(project, given, progress)
    except ShelverError:
        if is_new:
            project.path.unlink()
        raise


def _train(project: Project, given: Namespace, progress: Progress) -> None:
    settings = _settings(load_settings(project), given)
    with project.database.transaction():  # One bad source leaves the project as it was.
        scanned = {_scan(project, path, settings, given, progress) for path in given.sources}
        if given.captions:
            load_captions(project, given.captions, progress)
    overview = load_overview(project)
    for counts in overview.corpora:
        if counts.corpus.id in scanned:
            _report_corpus(project, counts)
            _report_scheme(counts, given)
    drop_damaged_model(project, settings.options.method)
    if not stored_model_is_current(project, settings):
        from shelver_engine.project.learning import train_classifier

        train_classifier(project, settings, progress)
        settings = replace(settings, options=load_settings(project).options)
    change_settings(
        project,
        options=settings.options,
        language_chosen=settings.language_chosen,
        sure_rate=settings.sure_rate,
    )
    for note in learning_notes(overview):
        say(note)
    method = METHOD_TITLES[settings.options.method]
    if settings.options.method == "blend" and encoder_for(settings.options) is None:
        method += ", on words only"
        if wants_encoder(settings.options):
            say("No encoder is installed. `shelver-cli encoder fetch` would raise accuracy.")
    classes = len(overview.classes)
    put(
        printable(
            f"{shown(given.project)}: {counted(overview.example_count, 'example')} in "
            f"{classes:,} {'class' if classes == 1 else 'classes'}; {method}."
        )
    )


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _settings(settings: Settings, given: Namespace) -> Settings:
    """What is not given stays as the project has it; --method starts from its defaults."""
    options = settings.options
    if given.method:
        options = Options(given.method, options.language)
    options = replace(
        options,
        **_given(
            words_only=given.words_only,
            as_published=given.as_published,
            use_icf=given.icf,
            stemming=given.stemming,
            incremental=given.incremental,
            graph=given.graph,
            language=None if given.language == "auto" else given.language,
        ),
    )
    if given.as_published and options.method == "blend":
        raise ShelverError("--as-published needs --method symbolic or --method wf-icf.")
    chosen = settings.language_chosen if given.language is None else given.language != "auto"
    sure_rate = given.sure / 100 if given.sure else settings.sure_rate
    return replace(settings, options=options, language_chosen=chosen, sure_rate=sure_rate)


def _scan(
    project: Project, path: Path, settings: Settings, given: Namespace, progress: Progress
) -> int:
    known = next((each for each in load_corpora(project) if each.path == path.resolve()), None)
    if path.is_dir():
        changes = _given(depth=given.depth, inbox_is_class=given.inbox_is_class)
        folders = replace(known.folder_layout if known else FolderLayout(), **changes)
        language = settings.options.language
        return scan_folder(project, path, folders if changes else None, progress, language=language)
    try:
        try:
            return scan_catalogue(project, path, _layout(project, path, known, given), progress)
        except LayoutNeeded as needed:
            if len(given.sources) == 1:
                raise
            layout = _layout(project, path, known, _meant_for(path, needed.fields, given))
            return scan_catalogue(project, path, layout, progress)
    except LayoutNeeded as needed:
        raise ShelverError(
            f"{shown(path.name)}: {needed} --text and --label name the text and the class."
        ) from None


def _meant_for(path: Path, fields: tuple[str, ...], given: Namespace) -> Namespace:
    """With several sources, the flags may name the columns or the MARC fields of another one."""
    marc = is_marc(CatalogueFile.load(path))

    def may_be_meant(name: str) -> bool:
        return _is_among(name, fields) or bool(class_selectors(name)) == marc

    possible = list(filter(may_be_meant, given.text or ()))
    text = [name for name in possible if _is_among(name, fields)] or possible
    label = given.label if given.label and may_be_meant(given.label) else None
    for name in (*(given.text or ()), given.label):
        if name and name not in (*text, label):
            say(f"{shown(path.name)} has no “{name}”, and is read without it.")
    return Namespace(**vars(given) | {"text": text or None, "label": label})


def _is_among(name: str, fields: tuple[str, ...]) -> bool:
    selector = Selector.parse(name)
    return name_key(selector.tag if selector else name) in map(name_key, fields)


def _layout(project: Project, path: Path, known: Corpus | None, given: Namespace) -> Layout | None:
    """None leaves a file that the project knows, also under another name, as it was read."""
    choices = _given(
        text=given.text and tuple(given.text),
        label=given.label,
        scheme=given.scheme,
        depth=given.depth or None,
        encoding=given.encoding,
        sheet=given.sheet,
        keep_marks=given.keep_marks,
    )
    if known:
        layout = known.catalogue_layout
        if given.label and name_key(given.label) != name_key(layout.label or ""):
            choices = {"scheme": None} | choices
        elif given.scheme not in (None, layout.scheme) and is_marc(CatalogueFile.load(path)):
            choices = {"label": None} | choices  # Each scheme has fields of its own.
        return layout.choosing(**choices)
    layout, others = Layout(), catalogue_layout(project)
    if others and others.scheme in SCHEME_NAMES:
        # A further catalogue joins the classes that the project has.
        follows = not given.label and is_marc(CatalogueFile.load(path))
        layout = Layout(scheme=others.scheme if follows else None, depth=others.depth)
    return layout.choosing(**choices) if choices or layout != Layout() else None


def _report_scheme(counts: CorpusCounts, given: Namespace) -> None:
    corpus = counts.corpus
    if corpus.kind is not Kind.CATALOGUE or given.scheme:
        return
    if corpus.catalogue_layout.scheme == "plain":
        scheme = likely_scheme(list(counts.classes))
        if scheme in SCHEME_NAMES:
            say(
                f"{corpus.name}: The classes are taken as plain names. To read them as "
                f"{SCHEME_NAMES[scheme]} numbers, cut to a depth, add --scheme {scheme}."
            )


def _report_corpus(project: Project, counts: CorpusCounts) -> None:
    corpus = counts.corpus
    for note in corpus.findings.notes:
        say(f"{corpus.name}: {note}")
    for pile in corpus.findings.piles:
        say(
            f"{corpus.name}: “{shown(pile)}” is taken as a pile to sort, not as a class. "
            "--inbox-is-class changes that."
        )
    if unconfirmed := counts.standings[Standing.UNCONFIRMED]:
        say(
            f"{corpus.name}: {counted(unconfirmed, 'file')} that Shelver filed will be learnt "
            "from once confirmed in the window."
        )
    if unused := counts.standings[Standing.UNUSABLE]:
        used = counts.standings[Standing.EXAMPLE]
        say(f"{corpus.name}: {counted(used, 'example')}; {unused:,} could not be used:")
        rows = list_examples(project, Selection(corpus.id, standing=Standing.UNUSABLE))
        backlog = unclassed_rows(project, corpus.id)
        faulty = [row.id for row in rows if row.id not in backlog]
        for example in example_details(project, faulty[:_NAMED]).values():
            where = f"record {example.row}" if example.row else shown(example.source or "")
            say(f"  {where}: {example.reason}")
        if len(faulty) > _NAMED:
            say(f"  and {len(faulty) - _NAMED:,} more, which the window's Examples page lists.")
        if backlog:
            say(f"  {rows_named(list(backlog.values()))}: {NO_CLASS.unclassed}")
