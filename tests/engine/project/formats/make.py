"""Saves a project of the present format, and what it must still hold in later releases.

    python -m tests.engine.project.formats.make

Run it once for each new format version. Earlier files never change.
"""

import gzip
import json
import shutil
from pathlib import Path

from shelver_engine import Project, Selection
from shelver_engine.catalogue.records import Layout
from shelver_engine.progress import Progress
from shelver_engine.store.schema import FORMAT_VERSION
from tests.engine.project.steps import file_ready, listed, rescan
from tests.papers import write, write_folders, write_pile, write_table

FOLDER = Path(__file__).parent
HOME = Path("/home/user/Papers")  # The project keeps its paths, so they are neutral ones.


def contents(project):
    """What a user put into the project, as plain data."""
    overview, pile = project.overview(), project.items.pile()
    return {
        "classes": overview.classes,
        "description": overview.book.description("Money"),
        "sure_rate": overview.settings.sure_rate,
        "corpora": [part.corpus.name for part in overview.corpora],
        "examples": [
            f"{it.title}: {it.label}, {it.standing}" for it in project.examples.find(Selection())
        ],
        "items": [item.text for item in pile.items],
        "decisions": [[it.label, it.by_person] for it in pile.decisions.values()],
        "lists": [project._store.lists.source(each)[0].data.decode() for each in pile.lists],
        "moves": [move.target.as_posix() for move in project._store.journal.filed()],
    }


def fill(project):
    project.sources.read(write_folders(HOME / "Sorted", each=6))
    project.sources.read(write_table(HOME / "books.csv", each=2))
    project.classes.rename("Bank", "Money")
    project.classes.describe({"Money": "Accounts and loans"})
    project.configure(sure_rate=0.9)
    ids = listed(project, write_pile(HOME / "Pile"))
    backlog = write(HOME / "backlog.csv", "title\nA hotel guide\n")
    project.items.add_catalogue(backlog, Layout(), Progress(), only_unclassed=False)
    project.decisions.choose([ids["recipe.txt"]], "Recipes")
    file_ready(project)
    rescan(project)
    project.train()


def main():
    HOME.mkdir(parents=True)
    try:
        with Project.open(HOME / "papers.shelver", create=True) as project:
            fill(project)
            expected = {"contents": contents(project)}
        with (FOLDER / f"format-{FORMAT_VERSION}.shelver.gz").open("xb") as file:
            file.write(gzip.compress(project.path.read_bytes(), mtime=0))
        write(FOLDER / f"format-{FORMAT_VERSION}.json", json.dumps(expected, indent=1) + "\n")
    finally:
        shutil.rmtree(HOME)


if __name__ == "__main__":
    main()
