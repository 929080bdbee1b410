"""A project that any release saved opens whole."""

import gzip
import json

import pytest

from shelver_engine.encoders.install import use_encoder
from shelver_engine.project.file import open_project
from shelver_engine.project.schema import FORMAT_VERSION
from tests.engine.project.formats.make import FOLDER, METHODS, contents, scores


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def saved(request, tmp_path):
    path = tmp_path / "old.shelver"
    path.write_bytes(gzip.decompress((FOLDER / f"format-{request.param}.shelver.gz").read_bytes()))
    with open_project(path) as project:
        yield project, json.loads((FOLDER / f"format-{request.param}.json").read_text())


def test_it_holds_all_that_it_held(saved):
    project, expected = saved
    assert contents(project) == expected["contents"]


@pytest.mark.parametrize("method", METHODS)
def test_its_models_give_the_same_scores(saved, method):
    project, expected = saved
    assert scores(project, method) == [pytest.approx(it, abs=1e-3) for it in expected[method]]


def test_its_blend_still_uses_the_encoder(saved, real_encoder):
    project, expected = saved
    use_encoder(real_encoder.folder)
    # The items' vectors are stored, so even another processor gives these scores.
    assert scores(project, "blend") == [
        pytest.approx(it, abs=1e-3) for it in expected["with encoder"]
    ]
