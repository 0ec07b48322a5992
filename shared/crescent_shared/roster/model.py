"""What is asked of the reader, what it answers, and the rows in between."""

from typing import Literal, NamedTuple

from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text

MAX_BYTES = 1_000_000
MAX_ROSTER_NAME = 64
MAX_PLAYERS = 2000
MAX_ROWS = 10 * MAX_PLAYERS  # with something in them
MAX_COLUMNS = 500
LONGEST_CELL = 300  # the rest is cut off, and what is left is still too long for a name
ROWS_ABOVE_PLAYERS = 30
ROWS_SAMPLED = 100  # to learn what a column holds
WHOLE_LINE = (0,)


class Choices(NamedTuple):
    """What is left out is worked out from the file. In a workbook, a line is a row."""

    columns: tuple[int, ...] = ()  # from 1, joined in this order; or WHOLE_LINE
    first_line: int | None = None
    last_line: int | None = None
    skip_lines: tuple[int, ...] | None = None  # between those two
    repeats: Literal["once", "namesakes"] | None = None
    encoding: str | None = None  # only for a text file that is not Unicode
    sheet: int | None = None  # from 1, among those that are not hidden


class Column(NamedTuple):
    number: int
    heading: str
    samples: list[str]


class Doubt(NamedTuple):
    about: str  # the field of `Choices` that settles it
    text: Text


class Reading(NamedTuple):
    names: list[str]  # the best guess, even when in doubt
    columns: list[Column]
    sheets: list[str]
    choices: Choices  # passed back, they give the same names and no doubt
    doubts: list[Doubt]
    problem: Refusal | None


class Row(NamedTuple):
    """One with something in it. An empty row shows only as a gap in the lines."""

    line: int
    cells: list[str]
    text: str  # the whole line
    is_marked: bool = False  # it had a list's number or bullet

    def cell(self, number: int) -> str:
        """Numbered as in `Choices.columns`."""
        if number == 0:
            return self.text
        return self.cells[number - 1] if number <= len(self.cells) else ""

    def name(self, columns: tuple[int, ...]) -> str:
        return " ".join(filter(None, map(self.cell, columns)))[:LONGEST_CELL]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise Refusal(Code.BAD_ROSTER, "A roster file has at most {most} rows.", most=MAX_ROWS)
