"""Saves a project of the present format, and what it must still hold in later releases.

    python -m tests.engine.project.formats.make

Run it once for each new format version, with the encoder installed. Earlier files never change.
"""

import gzip
import json
import shutil
from pathlib import Path
from unittest import mock

from shelver_engine.catalogue.records import Layout
from shelver_engine.progress import Progress
from shelver_engine.project.answers import answer
from shelver_engine.project.catalogue_corpus import scan_catalogue
from shelver_engine.project.classes import describe_classes, rename_class
from shelver_engine.project.decisions import decide
from shelver_engine.project.examples import Selection, list_examples
from shelver_engine.project.file import create_project
from shelver_engine.project.folder_corpus import scan_folder
from shelver_engine.project.learning import load_classifier, refresh_classifier
from shelver_engine.project.lists import add_list, list_source
from shelver_engine.project.overview import load_overview
from shelver_engine.project.pile import Decision, load_pile
from shelver_engine.project.schema import FORMAT_VERSION
from shelver_engine.project.settings import change_options, change_settings
from tests.engine.project.steps import file_ready, listed, rescan
from tests.papers import write, write_folders, write_pile, write_table

FOLDER = Path(__file__).parent
METHODS = ("wf-icf", "symbolic", "blend")
HOME = Path("/home/user/Papers")  # The project keeps its paths, so they are neutral ones.


def contents(project):
    """What a user put into the project, as plain data."""
    overview, pile = load_overview(project), load_pile(project)
    return {
        "classes": overview.classes,
        "description": overview.book.description("Money"),
        "sure_rate": overview.settings.sure_rate,
        "corpora": [part.corpus.name for part in overview.corpora],
        "examples": [
            f"{it.title}: {it.label}, {it.standing}" for it in list_examples(project, Selection())
        ],
        "items": [item.text for item in pile.items],
        "decisions": [[it.label, it.by_person] for it in pile.decisions.values()],
        "lists": [list_source(project, each)[0].data.decode() for each in pile.lists],
        "moves": [move.target.as_posix() for move in project.journal.filed()],
    }


def scores(project, method):
    """Of the listed items, by the stored model."""
    change_options(project, method=method)
    classifier, items = load_classifier(project), load_pile(project).items
    assert classifier.model.options.method == method
    answers = answer(project, classifier, items, Progress())
    rankings = (answers.suggestion(row).ranking for row in range(len(items)))
    return [{ranked.label: ranked.score for ranked in ranking} for ranking in rankings]


def fill(project):
    scan_folder(project, write_folders(HOME / "Sorted", each=6), None, Progress())
    scan_catalogue(project, write_table(HOME / "books.csv", each=2), None, Progress())
    rename_class(project, "Bank", "Money")
    describe_classes(project, {"Money": "Accounts and loans"})
    change_settings(project, sure_rate=0.9)
    ids = listed(project, write_pile(HOME / "Pile"))
    backlog = write(HOME / "backlog.csv", "title\nA hotel guide\n")
    add_list(project, backlog, Layout(), Progress(), only_unclassed=False)
    decide(project, {ids["recipe.txt"]: Decision("Recipes", by_person=True)})
    file_ready(project)
    rescan(project)
    for method in METHODS:
        change_options(project, method=method)
        assert refresh_classifier(project, None, Progress()).uses_encoder == (method == "blend")


def main():
    HOME.mkdir(parents=True)
    try:
        with create_project(HOME / "papers.shelver") as project:
            fill(project)
            expected = {"contents": contents(project), "with encoder": scores(project, "blend")}
            with mock.patch("shelver_engine.project.learning.encoder_for", return_value=None):
                expected |= {method: scores(project, method) for method in METHODS}
        with (FOLDER / f"format-{FORMAT_VERSION}.shelver.gz").open("xb") as file:
            file.write(gzip.compress(project.path.read_bytes(), mtime=0))
        write(FOLDER / f"format-{FORMAT_VERSION}.json", json.dumps(expected, indent=1) + "\n")
    finally:
        shutil.rmtree(HOME)


if __name__ == "__main__":
    main()
