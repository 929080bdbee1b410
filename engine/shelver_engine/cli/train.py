"""`shelver-cli train`"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from shelver_engine.catalogue.records import Layout, counted
from shelver_engine.cli.console import printable, say
from shelver_engine.cli.opening import check_exist, open_to_change
from shelver_engine.errors import ShelverError
from shelver_engine.methods.options import METHOD_TITLES, Options
from shelver_engine.progress import Progress
from shelver_engine.project.catalogue_corpus import load_captions, scan_catalogue
from shelver_engine.project.corpora import FolderLayout, load_corpora
from shelver_engine.project.entries import Standing
from shelver_engine.project.examples import Selection, example_details, list_examples
from shelver_engine.project.file import Project, create_project
from shelver_engine.project.folder_corpus import scan_folder
from shelver_engine.project.overview import CorpusCounts, learning_notes, load_overview
from shelver_engine.project.recipe import encoder_for, stored_model_is_current, wants_encoder
from shelver_engine.project.settings import Settings, change_settings, load_settings
from shelver_engine.stored_paths import shown

_NAMED = 50  # Of a corpus's unused items; the rest are counted.


def run(given: Namespace, progress: Progress) -> None:
    check_exist(given.sources)
    is_new = not given.project.exists()
    project = create_project(given.project) if is_new else open_to_change(given.project)
    try:
        with project:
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
    if not stored_model_is_current(project, settings):
        from shelver_engine.project.learning import train_classifier

        train_classifier(project, settings, progress)
        settings = replace(settings, options=load_settings(project).options)
    change_settings(project, options=settings.options, sure_rate=settings.sure_rate)
    for note in learning_notes(overview):
        say(note)
    method = METHOD_TITLES[settings.options.method]
    if settings.options.method == "blend" and encoder_for(settings.options) is None:
        method += ", on words only"
        if wants_encoder(settings.options):
            say("No encoder is installed. `shelver-cli encoder fetch` would raise accuracy.")
    classes = len(overview.classes)
    print(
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
    changes = _given(
        text=given.text and tuple(given.text),
        label=given.label,
        scheme=given.scheme,
        depth=given.depth,
        encoding=given.encoding,
        sheet=given.sheet,
        keep_marks=given.keep_marks,
    )
    layout = known.catalogue_layout if known else Layout()
    if given.label and given.label != layout.label:
        layout = replace(layout, text=(), scheme=None)
    elif given.scheme and given.scheme != layout.scheme and not given.label:
        layout = replace(layout, label=None)  # In MARC, each scheme has fields of its own.
    return scan_catalogue(project, path, replace(layout, **changes) if changes else None, progress)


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
        for example in example_details(project, [row.id for row in rows[:_NAMED]]).values():
            where = f"record {example.row}" if example.row else shown(example.source or "")
            say(f"  {where}: {example.reason}")
        if unused > _NAMED:
            say(f"  and {unused - _NAMED:,} more, which the window's Examples page lists.")
