import pytest

from shelver_engine.digests import text_digest
from shelver_engine.project.learning.vectors import ProjectVectors
from tests.engine.project.steps import examples, listed
from tests.papers import paper

EXAMPLE, OTHER, ITEM = (text_digest(paper("Bank", number)) for number in (0, 1, 100))
STRANGER = text_digest("typed")


def stored(project):
    return set(ProjectVectors(project._store, "e", False).get([EXAMPLE, OTHER, ITEM, STRANGER]))


def test_only_vectors_of_held_texts_are_stored(project, pile):
    item = listed(project, pile)["new-bank.txt"]
    job = ProjectVectors(project._store, "e", False)
    job.put(dict.fromkeys([EXAMPLE, ITEM, STRANGER], b"v"))
    assert stored(project) == {EXAMPLE, ITEM} and job.get([STRANGER]) == {STRANGER: b"v"}
    project.items.remove([item])
    ProjectVectors(project._store, "e", False).put({ITEM: b"v"})  # A job with the list as it was.
    assert stored(project) == {EXAMPLE}


@pytest.mark.parametrize("keep_all", [True, False])
def test_a_removal_during_a_job_costs_no_other_vector(project, keep_all):
    job = ProjectVectors(project._store, "e", keep_all)
    project.examples.remove([examples(project)["bank-0.txt"].id])
    job.put({EXAMPLE: b"v", OTHER: b"v"})
    assert stored(project) == {OTHER}
