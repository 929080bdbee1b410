"""`shelver-cli train`"""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from shelver_engine import (
    ENCODERS,
    METHOD_TITLES,
    SCHEMES,
    Choices,
    CorpusCounts,
    EncoderKind,
    LayoutNeeded,
    Options,
    Progress,
    Project,
    Scan,
    Settings,
    ShelverError,
    Standing,
)
from shelver_engine.cli.console import printable, put, say
from shelver_engine.cli.opening import open_to_change
from shelver_engine.counting import counted
from shelver_engine.encoders.install import installed_encoder
from shelver_engine.stored_paths import shown

_NAMED = 50  # Of a corpus's unused items; the rest are counted.


def run(given: Namespace, progress: Progress) -> None:
    project = open_to_change(given.project, create=True)
    try:
        with project:
            _train(project, given, progress)
    except ShelverError:
        if project.is_new:
            project.path.unlink()
        raise


def _train(project: Project, given: Namespace, progress: Progress) -> None:
    settings = _settings(project.settings, given)
    with project.transaction():  # One bad source leaves the project as it was.
        scan = _add_sources(project, given, progress)
        if given.captions:
            project.classes.load_captions(given.captions, progress)
        if given.vocabulary or given.no_vocabulary:
            project.subjects.use_vocabulary(given.vocabulary, progress)
    for note in scan.notes:
        say(note)
    for counts in scan.corpora:
        _report_corpus(project, counts)
        if not given.scheme and (scheme := counts.likely_scheme):
            say(
                f"{counts.corpus.name}: The classes are taken as plain names. To read them as "
                f"{scheme.title} numbers, cut to a depth, add --scheme {scheme.name}."
            )
    project.train(progress, settings)
    project.configure(sure_rate=settings.sure_rate)
    overview = project.overview()
    for note in (*overview.learning_notes, *project.subjects.notes()):
        say(note)
    method = METHOD_TITLES[settings.options.method]
    encoder, wanted = project.learning.encoder(), overview.settings.wanted_encoder
    if settings.options.method == "blend" and not encoder:
        method += ", on words only"
    if overview.has_topics:
        method += ", with the built-in topics"
    if settings.options.wants_encoder and not (encoder and encoder.kind == wanted):
        lack = f"The {wanted.title} encoder is not" if encoder else "No encoder is"
        say(f"{lack} installed. {_fetching(wanted)} would raise accuracy.")
    classes = len(overview.classes)
    examples = counted(overview.example_count, "example")
    learnt = [f"{examples} in {classes:,} {'class' if classes == 1 else 'classes'}", method]
    if not overview.subjects.is_empty:
        learnt = [
            *([] if overview.has_only_subjects else learnt),
            f"subjects {overview.subjects.summary}",
        ]
    put(printable(f"{shown(given.project)}: {'; '.join(learnt)}."))


def _fetching(kind: EncoderKind) -> str:
    return f"`shelver-cli encoder fetch {kind.name}` ({kind.download_megabytes} MB)"


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _settings(settings: Settings, given: Namespace) -> Settings:
    """What is not given stays as the project has it; --method starts from its defaults."""
    options = settings.options
    if given.method:
        options = Options(given.method, options.language, topics=options.topics)
    options = replace(
        options,
        **_given(
            words_only=given.words_only,
            topics=given.topics,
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
    if given.encoder == "auto":
        settings = replace(settings, encoder="", encoder_chosen=False)
    elif given.encoder:
        if not installed_encoder(given.encoder):
            kind = ENCODERS[given.encoder]
            raise ShelverError(f"The {kind.title} encoder is not installed. Run {_fetching(kind)}.")
        settings = replace(settings, encoder=given.encoder, encoder_chosen=True)
    chosen = settings.language_chosen if given.language is None else given.language != "auto"
    sure_rate = given.sure / 100 if given.sure else settings.sure_rate
    return replace(settings, options=options, language_chosen=chosen, sure_rate=sure_rate)


def _add_sources(project: Project, given: Namespace, progress: Progress) -> Scan:
    if (
        given.scheme
        and not given.sources
        and (not given.reference or SCHEMES[given.scheme].has_phrases)
    ):
        project.sources.start_with(given.scheme, given.depth)
    choices = {name: getattr(given, name) for name in Choices.__annotations__}
    try:
        scan = project.sources.add(*given.sources, progress=progress, hold_classes=True, **choices)
        if given.sources:  # Their columns and their encoding are not the other library's.
            choices = {}
        more = project.sources.add_reference(*given.reference or (), progress=progress, **choices)
        return Scan(scan.corpora + more.corpora, scan.notes)
    except LayoutNeeded as needed:
        raise ShelverError(f"{needed} --text and --label name the text and the class.") from None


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
        for line in project.examples.unusable(corpus.id, _NAMED):
            say(f"  {line}")
