"""CSV that opens cleanly in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

Cell = str | int | float | None
_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")


def csv_text(rows: Iterable[Sequence[Cell]], separator: str = ",") -> str:
    """Save it as UTF-8. It opens with a byte order mark, without which Excel garbles Cyrillic."""

    def cell(value: Cell) -> Cell:
        if isinstance(value, str) and value.startswith(_FORMULA_STARTS):
            return "'" + value
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if isinstance(value, float) and separator == ";":
            return str(value).replace(".", ",")  # where the separator is a semicolon, 2.5 would be read as a date
        return value

    text = io.StringIO()
    # Quoting all text keeps a name with a semicolon in one cell, whichever separator the reader assumes.
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([cell(value) for value in row] for row in rows)
    return "\ufeff" + text.getvalue()
