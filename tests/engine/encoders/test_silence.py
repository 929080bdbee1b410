"""No process tries the network while Shelver trains and classifies with the encoder.

onnxruntime's telemetry is native code, which a patched Python socket cannot see, and it keeps
quiet when CI is set. So the real program runs under strace, in a namespace without a network.
"""

import json
import os
import shutil
import subprocess
import sys

import pytest

from shelver_engine.encoders.install import use_encoder

ISOLATED = ["unshare", "--map-root-user", "--net", "strace", "--follow-forks", "--trace=network"]
# What a user's computer would not have set.
HUSHING = ("CI", "GITHUB_", "GITLAB_", "ORT_", "HF_", "DO_NOT_TRACK")
COMMAND_LINE = ["-m", "shelver_engine.cli.main"]


@pytest.fixture
def traced(tmp_path):
    """Runs Python, and gives its output and its calls on internet sockets."""
    if not (shutil.which("unshare") and shutil.which("strace")):
        pytest.skip("needs unshare and strace")
    if subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        pytest.skip("cannot trace in a network namespace here")

    def run(*arguments):
        log = tmp_path / "trace.log"
        environment = {key: os.environ[key] for key in os.environ if not key.startswith(HUSHING)}
        command = [*ISOLATED, "--output", log, sys.executable, *arguments]
        output = subprocess.check_output(command, env=environment, text=True)
        return output, [line for line in log.read_text().splitlines() if "AF_INET" in line]

    return run


def test_the_trace_sees_a_socket_in_a_child_process(traced):
    child = "import socket; socket.socket()"
    _, calls = traced(
        "-c", f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    )
    assert calls


def test_training_and_classifying_make_no_network_attempt(real_encoder, traced, tmp_path):
    use_encoder(real_encoder.folder)
    for name, text in {"Chemistry": "Acids and bases", "Music": "Violin sonatas"}.items():
        (tmp_path / "sorted" / name).mkdir(parents=True)
        (tmp_path / "sorted" / name / "one.html").write_text(f"<p>{text}</p>")
    (tmp_path / "new.txt").write_text("Uranium")
    project = tmp_path / "project.shelver"

    _, training_calls = traced(*COMMAND_LINE, "train", project, tmp_path / "sorted")
    output, calls = traced(*COMMAND_LINE, "classify", project, tmp_path / "new.txt", "--json")
    # Only the encoder can know this, so it did run.
    assert json.loads(output)["ranking"][0]["label"] == "Chemistry"
    assert training_calls + calls == []
