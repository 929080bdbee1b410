import json
from dataclasses import dataclass

import pytest

from shelver_engine.cli.main import main


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def lines(self):
        assert self.code == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as leaving:
            code = leaving.code
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture
def project(tmp_path):
    return tmp_path / "test.shelver"


@pytest.fixture
def trained(cli, project, folders):
    assert cli("train", project, folders).code == 0
    return project
