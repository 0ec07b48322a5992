"""A file's rows as a table: its headings, and under them cells without a list's numbers and bullets."""

import re
from typing import NamedTuple

from crescent_shared.roster.cells import is_data, is_varied, mostly
from crescent_shared.roster.headings import heading, is_no_name, known_headings
from crescent_shared.roster.model import ROWS_ABOVE_PLAYERS, ROWS_SAMPLED, Row

_NO_HEADER = Row(0, [], "")
_MARK = re.compile(r"(?:[-*] )?\[[ xX]?\] ?|(?:\d{1,4}[.)]|[a-zа-я]\)|[-*–—·])(?: |$)|(?:[•▪●◦🔟]|\d\W?\u20e3)+ ?")
# "50 Cent" and "-Moss" are names, unless most lines begin like that.
_LOOSE_MARK = re.compile(rf"{_MARK.pattern}|#?\d{{1,4}}(?:[.)]| ?[-–—:] | )(?=[^\W\d])|[^\w\s#❌❓]{{1,3}} |[-*](?=\w)")
_REMARK = re.compile(r"(?<=\w) ?\+ ?\d| [-–—/|] | [(<\[]| \S+@\S+\.\w| \+?\d[\d.:/-]{2,}(?: |$)")
_GUARD = re.compile("^'(?=[-=+@＝＋－＠])")  # our exports put it before what a spreadsheet would take for a formula


class Table(NamedTuple):
    above: list[Row]
    header: Row  # with no cells, if none is recognised
    rows: list[Row]
    is_list: bool  # the file has one column


def table_of(rows: list[Row], first_line: int | None) -> Table:
    rows = _without_marks(_one_to_a_row(rows))
    top = rows if first_line is None else [row for row in reversed(rows) if row.line < first_line]
    headers = [row for row in top[:ROWS_ABOVE_PLAYERS] if _is_header(row, rows)]
    header = max(headers, key=lambda row: known_headings(row.cells), default=_NO_HEADER)
    is_list, start = not any(any(row.cells[1:]) for row in rows), first_line or header.line + 1
    below = [
        row for row in rows if row.line >= start and row.cells != header.cells
    ]  # a long table repeats its headings
    return Table([row for row in rows if row.line < start], header, _with_remarks(below) if is_list else below, is_list)


def _is_header(row: Row, rows: list[Row]) -> bool:
    known = known_headings(row.cells)
    word, _, rest = row.text.partition(" ")
    if rest and not row.filled[1:] and mostly(rows[:ROWS_SAMPLED], lambda other: other.text.startswith(f"{word} ")):
        return False  # "Player A" above "Player B"
    if any(heading(cell).is_plain and heading(cell).role in ("name", "first", "last") for cell in row.filled):
        return True
    # Other words, such as "Student" or "Paid", may be somebody's answers.
    if not known or any(map(is_data, row.filled)):
        return False
    below = [other for other in rows if other.line > row.line and other.cells != row.cells][:ROWS_SAMPLED]
    if not set(row.filled).isdisjoint(cell for other in below for cell in other.cells):
        return False
    if known > 1 or (row.filled[1:] and below and any(map(is_data, below[0].filled))):
        return True
    number = next((n for n, cell in enumerate(row.cells, 1) if heading(cell).role == "player" or "?" in cell), 0)
    return number > 0 and is_varied([other.cell(number) for other in below])


def _one_to_a_row(rows: list[Row]) -> list[Row]:
    """A file of one line, "Ann, Bob, Cat", is a list."""
    cells = rows[0].filled if len(rows) == 1 else []
    if len(cells) < 3 or any(is_no_name(cell.partition(" <")[0]) for cell in cells):
        return rows
    cells[-1:] = re.split(" (?:and|und|et|и|&) ", cells[-1])
    return [Row(rows[0].line, [cell], cell) for cell in cells]


def _without_marks(rows: list[Row]) -> list[Row]:
    """Without the numbers and bullets of a list. One with nothing after it is a free place."""
    is_marked = len(rows) > 1 and mostly(rows, lambda row: _LOOSE_MARK.match(row.cells[0]))
    bare = []
    for row in rows:
        first, *others = row.cells
        mark = (_LOOSE_MARK if is_marked else _MARK).match(first)
        start = mark[0] if mark else ""
        cells = [_GUARD.sub("", cell) for cell in (first.removeprefix(start), *others)]
        bare.append(Row(row.line, cells, _GUARD.sub("", row.text.removeprefix(start)), bool(mark)))
    return [row for row in bare if row.filled]


def _with_remarks(rows: list[Row]) -> list[Row]:
    """In a list, what follows a name is a second column: "Ann Lee +1", "Bob (Leeds)", "Cy <cy@example.org>"."""
    parted = []
    for row in rows:
        text = row.cells[0]
        cut = remark.start() if (remark := _REMARK.search(text)) else len(text)
        parted.append(row._replace(cells=[text[:cut], text[cut:].strip()], text=text))
    return parted
