from importlib import metadata
from pathlib import Path

import numpy
import pytest

import licences


@pytest.mark.parametrize(
    ("licence", "refused"),
    [
        ("MIT", False),
        ("LGPL-3.0-only OR GPL-2.0-only OR GPL-3.0-only", False),
        ("GNU Lesser General Public License v3 (LGPLv3)", False),
        ("GPL-3.0-or-later", True),
        ("AGPL-3.0-only", True),
        ("MIT AND GPL-2.0-only", True),
        ("GNU Affero General Public License v3", True),
    ],
)
def test_the_gpl_is_told_from_the_lgpl(licence, refused):
    assert licences.is_gpl(licence) is refused


@pytest.mark.parametrize(
    "name",
    ["libreadline.so.8", "libQt6Charts.so.6", "Qt6Graphs.dll", "Qt63DCore.dll", "QtCharts.abi3.so"],
)
def test_a_gpl_file_stops_the_build(name, tmp_path):
    with pytest.raises(licences.LicenceError, match=name):
        licences.gather([tmp_path / name], tmp_path / "licences")


@pytest.mark.parametrize(
    ("field", "cause"), [("License: GPLv2", "under the GPL"), ("", "declares no licence")]
)
def test_a_library_must_declare_a_licence_other_than_the_gpl(field, cause, tmp_path):
    (tmp_path / "METADATA").write_text(f"Name: stemmer\nVersion: 1\n{field}")
    with pytest.raises(licences.LicenceError, match=cause):
        licences.library(metadata.PathDistribution(tmp_path))


def test_a_file_of_unknown_origin_stops_the_build(tmp_path):
    with pytest.raises(licences.LicenceError, match="unknown"):
        licences.components([tmp_path / "libstray.so.1"])


def test_only_what_is_bundled_is_listed(tmp_path):
    licences.gather([Path(numpy.__file__), Path(licences.__file__)], tmp_path)
    listed = {path.name for path in tmp_path.iterdir()}
    encoders = {"all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2"}
    assert listed == {"README.txt", "texts", "Python", "numpy", *encoders}
    assert "NumPy Developers" in (tmp_path / "numpy" / "LICENSE.txt").read_text("utf-8")
    assert f"numpy {numpy.__version__}: BSD" in (tmp_path / "README.txt").read_text("utf-8")
