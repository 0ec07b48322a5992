"""Searching rows, and showing them in a terminal."""

import json
from collections.abc import Iterator

from rich.cells import cell_len

from crescent_server.admin.lists import Row
from crescent_shared.names.look_alikes import look_of
from crescent_shared.names.typed import name_key, plain_text

PEOPLE_NAMED = 4


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(item)


def fits(row: Row, search: str) -> bool:
    """Any of its texts holds the search, or letters that look the same."""
    small, look = name_key(search), look_of(search)
    return any(small in name_key(text) or small in text.casefold() or look in look_of(text) for text in _texts_in(row))


def as_json(rows: list[Row]) -> str:
    return json.dumps(rows, indent=2)


def _cell(value: object) -> str:
    match value:
        case None | False:
            return "-"
        case True:
            return "yes"
        case {"name": name}:
            return _cell(name)
        case list():
            more = f" and {len(value) - PEOPLE_NAMED} more" if len(value) > PEOPLE_NAMED else ""
            return ", ".join(map(_cell, value[:PEOPLE_NAMED])) + more
    return plain_text(str(value))


def as_table(rows: list[Row]) -> str:
    """Rich's table would wrap or cut an id to fit the terminal, and these are for copying and for grep."""
    lines = [[key.upper() for key in rows[0]], *([_cell(value) for value in row.values()] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    padded = (
        (text + " " * (width - cell_len(text)) for text, width in zip(line, widths, strict=True)) for line in lines
    )
    return "\n".join("  ".join(cells).rstrip() for cells in padded)


def as_reports(rows: list[Row]) -> str:
    return "\n\n".join("\n".join(map(plain_text, _report_lines(row))) for row in rows)


def _report_lines(row: Row) -> Iterator[str]:
    about, by = row["about"], row["by"]
    yield f"Report {row['report']}, {row['when']}"
    what = "Cheating: a run" if row["race"] else "A line" if row["room"] else "The name"
    yield f"  {what} of {about['name']} (id:{about['id']})"
    if row["race"]:
        yield f"  In the race {row['race']}: {row['replay']}"
    if row["deleted"]:
        yield "  They have deleted their account. The name stays taken until you resolve this."
    yield f"  Sent by {by['name']} (id:{by['id']})" + (f", in the room {row['room']}" if row["room"] else "")
    if row["reason"]:
        yield f"  Reason: {row['reason']}"
    if row["room"] and not any(line["reported"] for line in row["chat"]):
        yield "  The room no longer had that line."
    for line in row["chat"]:
        yield f"  {'>' if line['reported'] else ' '} {line['player']['name']}: {line['text']}"
