"""Which lines are players. A title is left out; any other line that is unlike the rest is asked about."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from crescent_shared.language import Sentences, Text
from crescent_shared.roster.cells import has_error, is_data, is_one_word, mostly, name_words, shown, small_words
from crescent_shared.roster.columns import Pick
from crescent_shared.roster.headings import heading, is_no_name, is_title, opens_waiting_list
from crescent_shared.roster.model import Choices, Doubt, Row
from crescent_shared.roster.table import Table

_LINES_SHOWN = 10
_REMARK = re.compile(r"(?<=[^\W\d] )\([^()]*\)")
_DAMAGE = re.compile("[?\ufffd]|[ÃÐÑ][\x80-\xbf]")  # what saving in the wrong code page leaves


class Players(NamedTuple):
    rows: list[Row]
    first: int | None
    last: int | None
    skipped: tuple[int, ...]
    doubts: list[Doubt]


def pick_lines(table: Table, pick: Pick, choices: Choices) -> Players:
    columns = pick.columns
    rows = [row for row in table.rows if row.name(columns) or not _is_free_place(row)]
    if choices.first_line is None and not table.header.cells:
        titles = _titles(rows, columns, table.is_list)
        rows = rows if table.is_list and 2 * titles > len(rows) else rows[titles:]  # so many may be teams' names
    if not rows:
        return Players([], None, None, (), [])
    odd = _odd_lines(table._replace(rows=rows), columns)
    sure = [row.line for row in rows if row.line not in odd] or [row.line for row in rows]
    waiting = [row.line for row in rows if row.line in odd and row.line > sure[0] and _heads_reserves(row)]
    first = choices.first_line or sure[0]
    last = choices.last_line or max(line for line in sure if not waiting or line < waiting[0])
    skipped = odd - {choices.first_line, choices.last_line} if choices.skip_lines is None else set(choices.skip_lines)
    within = [row for row in rows if first <= row.line <= last]
    left_out = [row for row in within if row.line in skipped]
    reasons = {
        "first_line": [_why(row, columns) for row in rows if row.line < first] or _either_way(table, rows[0], pick),
        "last_line": [_why(row, columns) for row in rows if row.line > last and row.line in odd],
        "skip_lines": [_why(row, columns) for row in left_out],
    }
    doubts = [
        Doubt(about, Sentences(texts[:_LINES_SHOWN]))
        for about, texts in reasons.items()
        if texts and getattr(choices, about) is None
    ]
    players = [row for row in within if row.line not in skipped]
    return Players(players, first, last, tuple(row.line for row in left_out), doubts)


def _heads_reserves(row: Row) -> bool:
    """Unlike "2. Bob (maybe)", which says nothing of those below."""
    return opens_waiting_list(_REMARK.sub("", row.text))


def _is_free_place(row: Row) -> bool:
    return row.filled == row.cells[:1] and row.cells[0].isdecimal()


def _titles(rows: list[Row], columns: tuple[int, ...], is_list: bool) -> int:
    """How many rows at the top are surely no players."""
    is_table = not is_list and mostly(rows, lambda row: row.filled[1:])
    for count, (row, below) in enumerate(pairwise(rows)):
        is_alone = not row.is_marked and (is_list or len(row.filled) == 1)
        is_wordy = small_words(row.text) or re.search(r"\b20\d\d\b", row.text)
        is_apart = is_table or below.line > row.line + 1 or below.is_marked
        if not (is_alone and (is_title(row.text) or (is_wordy and is_apart) or not row.name(columns))):
            return count
    return max(0, len(rows) - 1)


def _traits(row: Row, name: str, is_list: bool) -> set[str]:
    traits = {
        "no name": is_no_name(name) or (len(name_words(name)) > 2 and opens_waiting_list(_REMARK.sub("", name))),
        "unmarked": not row.is_marked,
        "separator": is_list and re.search("[,;]", name),
        "remark": re.search(r" \+ ?\d| \([+a-zа-я]| (?:and|&|и|maybe)\b| & ", name),
        "damaged": _DAMAGE.search(name),
        "wordy": small_words(name) or any(map(str.isdecimal, name.split())),
        "one word": is_one_word(name),
        "alone": not is_list and len(row.filled) == 1,
    }
    return {trait for trait, has in traits.items() if has}


def _odd_lines(table: Table, columns: tuple[int, ...]) -> set[int]:
    """A rare trait may be enough by itself. Others count only where a heading, a label or a footer would stand."""
    rows = table.rows
    if len(rows) > 1 and rows[0].line == rows[-1].line:
        return set()  # a list on one line has no other to leave out
    traits = [_traits(row, row.name(columns), table.is_list) for row in rows]
    counts = Counter(trait for own in traits for trait in own)
    rare = {trait for trait, count in counts.items() if 2 * count <= len(rows)}
    after_gaps = {row.line for above, row in pairwise(rows) if row.line > above.line + 1}
    after_gaps = set() if 2 * len(after_gaps) > len(rows) else after_gaps  # it is double-spaced
    # Single words are labels only if none stands among the full names.
    inside = [own for row, own in zip(rows[1:], traits[1:], strict=True) if row.line not in after_gaps]
    do_words_open = len(rows) > 2 and not any("one word" in own for own in inside)
    odd = set()
    for row, own in zip(rows, traits, strict=True):
        unlike, is_last = own & rare, row is rows[-1]
        opens_block = row.line in after_gaps or (row is rows[0] and not table.header.cells)
        if (
            ("no name" in own and counts["no name"] < len(rows))
            or "damaged" in own
            or unlike & {"unmarked", "separator", "remark"}
            or ("wordy" in unlike and (opens_block or is_last or "alone" in unlike))
            or ("one word" in unlike and ("alone" in unlike or (opens_block and do_words_open)))
            or ("alone" in unlike and opens_block)
        ):
            odd.add(row.line)
    if not table.header.cells and len(rows) > 1:
        is_set_apart = after_gaps == {rows[1].line} and len(rows) > 2
        odd |= {rows[0].line} if is_set_apart or _heads_data(rows[0], rows[1:20]) else set()
    return odd


def _heads_data(row: Row, below: list[Row]) -> bool:
    """It has a word where the others have numbers, dates or addresses."""
    words = [number for number, cell in enumerate(row.cells, 1) if cell and not is_data(cell)]
    return any(mostly([other.cell(number) for other in below], is_data) for number in words)


def _either_way(table: Table, top: Row, pick: Pick) -> list[Text]:
    """Players that a sort has put above the headings, or headings in a language that we do not know."""
    header = table.header
    wide = [row for row in table.above if row.line < header.line and len(row.filled) >= len(header.filled)]
    unclear = [row for row in wide if not (is_title(row.filled[0]) or small_words(row.text))]
    if table.is_list and len(unclear) == 1 and heading(header.text).role != "player":  # a title
        return []
    if pick.doubt and not header.cells and all(is_one_word(cell) and not is_data(cell) for cell in top.filled):
        unclear = [top]
    return [
        Text('Line {line} may or may not be a player: "{text}".', line=row.line, text=shown(row.text))
        for row in unclear
    ]


def _why(row: Row, columns: tuple[int, ...]) -> Text:
    name = row.name(columns)
    words = {"line": row.line, "text": shown(name or row.text)}
    if not name:
        return Text('Line {line} has no name: "{text}".', **words)
    if has_error(name):
        return Text('Line {line} has an error in place of a name: "{text}".', **words)
    if is_data(name):
        return Text('Line {line} has a date, a number or an address in place of a name: "{text}".', **words)
    return Text('Line {line} does not look like a player: "{text}".', **words)
