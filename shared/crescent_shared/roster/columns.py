"""Which columns hold the names."""

import unicodedata
from collections import Counter
from statistics import mode
from typing import NamedTuple

from crescent_shared.language import Text
from crescent_shared.roster.cells import is_data, is_one_word, is_varied, mostly, shown
from crescent_shared.roster.headings import Role, heading, is_no_name
from crescent_shared.roster.model import ROWS_SAMPLED, WHOLE_LINE, Doubt, Row
from crescent_shared.roster.table import Table

_MOST_WEIGHED = 20  # of the columns of words


class Pick(NamedTuple):
    columns: tuple[int, ...]
    doubt: Doubt | None = None


class _Column(NamedTuple):
    number: int
    title: str
    role: Role
    is_plain: bool
    cells: list[str]  # the filled ones
    is_varied: bool
    has_one_word: bool
    script: str


def _column(number: int, title: str, cells: list[str]) -> _Column:
    script = mode(unicodedata.name(cell[0], "").partition(" ")[0] for cell in cells)
    return _Column(number, title, *heading(title), cells, is_varied(cells), mostly(cells, is_one_word), script)


def pick_columns(table: Table) -> Pick:
    if table.is_list:
        return Pick((1,))
    rows, header = table.rows[:ROWS_SAMPLED], table.header
    wide = [row for row in rows if row.filled[1:]]
    if 2 * len(wide) > len(rows) or (not header.cells and len(wide) > 1):  # the others may be titles and footers
        rows = wide
    filled = [
        _column(number, header.cell(number), cells)
        for number in range(1, max((len(row.cells) for row in rows), default=0) + 1)
        if (cells := [row.cell(number) for row in rows if row.cell(number)])
    ]
    if not filled:
        return Pick((1,))
    worded = [column for column in filled if not mostly(column.cells, is_data)]
    worded = sorted(worded, key=lambda column: column.role in ("other", "unknown"))[:_MOST_WEIGHED]
    unknown = [column for column in worded if column.role == "unknown" and 2 * len(column.cells) > len(rows)]
    if ways := _by_headings(worded, [column for column in unknown if column.is_varied]):
        return _one_of(ways, rows)
    pick = _one_of(_by_contents(unknown or worded or filled), rows)
    # Under no headings, the only column of words is plainly the names.
    return pick if pick.doubt or (unknown and not header.cells) else _unsure(pick.columns, rows)


def second_look(players: Table, pick: Pick) -> Pick:
    """Once the titles and footers are out of the way."""
    rows = players.rows
    remarks = [row for row in rows if players.is_list and row.cell(2) and "@" not in row.cell(2)]
    bearers = Counter(row.cell(1) for row in rows)
    if remarks and all(bearers[row.cell(1)] > 1 for row in remarks):  # they tell "Guest 101" from "Guest 102"
        return Pick(WHOLE_LINE)
    if remarks:
        text = Text(
            'Line {line} may hold more than a name: "{text}". Column 1 is "{name}", and 0 is the whole line.',
            line=remarks[0].line,
            text=shown(remarks[0].text),
            name=shown(remarks[0].cell(1)),
        )
        return Pick((1,), Doubt("columns", text))
    are_names = not mostly([row.name(pick.columns) for row in rows], is_no_name)
    return pick if pick.doubt or are_names else _unsure(pick.columns, rows)


def _by_headings(worded: list[_Column], unknown: list[_Column]) -> list[tuple[int, ...]]:
    """Each way to make names that the headings allow, the likeliest first."""
    headed = [column for column in worded if column.role not in ("other", "unknown")]
    headed = [column for column in headed if not mostly(column.cells, is_no_name)]  # a form may say "anonymous"
    headed = [part for part in headed if part.role == "name" or not any(_includes(one, part) for one in headed)]
    pairs = [(first, last) for first in headed for last in headed if _are_halves(first, last, headed)]
    ways = [way for first, last in pairs for way in _joined(first, last, worded)]
    alone = [column for column in headed if not any(column in pair for pair in pairs)]
    alone.sort(key=lambda column: (not column.is_plain, column.role == "player"))
    ways += [(column.number,) for column in alone]
    # Under a heading that may mislead, the names could as well be in a column whose heading we do not know.
    for column in alone[:1]:
        is_sure = column.is_plain and column.is_varied and column.role in ("name", "player")
        for other in unknown:
            if is_sure and (other.title or other.number != column.number + 1):  # one heading may span two columns
                continue
            if column.has_one_word and abs(other.number - column.number) == 1:
                ways.insert(0, tuple(sorted((column.number, other.number))))
            else:
                ways.append((other.number,))
    return ways


def _includes(whole: _Column, part: _Column) -> bool:
    words = {word for cell in whole.cells for word in cell.replace(",", " ").split()}
    return whole.role == "name" and mostly(part.cells, lambda cell: words.issuperset(cell.split()))


def _are_halves(first: _Column, last: _Column, headed: list[_Column]) -> bool:
    """Beside "Surname" a "Name" is the first name, and beside "Vorname" it is the surname."""
    roles = {column.role for column in headed if column.script == first.script}
    wanted = ("first" if "first" in roles else "name", "last" if "last" in roles else "name")
    return (first.role, last.role) == wanted != ("name", "name") and first.script == last.script


def _joined(first: _Column, last: _Column, worded: list[_Column]) -> list[tuple[int, ...]]:
    """An unknown column between the halves may be a part too, such as a Dutch "van"."""
    unknown = [column.number for column in worded if column.role == "unknown"]
    between = [number for number in unknown if first.number + 1 == number == last.number - 1]
    return [(first.number, *between, last.number), (first.number, last.number)]


def _by_contents(columns: list[_Column]) -> list[tuple[int, ...]]:
    """Whole names are likeliest, and then two neighbours with a word each."""
    columns = sorted(columns, key=lambda one: (not one.is_varied, mostly(one.cells, is_no_name), one.has_one_word))
    ways: list[tuple[int, ...]] = [(column.number,) for column in columns]
    if len(columns) > 1 and columns[0].has_one_word and columns[1].is_varied:
        ways.insert(0, (columns[0].number, columns[1].number))
    return ways


def flag_value(numbers: tuple[int, ...]) -> str:
    return ",".join(map(str, numbers))


def _example(columns: tuple[int, ...], rows: list[Row]) -> str:
    return shown(next((name for row in rows if (name := row.name(columns))), ""))


def _one_of(ways: list[tuple[int, ...]], rows: list[Row]) -> Pick:
    """Ways that give the same names are no matter for doubt."""
    best = ways[0]
    for other in ways[1:]:
        if differing := [row for row in rows if row.name(other) != row.name(best)]:
            text = Text(
                'The names may be in column {one} ("{this}") or in column {other} ("{that}").',
                one=flag_value(best),
                this=_example(best, differing),
                other=flag_value(other),
                that=_example(other, differing),
            )
            return Pick(best, Doubt("columns", text))
    return Pick(best)


def _unsure(columns: tuple[int, ...], rows: list[Row]) -> Pick:
    words = {"number": flag_value(columns), "this": _example(columns, rows)}
    return Pick(columns, Doubt("columns", Text('Does column {number} hold the names? It has "{this}".', **words)))
