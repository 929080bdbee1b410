"""`shelver-cli group`"""

import json
from argparse import Namespace

from shelver_engine import Item, Layout, Progress, ShelverError, group
from shelver_engine.cli.classify import source_of
from shelver_engine.cli.console import clear_progress, printable, put, say
from shelver_engine.counting import counted


def run(given: Namespace, progress: Progress) -> None:
    texts = tuple(given.text or ())
    layout = Layout(texts, encoding=given.encoding, sheet=given.sheet, lines=given.lines)
    grouping = group(given.inputs, layout, progress)
    for note in grouping.notes:
        say(note)
    items = grouping.items
    if not items:
        raise ShelverError("The input holds nothing to group.")
    names = {row: each.name for each in grouping.groups for row in each.rows}
    clear_progress()
    if given.json:
        put("\n".join(_json_line(item, names.get(row)) for row, item in enumerate(items)))
    else:
        rows = [*names, *(row for row in range(len(items)) if row not in names)]
        put("\n".join(_plain_line(items[row], names.get(row)) for row in rows))
    say(f"{counted(len(grouping.groups), 'group')}; {len(items) - len(names):,} in none.")


def _json_line(item: Item, name: str | None) -> str:
    line = {"source": source_of(item), "row": item.row, "group": name}
    return json.dumps(line | ({"reason": item.problem} if item.problem else {}))


def _plain_line(item: Item, name: str | None) -> str:
    source = f"{source_of(item)}:{item.row} {item.title[:80]}" if item.row else source_of(item)
    return "\t".join(map(printable, (name or "-", source, item.problem or ""))).rstrip()
