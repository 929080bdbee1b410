import pytest

from shelver_engine import ExportOptions
from shelver_engine.catalogue.export import export_catalogue
from shelver_engine.progress import Progress
from tests.engine.catalogue.samples import read


@pytest.fixture
def export(tmp_path):
    def run(data, assignments, suffix=".mrc", **options):
        source = read("source.dat", data, need_labels=False)
        options = ExportOptions(**{"scheme": "dewey", "replace": True, **options})
        run.target = tmp_path / f"out{suffix}"
        run.report = export_catalogue(
            source.file, source.layout, assignments, run.target, options, Progress()
        )
        return run.target.read_bytes()

    return run
