"""The commands and their options. docs/command-line.md is their manual."""

import argparse
import os
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from shelver_engine import (
    ENCODERS,
    LANGUAGES,
    MAX_DEPTH,
    METHOD_TITLES,
    NAME_FIELDS,
    SCHEMES,
    Naming,
    ShelverError,
    matching,
)
from shelver_engine.version import VERSION

SHELL_EXPANDS_WILDCARDS = sys.platform != "win32"


def parse(arguments: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(
        prog="shelver-cli",
        description="Learn from sorted folders or a catalogue, and classify or file new items.",
    )
    parser.add_argument("--version", action="version", version=f"Shelver {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if name not in ("encoder", "group"):
            sub.add_argument("project", type=_path, metavar="PROJECT", help="a .shelver file")
        return sub

    _train(command("train", "Add or rescan examples, and train."))
    _classify(command("classify", "Suggest classes for documents or records."))
    _evaluate(command("evaluate", "Measure accuracy on held-out examples."))
    _sort(command("sort", "File the sure documents into class folders."))
    command("undo", "Take back the latest batch of filed documents.")
    _items(command("group", "Propose groups for items that have no classes yet."))
    _encoder(command("encoder", "Install an encoder, which gives the Blend word meanings."))
    arguments = sys.argv[1:] if arguments is None else arguments
    given, unplaced = parser.parse_known_args(arguments)
    if unplaced and given.command != "encoder":
        # Options may stand between the paths, which argparse allows only without subcommands.
        parser = commands.choices[given.command]
        given = parser.parse_intermixed_args(arguments[1:], Namespace(command=given.command))
    elif unplaced:
        parser.parse_args(arguments)
    for name in () if SHELL_EXPANDS_WILDCARDS else {"sources", "inputs"} & vars(given).keys():
        setattr(given, name, [path for one in getattr(given, name) for path in matching(one)])
    if getattr(given, "as_published", False) and given.method == "blend":
        parser.error("--as-published needs --method symbolic or --method wf-icf")
    if getattr(given, "depth", None) == 0 and not any(map(os.path.isdir, given.sources)):
        parser.error("--depth 0 takes a whole folder as one class; a catalogue needs 1 or more")
    return given


def _path(written: str) -> Path:
    if not written:  # An unset variable in a script, which `Path` would take for this folder.
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(written)


def _pattern(written: str) -> str:
    try:
        return Naming(written).pattern
    except ShelverError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(written: str) -> int:
        if not least <= int(written) <= most:
            raise argparse.ArgumentTypeError(f"must be from {least} to {most}")
        return int(written)

    return number


def _switch(parser: argparse._ActionsContainer, flag: str, purpose: str) -> None:
    """On, off with --no-..., or left as the project has it."""
    parser.add_argument(flag, action=BooleanOptionalAction, help=purpose)


def _reading(parser: ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("reading catalogues")
    add = group.add_argument
    add("--text", action="append", metavar="NAME", help="a column or MARC field that holds text")
    add("--encoding", metavar="NAME", help="the file's encoding, such as cp1251")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    return group


def _train(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="*", type=_path, metavar="SOURCE", help="class folders, or a catalogue")
    add("--method", type=str.lower, choices=METHOD_TITLES, help="default: blend")
    add(
        "--depth",
        type=_between(0, MAX_DEPTH),
        metavar="N",
        help="levels of folders that make a class (default: all), or of a class number (default 3)",
    )
    _switch(parser, "--words-only", "Blend: do not use the encoder")
    _switch(parser, "--topics", "Blend: suggest Dewey or LC numbers that have no example too")
    _switch(parser, "--as-published", "Symbolic, WF-ICF: the paper's own form")
    _switch(parser, "--inbox-is-class", "take a folder named Inbox or Unsorted as a class")
    add(
        "--language",
        type=str.lower,
        choices=("auto", *LANGUAGES),
        metavar="NAME",
        help=f"auto (the default), {', '.join(LANGUAGES)}",
    )
    add(
        "--encoder",
        type=str.lower,
        choices=("auto", *ENCODERS),
        metavar="NAME",
        help=f"auto (the default: to suit the language), {', '.join(ENCODERS)}",
    )
    add("--sure", type=_between(50, 99), metavar="PERCENT", help="how often sure must be right")
    group = _reading(parser)
    add = group.add_argument
    add("--label", metavar="NAME", help="the column or MARC field that holds the class")
    add("--scheme", type=str.lower, choices=SCHEMES, help="read labels as class numbers")
    _switch(group, "--keep-marks", "keep Fiction, Easy and Biography as classes (the default)")
    add(
        "--reference",
        action="append",
        type=_path,
        metavar="FILE",
        help="another library's records: learnt from, but no part of your shelf",
    )
    add("--captions", type=_path, metavar="FILE", help="a table of classes and their descriptions")
    add = parser.add_argument_group("subject headings").add_argument
    add("--subjects", metavar="NAME", help="the column or MARC field that holds them")
    add("--no-subjects", dest="subjects", action="store_const", const="", help="learn none")
    add("--vocabulary", type=_path, metavar="FILE", help="SKOS, or a table, to suggest them from")
    add("--no-vocabulary", action="store_true", help="go back to the records' own headings")
    group = parser.add_argument_group("method settings")
    _switch(group, "--icf", "WF-ICF: weigh words by inverse class frequency")
    _switch(group, "--stemming", "WF-ICF: count stems")
    _switch(group, "--incremental", "WF-ICF: learn from each classified item of a batch")
    group.add_argument("--graph", choices=("neighbours", "class"), help="Symbolic, as published")


def _items(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", type=_path, metavar="INPUT", help="a document, folder or catalogue")
    add("--json", action="store_true", help="print one JSON object for each item")
    add("--lines", action="store_true", help="read each line of a text file as an item")
    _reading(parser)


def _classify(parser: ArgumentParser) -> None:
    _items(parser)
    add = parser.add_argument
    add("--language", type=str.lower, metavar="NAME", help="of subjects' labels, as german or de")
    add = parser.add_argument_group("writing a file").add_argument
    add("--output", type=_path, metavar="FILE", help="the format follows from the extension")
    add("--replace", action="store_true", help="write over another file of that name")
    add("--field", metavar="TAG", help="the MARC field for the class, such as 092")
    add("--call-numbers", action="store_true", help="write whole call numbers, to any items")
    add("--barcodes", type=_path, metavar="FILE", help="a table of barcodes and call numbers")
    add("--edition", help="the Dewey edition, for $2")
    add("--agency", help="your library's code, for $q")
    add("--abridged", action="store_true", help="the numbers follow abridged Dewey")
    add("--utf8", action="store_true", help="convert MARC-8 records to UTF-8")
    add("--only-classed", action="store_true", help="leave out records that get no class")
    add("--write-subjects", action="store_true", help="write the likely subject headings too")
    add("--subject-source", metavar="CODE", default="", help="their $2, where it is not known")
    add("--write-broad", action="store_true", help="write classes above depth 3 to MARC too")


def _evaluate(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--compare", action="store_true", help="also test the other methods on the same splits")
    add("--html", type=_path, metavar="FILE", help="write the whole report")
    add("--csv", type=_path, metavar="FILE", help="write the figures")
    add("--replace", action="store_true", help="write over another file of that name")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--folds", type=_between(2, 20), metavar="K", help="K-fold testing")
    add("--repeats", type=_between(1, 20), metavar="N", help="N random 60/40 splits")
    add("--test-corpus", metavar="NAME", help="test on this corpus, and train on the others")


def _sort(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", type=_path, metavar="INPUT", help="a document or a folder of them")
    add("--into", type=_path, required=True, metavar="FOLDER", help="holds the class folders")
    add("--copy", action="store_true", help="leave the originals where they are")
    fields = ", ".join(f"{{{name}}}" for name in NAME_FIELDS)
    add("--rename", type=_pattern, metavar="PATTERN", help=f"name each file by {fields}")
    add("--rename-alike", action="store_true", help="name each file like those in its folder")
    add("--apply", action="store_true", help="carry out the plan; without it, only print it")


def _encoder(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    fetch = actions.add_parser("fetch", help="download it from Hugging Face")
    offers = [f"{it.name} ({it.download_megabytes} MB): {it.summary}" for it in ENCODERS.values()]
    fetch.add_argument(
        "name",
        nargs="?",
        type=str.lower,
        choices=ENCODERS,
        default="english",
        help="; ".join(offers),
    )
    use = actions.add_parser("use", help="install it from a folder")
    use.add_argument("folder", type=_path, metavar="FOLDER")
