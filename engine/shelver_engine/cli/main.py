"""Runs one command, and turns how it ended into an exit code."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from shelver_engine.cli.arguments import parse
from shelver_engine.cli.console import say, terminal_progress
from shelver_engine.errors import Cancelled, ShelverError


def main(arguments: Sequence[str] | None = None) -> int:
    # A stream that the caller closed is None.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to a file or a pipe in a code page that lacks most scripts.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    gc.set_threshold(100_000)  # A command makes millions of rows, and hardly a cycle.
    atexit.register(gc.freeze)  # Spares the collections that Python would run as it ends.
    try:
        given = parse(arguments)
        # Only the chosen command's libraries are loaded.
        command = import_module(f"shelver_engine.cli.{given.command}")
        with terminal_progress() as progress:
            command.run(given, progress)
    except (Cancelled, KeyboardInterrupt):
        say("shelver-cli: cancelled.")
    except (ShelverError, OSError) as error:
        say(f"shelver-cli: {error}")
    except UnicodeEncodeError as error:
        say(f"shelver-cli: “{error.object[:80]}” cannot be written as {error.encoding}.")
    except MemoryError:
        say("shelver-cli: there is not enough memory for this job.")
    else:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
