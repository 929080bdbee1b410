"""`shelver-cli encoder`"""

from argparse import Namespace

from shelver_engine.cli.console import say
from shelver_engine.encoders.install import fetch_encoder, use_encoder
from shelver_engine.progress import Progress


def run(given: Namespace, progress: Progress) -> None:
    if given.action == "fetch":
        fetch_encoder(progress)
    else:
        use_encoder(given.folder)
    say("The encoder is installed. A project uses it from its next training on.")
