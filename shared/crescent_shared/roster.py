"""Rosters: CSV files and plain lists, as people really save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

from crescent_shared.codes import Code
from crescent_shared.decoding import decode_unicode
from crescent_shared.language import Refusal, Text
from crescent_shared.names import clean_name, name_key

MAX_BYTES = 1_000_000
MAX_PLAYERS = 2000
MAX_ROWS = 10 * MAX_PLAYERS  # with something in them
MAX_COLUMNS = 500
PROBLEMS_SHOWN = 20
ROWS_ABOVE_HEADER = 20


class Row(NamedTuple):
    line: int
    cells: list[str]


Rows = list[Row]


class Header(NamedTuple):
    cells: list[str]
    name_columns: list[int]
    rows_below: Rows


def _words(text: str) -> set[str]:
    return set(text.split("|"))


_FULL_NAME = (
    _words("player name|players name|full name|fullname|display name|name of player|participant name|your name")
    | _words("имя игрока|имя участника|полное имя|имя и фамилия|фамилия и имя|фамилия имя|имя фамилия|ваше имя")
    | _words("фио|ф и о|фио участника|фио игрока")
)
_NAME = _words("name|names|имя|имена")
_PLAYER = _words("player|players|participant|participants|entrant|entrants|competitor|игрок|игроки|участник|участники")
_NICKNAME = _words("nickname|nick|username|user name|handle|ник|никнейм|псевдоним")
# Best first: a sheet with both a name and a nickname is entered by name.
_WHOLE_NAME = (_FULL_NAME, _NAME, _PLAYER, _NICKNAME)
_FIRST_NAME = _words("first name|firstname|given name|forename|first|name|имя")
_LAST_NAME = _words("last name|lastname|surname|family name|last|фамилия")
_OTHER_HEADERS = _words("email|e mail|rating|club|team|phone|seed|notes|id|no|рейтинг|клуб|команда|почта|телефон|город")
_FIGURES = re.compile(r"[\d\s.,:/+()#№%-]*")
_DECORATION = re.compile(r"```\w*|(?=.*[-=]{3})[-=|: \t]*")  # of a table pasted from a chat
_TOTAL = re.compile(r"((grand )?totals?|итого|всего)( (players|игроков|участников))?( \d+)?")
_LIST_MARK = re.compile(r"(\d{1,4}[.)]|[-*•])\s+")


def read_roster(data: bytes) -> list[str]:
    """The names in the file, or a Refusal that lists every problem by line."""
    if len(data) > MAX_BYTES:
        raise Refusal(Code.BAD_ROSTER, "A roster file is at most 1 MB.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal(Code.BAD_ROSTER, "This is a spreadsheet's own file. Save it as CSV.")
    text = re.sub(r"\r\n?", "\n", decode_unicode(data) or _decode_legacy(data))
    lines = ["" if _DECORATION.fullmatch(line) else line for line in text.split("\n")]
    if sum(1 for line in lines if line.strip(" \t\xa0,;")) > MAX_ROWS:
        raise Refusal(Code.BAD_ROSTER, "A roster file has at most {most} rows.", most=MAX_ROWS)
    text = "\n".join(lines)
    hint = re.match(r'"?sep=(.)"?[,;\t]*\n', text)
    text = "\n" + text[hint.end() :] if hint else text
    tables = [_rows(text, separator) for separator in (hint[1] if hint else "\t;,|")]
    headers = [header for rows in tables if (header := _find_header(rows))]
    if headers:
        widest = max(headers, key=lambda header: len(header.cells))
        names = _under_header(widest, text.split("\n"))
    else:
        names = _without_header(tables, text.split("\n"))
    return check_names(names[:-1] if names and _TOTAL.fullmatch(_heading(names[-1][1])) else names)


def _decode_legacy(data: bytes) -> str:
    """In Windows-1251 whole words are high bytes; in 1252 they are accents among plain letters."""
    high = sum(byte >= 0xC0 for byte in data)
    in_high_words = sum(map(len, re.findall(rb"(?<![A-Za-z\xc0-\xff])[\xc0-\xff]{2,}(?![A-Za-z\xc0-\xff])", data)))
    try:
        return data.decode("cp1251" if 2 * in_high_words > high else "cp1252")
    except UnicodeDecodeError:
        raise Refusal(Code.BAD_ROSTER, "The file's encoding is not one that we know. Save it as UTF-8.") from None


def _rows(text: str, separator: str) -> Rows:
    reader, rows, line = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), [], 1
    try:
        for cells in reader:
            if any(cell.strip(" \t\xa0,;") for cell in cells):
                rows.append(Row(line, [cell.strip() for cell in cells[:MAX_COLUMNS]]))
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(
            Code.BAD_ROSTER, "Line {line} cannot be read. Is a quotation mark left open?", line=line
        ) from None
    return rows


def _heading(cell: str) -> str:
    return " ".join(re.sub(r"[\W_]+", " ", re.sub(r"\(.*\)|['’]", "", cell[:80].casefold())).split())


def _name_columns(cells: list[str]) -> list[int]:
    headings = [_heading(cell) for cell in cells]

    def find(words: set[str]) -> list[int]:
        return [index for index, heading in enumerate(headings) if heading in words][:1]

    first, last = find(_FIRST_NAME), find(_LAST_NAME)
    if first and last and not find(_FULL_NAME):
        return first + last
    return next((found for words in _WHOLE_NAME if (found := find(words))), first or last)


def _find_header(rows: Rows) -> Header | None:
    """A title such as "Players" loses to a real header below it."""

    def other_headings(header: Header) -> int:
        return sum(_heading(cell) in _OTHER_HEADERS for cell in header.cells)

    def name_heading(header: Header) -> str:
        return _heading(header.cells[header.name_columns[0]])

    found = [
        Header(row.cells, columns, rows[index + 1 :])
        for index, row in enumerate(rows[:ROWS_ABOVE_HEADER])
        if (columns := _name_columns(row.cells))
    ]
    # Among the names themselves, Nick is somebody's name.
    likely = [header for header in found if name_heading(header) != "nick" or other_headings(header)]
    return max(likely, key=lambda header: (other_headings(header), name_heading(header) in _NAME), default=None)


def _under_header(header: Header, lines: list[str]) -> list[tuple[int, str]]:
    names, width = [], len(header.cells)
    for line, cells in header.rows_below:
        is_total = line == header.rows_below[-1].line and _TOTAL.fullmatch(_heading(cells[0]))
        if cells == header.cells or is_total or (cells[0].startswith("# ") and not any(cells[1:])):
            continue
        if width == 1 and any(cells[1:]):  # one column, so a comma or semicolon is part of the name
            cells = [lines[line - 1].strip()]
        elif any(cells[width:]):
            raise Refusal(
                Code.BAD_ROSTER,
                "Line {line} has more cells than the header. Put quotes around a name with a comma.",
                line=line,
            )
        names.append((line, " ".join(cells[column] for column in header.name_columns if column < len(cells))))
    return names


def _may_be_name(cell: str) -> bool:
    mailbox, _, domain = cell.rpartition("@")
    is_email = bool(mailbox) and "." in domain[1:-1] and len(cell.split()) == 1
    return not is_email and not _FIGURES.fullmatch(cell)


def _without_header(tables: list[Rows], lines: list[str]) -> list[tuple[int, str]]:
    def split_share(rows: Rows) -> float:
        return sum(len(cells) > 1 for _, cells in rows) / max(1, len(rows))

    rows = max(tables, key=split_share)
    if split_share(rows) <= 0.5:
        return _plain_list(lines)
    width = Counter(len(cells) for _, cells in rows).most_common(1)[0][0]
    filled = max(sum(map(bool, cells)) for _, cells in rows)

    def is_title(row: Row) -> bool:
        """One cell, set off by an empty row."""
        line, cells = row
        return filled > 1 and sum(map(bool, cells)) == 1 and not lines[line].strip(" ,;\t")

    rows = [*dropwhile(is_title, rows[:-1]), rows[-1]]
    if any(_heading(cell) in _OTHER_HEADERS for cell in rows[0].cells):
        raise Refusal(
            Code.BAD_ROSTER, "Line {line} looks like a header, but no column is called Name.", line=rows[0].line
        )
    columns = [[cells[index] if index < len(cells) else "" for _, cells in rows] for index in range(width)]
    worded = [column for column in columns if 2 * sum(map(_may_be_name, column)) > len(rows)]
    unique = [column for column in worded if len(set(column)) == len(column)]
    # Of several columns of words, the first has the names if it alone repeats nothing.
    is_clear = len(worded) == 1 or (len(worded) > 1 and unique == worded[:1])
    if not is_clear or len(rows[0].cells) != width:
        raise Refusal(
            Code.BAD_ROSTER,
            "There is no header, and it is unclear which column has the names. Add a row that calls it Name.",
        )
    return [(line, name) for (line, _), name in zip(rows, worded[0], strict=True)]


def _first_stands_apart(numbers: list[int]) -> bool:
    """An empty line follows the first of these lines, and none comes between the others."""
    if len(numbers) <= 3:
        return False
    first, *others = numbers
    return others[0] > first + 1 and others[-1] - others[0] == len(others) - 1


def _plain_list(lines: list[str]) -> list[tuple[int, str]]:
    rows = [(number, line.strip(" \t\xa0,;")) for number, line in enumerate(lines, 1)]
    rows = [(number, line) for number, line in rows if line and not line.startswith("# ")]
    if len(rows) > 1 and rows[0][1].endswith(":"):
        rows = rows[1:]
    elif _first_stands_apart([number for number, _ in rows]):
        raise Refusal(
            Code.BAD_ROSTER,
            "Line {line} stands apart: is it a title or a player? Put a row with the word Name above the first player.",
            line=rows[0][0],
        )
    if all(_LIST_MARK.match(line) for _, line in rows):
        rows = [(number, _LIST_MARK.sub("", line, count=1)) for number, line in rows]
    quoted = re.compile(r'"((?:[^"]|"")*)"')
    return [
        (number, found[1].replace('""', '"') if (found := quoted.fullmatch(line)) else line) for number, line in rows
    ]


class _Problems(Text):
    def __init__(self, problems: Sequence[Text]) -> None:
        self._problems = problems

    def render(self, language: str = "en") -> str:
        return "".join(f"\n  {problem.render(language)}" for problem in self._problems)


def check_names(numbered: Sequence[tuple[int, str]]) -> list[str]:
    if not 1 <= len(numbered) <= MAX_PLAYERS:
        raise Refusal(
            Code.BAD_ROSTER,
            "A roster has 1 to {most} names; this one has {count}.",
            most=MAX_PLAYERS,
            count=len(numbered),
        )
    names, problems = [], []
    first_seen: dict[str, int] = {}
    for line, text in numbered:
        if not text.strip():
            problems.append(Text("line {line}: the name is empty.", line=line))
            continue
        try:
            # A spreadsheet cell can hold a line break, but a name that spans lines is a stray quotation mark.
            name = clean_name(re.sub(r"[ \xa0]+", " ", text))
        except Refusal as refusal:
            problems.append(Text("line {line}: {why}", line=line, why=refusal.text))
            continue
        if (first := first_seen.setdefault(name_key(name), line)) != line:
            problems.append(Text("line {line}: {name} is already on line {first}.", line=line, name=name, first=first))
        names.append(name)
    if problems:
        raise Refusal(
            Code.BAD_ROSTER,
            "Nobody was imported. Problems found: {count}{problems}",
            count=len(problems),
            problems=_Problems(problems[:PROBLEMS_SHOWN]),
        )
    return names
