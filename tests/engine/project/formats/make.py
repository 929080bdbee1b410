"""Saves a project of the present format, and what it must still hold in later releases.

    python -m tests.engine.project.formats.make

Run it once for each new format version. Earlier files never change.
"""

import gzip
import json
import shutil
from pathlib import Path

from shelver_engine import GivenHeading, Heading, Naming, Project, Rule, Selection
from shelver_engine.catalogue.records import Layout
from shelver_engine.progress import Progress
from shelver_engine.project.sorting.placing import load_naming, save_naming
from shelver_engine.store.schema import FORMAT_VERSION
from shelver_engine.store.wishes import Wish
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


def since_format_2(project):
    store, ids = project._store, [item.id for item in project.items.pile().items]
    chosen = store.subjects.decisions(ids).values()
    return {
        "rules": [[rule.conditions, rule.label] for rule in project.rules.load()],
        "wishes": [list(wish) for wish in store.wishes.load(ids).values()],
        "patterns": dict(load_naming(store).by_class),
        "subjects": project.subjects.state.summary,
        "headings": [given.heading.text for each in chosen for given in each.headings],
        "call_numbers": [it.call_number for it in project.items.pile().decisions.values()],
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
    guide = project.items.pile().items[-1].id
    project.decisions.choose([guide], "Travel", "Travel GUI")
    project.rules.add(Rule("Money", text="sort code"))
    project._store.wishes.save({guide: Wish("2024-03-15", "2024", "Guide.pdf", True)})
    save_naming(project._store, Naming(by_class={"Health": "{date} {title}"}))
    project.subjects.use_vocabulary(write(HOME / "topics.csv", "label\nHotels\nLoans\n"))
    project.subjects.decide(guide, [GivenHeading(Heading("Hotels"))])
    rescan(project)
    project.train()


def main():
    HOME.mkdir(parents=True)
    try:
        with Project.open(HOME / "papers.shelver", create=True) as project:
            fill(project)
            expected = {"contents": contents(project), "since_format_2": since_format_2(project)}
        with (FOLDER / f"format-{FORMAT_VERSION}.shelver.gz").open("xb") as file:
            file.write(gzip.compress(project.path.read_bytes(), mtime=0))
        write(FOLDER / f"format-{FORMAT_VERSION}.json", json.dumps(expected, indent=1) + "\n")
    finally:
        shutil.rmtree(HOME)


if __name__ == "__main__":
    main()
