"""`shelver-cli encoder`"""

from argparse import Namespace

from shelver_engine.cli.console import say
from shelver_engine.encoders.install import fetch_encoder, use_encoder
from shelver_engine.progress import Progress


def run(given: Namespace, progress: Progress) -> None:
    if given.action == "fetch":
        encoder = fetch_encoder(progress, given.name)
    else:
        encoder = use_encoder(given.folder, progress)
    say(f"The {encoder.kind.title} encoder is installed. It is {encoder.kind.summary}.")
