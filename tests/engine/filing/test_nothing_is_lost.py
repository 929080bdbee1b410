"""Random sorting, undoing and meddling by the user never lose any content."""

import random
from contextlib import suppress

import pytest

from shelver_engine.errors import ShelverError
from shelver_engine.filing.plan import with_included
from tests.engine.filing.desk import texts, write

NAMES = ["a.txt", "A.TXT", "a (2).txt", "sub/a.txt", "é.txt", "e\u0301.txt"]
LABELS = ["Tax", "tax", "a:b", ".."]


def contents(desk):
    return {*texts(desk.pile).values(), *texts(desk.root).values()}


def documents(desk):
    found = (path for folder in (desk.pile, desk.root) for path in folder.rglob("*"))
    return sorted(path for path in found if path.is_file() and path.suffix != ".png")


def meddle(desk, chance, text):
    existing = documents(desk)
    known = [path for move in desk.journal.filed() for path in (move.source, move.target)]
    action = chance.choice(["new", "new", "page", "overwrite", "overwrite", "delete", "twin"])
    if action == "page":
        desk.put_page("page", text)
    elif action == "overwrite" and known:
        write(chance.choice(known), text)
    elif action == "delete" and existing:
        chance.choice(existing).unlink()
    elif action == "twin" and existing:
        desk.put(chance.choice(NAMES), chance.choice(existing).read_text())
    else:
        desk.put(chance.choice(NAMES), text)


def operate(desk, chance):
    existing = documents(desk)
    ids = [move.id for move in desk.journal.filed()]
    action = chance.choice(["sort", "sort", "undo", "undo some", "restart"])
    if action == "sort":
        sources = chance.sample(existing, min(len(existing), 4))
        plan = desk.plan(sources, chance.choice(LABELS), copy=chance.random() < 0.4)
        return lambda: desk.apply(with_included(plan, range(len(sources)), True))
    if action == "undo some" and ids:
        return lambda: desk.undo(move_ids=chance.sample(ids, chance.randint(1, len(ids))))
    return desk.undo if action == "undo" else desk.restart


@pytest.mark.parametrize("seed", range(4))
def test_no_content_is_lost(desk, any_disk, seed):
    chance = random.Random(seed)
    for turn in range(40):
        operation = operate(desk, chance)
        meddle(desk, chance, f"content {turn}")  # Also between a plan and its execution.
        before = contents(desk)
        with suppress(ShelverError):  # Nothing to undo.
            operation()
        assert contents(desk) == before
        assert desk.journal.unfinished() == []
        assert not list(desk.home.rglob(".shelver*"))
    assert any(move.restored for batch in desk.journal.batches() for move in batch.moves)
