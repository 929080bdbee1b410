import json
import sys
from importlib import metadata
from pathlib import Path

import numpy
import pytest

import contents
import licences
from tests.papers import write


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


def test_the_libraries_beside_a_windows_python_are_listed_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    (tmp_path / "LICENSE.txt").write_text("Python's, with those of its libraries")
    names = ("libcrypto-3-x64.dll", "libssl-3.dll", "libffi-8.dll", "VCRUNTIME140_1.dll")
    found = licences.components(tmp_path / name for name in (*names, "python312.dll"))
    assert {one.name for one in found} == {"OpenSSL", "libffi", "Microsoft Visual C++ Runtime"}
    assert all(tmp_path / "LICENSE.txt" in one.files for one in found)
    with pytest.raises(licences.LicenceError, match="unknown"):
        licences.components([tmp_path / "stray.dll"])


def test_a_library_from_conda_brings_its_own_notice(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    notice = write(tmp_path / "cache/info/licenses/LICENSE", "libffi's")
    record = {
        "version": "3.7",
        "files": ["bin/ffi-8.dll"],
        "extracted_package_dir": str(tmp_path / "cache"),
    }
    write(tmp_path / "conda-meta/libffi.json", json.dumps(record))
    (found,) = licences.components([tmp_path / "bin/ffi-8.dll"])
    assert (found.version, found.files) == ("3.7", (notice,))


def test_mesa_stays_out():
    assert not contents.is_wanted(
        "PySide6/opengl32sw.dll", "site-packages/opengl32sw.dll", "BINARY"
    )
