"""From a file and the organiser's choices to names, with what is still in doubt."""

from statistics import mode

from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text
from crescent_shared.names.typed import plain_text
from crescent_shared.roster.cells import is_data, mostly, shown
from crescent_shared.roster.columns import Pick, flag_value, pick_columns, second_look
from crescent_shared.roster.headings import is_no_name
from crescent_shared.roster.lines import pick_lines
from crescent_shared.roster.model import (
    MAX_BYTES,
    MAX_PLAYERS,
    MAX_ROSTER_NAME,
    ROWS_SAMPLED,
    WHOLE_LINE,
    Choices,
    Column,
    Doubt,
    Reading,
    Row,
)
from crescent_shared.roster.name_checks import Lines, check_names, repeats_doubt, without_repeats
from crescent_shared.roster.table import table_of
from crescent_shared.roster.text_file import ENCODINGS, Decoded, decode, text_rows

_SAMPLES = 3
_MOST_JOINED = 10
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also a new workbook with a password
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument"


def read(data: bytes, choices: Choices = Choices()) -> Reading:  # noqa: B008
    """Refuses only a file that cannot be opened, and a choice that is impossible."""
    if len(data) > MAX_BYTES:
        raise Refusal(Code.BAD_ROSTER, "A roster file is at most 1 MB.")
    if data.startswith(_OLD_OFFICE):
        raise Refusal(
            Code.BAD_ROSTER, "This is an old .xls file, or one with a password. Save it as CSV or as a plain .xlsx."
        )
    if not data.startswith(_ZIP):
        return _read_text(data, choices)
    if _OPEN_DOCUMENT in data[:200]:
        raise Refusal(Code.BAD_ROSTER, "This is an OpenDocument file, such as .ods. Save it as .xlsx or CSV.")
    return _read_workbook(data, choices)


def read_roster(data: bytes, choices: Choices = Choices()) -> list[str]:  # noqa: B008
    """For a script, where nobody can be asked: a doubt is refused, with the flag that settles it."""
    reading = read(data, choices)
    if reading.doubts:
        doubts = Lines([_with_flag(doubt, reading.choices) for doubt in reading.doubts])
        raise Refusal(Code.BAD_ROSTER, "Nobody was imported, as the file is unclear:{doubts}", doubts=doubts)
    if reading.problem:
        raise reading.problem
    return reading.names


def _with_flag(doubt: Doubt, used: Choices) -> Text:
    value = getattr(used, doubt.about)
    flag = f"--{doubt.about.replace('_', '-')} {flag_value(value) if isinstance(value, tuple) else value}"
    words = {"doubt": doubt.text, "flag": flag}
    match doubt.about:
        case "first_line":
            return Text("{doubt} Give the first player's line, such as {flag}", **words)
        case "last_line":
            return Text("{doubt} Give the last player's line, such as {flag}", **words)
        case "skip_lines":
            return Text("{doubt} Mend the file, or give the lines to leave out (0 for none), such as {flag}", **words)
        case "repeats":
            return Text("{doubt} For one person give {flag}, and for several --repeats namesakes", **words)
    return Text("{doubt} Say which is meant, such as {flag}", **words)


def _read_text(data: bytes, choices: Choices) -> Reading:
    if choices.sheet not in (None, 1):
        raise _no_sheet(choices.sheet)
    decoded = decode(data, choices.encoding)
    reading = _read_rows(text_rows(decoded.text), choices)
    doubts = _encoding_doubts(decoded, reading.names) + reading.doubts
    return reading._replace(choices=reading.choices._replace(encoding=decoded.encoding), doubts=doubts)


def _encoding_doubts(decoded: Decoded, names: list[str]) -> list[Doubt]:
    """Another code page matters only if it changes a name."""
    for rival in decoded.rivals:
        for name in names:
            other = name.encode(ENCODINGS[decoded.encoding or rival], "replace").decode(ENCODINGS[rival], "replace")
            if other != name:
                text = Text(
                    'The encoding is unclear: a name reads "{this}" in {one}, and "{that}" in {other}.',
                    this=shown(name),
                    one=decoded.encoding,
                    that=shown(other),
                    other=rival,
                )
                return [Doubt("encoding", text)]
    return []


def _no_sheet(number: int | None) -> Refusal:
    return Refusal(Code.BAD_ROSTER, "The file has no sheet {number}.", number=number)


def _read_workbook(data: bytes, choices: Choices) -> Reading:
    from crescent_shared.roster.workbook import read_sheets  # openpyxl is slow to load

    sheets = read_sheets(data)
    titles = [shown(title) for title, _ in sheets]
    number, *rivals = [choices.sheet] if choices.sheet is not None else _likely_sheets([rows for _, rows in sheets])
    if not 1 <= number <= len(sheets):
        raise _no_sheet(number)
    reading = _read_rows(sheets[number - 1][1], choices)
    if rivals:
        text = Text(
            'The players may be on sheet {one} ("{this}") or on sheet {other} ("{that}").',
            one=number,
            this=titles[number - 1],
            other=rivals[0],
            that=titles[rivals[0] - 1],
        )
        reading.doubts.insert(0, Doubt("sheet", text))
    return reading._replace(sheets=titles, choices=reading.choices._replace(sheet=number))


def _likely_sheets(sheets: list[list[Row]]) -> list[int]:
    """Not those that are empty or hold only notes. One that reads with no doubt comes first."""
    readings = {number: _read_rows(rows[:ROWS_SAMPLED], Choices()) for number, rows in enumerate(sheets, 1) if rows}
    likely = [number for number, one in readings.items() if mostly(one.names, lambda name: not is_no_name(name))]
    return sorted(likely or readings, key=lambda number: bool(readings[number].doubts)) or [1]


def _check_choices(choices: Choices, rows: list[Row]) -> None:
    end = max(row.line for row in rows) or 1
    if choices.first_line is not None and not 1 <= choices.first_line <= end:
        raise Refusal(Code.BAD_ROSTER, "The file has no line {line} to start from.", line=choices.first_line)
    if choices.last_line is not None and choices.last_line < (choices.first_line or 1):
        raise Refusal(Code.BAD_ROSTER, "The last player's line cannot come before the first player's.")
    if choices.columns == WHOLE_LINE:
        return
    if len(choices.columns) > _MOST_JOINED or len(set(choices.columns)) < len(choices.columns):
        raise Refusal(Code.BAD_ROSTER, "Choose each column once, and no more than {limit}.", limit=_MOST_JOINED)
    width = max(len(row.cells) for row in rows) or 1
    for number in choices.columns:
        if not 1 <= number <= width:
            raise Refusal(Code.BAD_ROSTER, "The file has no column {number}.", number=number)


def _read_rows(rows: list[Row], choices: Choices) -> Reading:
    table = table_of(rows, choices.first_line)
    _check_choices(choices, [*table.above, table.header, *table.rows])
    table = table._replace(rows=[row for row in table.rows if row.line <= (choices.last_line or row.line)])
    pick = Pick(choices.columns) if choices.columns else pick_columns(table)
    players = pick_lines(table, pick, choices)
    if not choices.columns:
        pick = second_look(table._replace(rows=players.rows), pick)
    numbered = [(row.line, row.name(pick.columns)) for row in players.rows]
    repeated = repeats_doubt(numbered)
    names, problem = _checked(without_repeats(numbered, are_namesakes=choices.repeats == "namesakes"))
    repeats = (choices.repeats or "once") if repeated else None
    return Reading(
        names,
        _describe(players.rows, table.header),
        sheets=[],
        choices=Choices(pick.columns, players.first, players.last, players.skipped, repeats),
        doubts=[doubt for doubt in (pick.doubt, *players.doubts, None if choices.repeats else repeated) if doubt],
        problem=_cut_name(players.rows, table.header, pick.columns) or problem,
    )


def _checked(numbered: list[tuple[int, str]]) -> tuple[list[str], Refusal | None]:
    """Names that are unfit are still shown."""
    try:
        return check_names(numbered), None
    except Refusal as refusal:
        return [plain_text(name[: 2 * MAX_ROSTER_NAME]) for _, name in numbered[:MAX_PLAYERS] if name], refusal


def _cut_name(rows: list[Row], header: Row, columns: tuple[int, ...]) -> Refusal | None:
    """A comma in a name with no quotes around it makes a cell too many."""
    widths = [len(row.cells) for row in rows]
    width = len(header.cells) if header.cells[1:] else mode(widths or [0])
    for row in rows if columns != WHOLE_LINE else ():
        name, after = row.cell(max(columns)), row.cell(max(columns) + 1)
        if any(row.cells[width:]) and after and not is_data(after) and f"{name},{after}" in row.text.replace(", ", ","):
            return Refusal(
                Code.BAD_ROSTER,
                "Line {line} has more cells than the others. Put quotes around a name with a comma.",
                line=row.line,
            )
    return None


def _describe(rows: list[Row], header: Row) -> list[Column]:
    """The columns that have anything in them."""
    rows, columns = rows[:ROWS_SAMPLED], []
    for number in range(1, max(len(row.cells) for row in (header, *rows)) + 1):
        samples = [shown(row.cell(number)) for row in rows if row.cell(number)][:_SAMPLES]
        if samples or header.cell(number):
            columns.append(Column(number, shown(header.cell(number)), samples))
    return columns
