"""The rows of an .xlsx workbook, as its owner sees them: without hidden sheets, rows and columns."""

import io
import warnings
import zipfile
from datetime import datetime
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import WorkSheetParser

from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.roster.cells import tidy, visible
from crescent_shared.roster.model import LONGEST_CELL, MAX_COLUMNS, Row, check_rows

MAX_UNPACKED = 10_000_000
MAX_TAGS = 400_000  # enough for 2,000 rows of 40 cells
MAX_CELLS = 200_000  # with the empty ones that lie left of a filled one
MAX_SHEETS = 50


def read_sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    """Each one's title and rows, in the order of the tabs."""
    try:
        _measure(zipfile.ZipFile(io.BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):  # of features that would be lost in saving
            return _sheets(ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False))
    except Refusal:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise Refusal(
            Code.BAD_ROSTER, "This file cannot be opened as a workbook. Save it again as .xlsx or CSV."
        ) from None


def _require_at_most(most: int, count: int) -> None:
    if count > most:
        raise Refusal(
            Code.BAD_ROSTER, "This workbook holds too much. Copy the players to a new one, or save it as CSV."
        )


def _measure(archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    _require_at_most(MAX_UNPACKED, sum(part.file_size for part in parts))
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise ValueError("other methods unpack without regard to the declared size")
    markup = b"".join(archive.open(part).read(part.file_size) for part in parts).replace(b"\0", b"")
    _require_at_most(MAX_TAGS, markup.count(b"<") - markup.count(b"</"))
    if b"<!ENTITY" in markup:
        raise ValueError("entities multiply the text, and no spreadsheet writes one")


def _sheets(book: Any) -> list[tuple[str, list[Row]]]:
    """By the steps of `load_workbook`, neither of whose modes will do.

    The read-only one does not tell what is hidden. The other makes every cell of a merged range, however large.
    """
    book.read_manifest()
    book.read_strings()
    book.read_workbook()
    apply_stylesheet(book.archive, book.wb)  # only its style tells a date from a number
    paths = {link.target: sheet.name for sheet, link in book.parser.find_sheets() if sheet.state == "visible"}
    _require_at_most(MAX_SHEETS, len(paths))
    sheets, cells = [], 0
    for path, title in paths.items():
        source, dates = book.archive.open(path), book.wb._date_formats
        parser = WorkSheetParser(source, book.shared_strings, data_only=True, epoch=book.wb.epoch, date_formats=dates)
        values = _visible_values(parser)
        check_rows(len(values))
        cells += sum(map(max, values.values()))
        _require_at_most(MAX_CELLS, cells)
        sheets.append((title, [_row(line, values[line]) for line in sorted(values)]))
    if not sheets:
        raise ValueError("a workbook shows at least one sheet")
    return sheets


def _is_hidden(dimension: dict[str, str]) -> bool:
    return dimension.get("hidden") in ("1", "true") or "0" in (dimension.get("ht"), dimension.get("width"))


def _visible_values(parser: Any) -> dict[int, dict[int, str]]:
    """By row and column."""
    cells = [cell for _, row in parser.parse() for cell in row if cell["value"] is not None]
    hidden_rows = {int(line) for line, row in parser.row_dimensions.items() if _is_hidden(row)}
    columns = set(range(1, MAX_COLUMNS + 1))
    for span in filter(_is_hidden, parser.column_dimensions.values()):
        columns -= set(range(int(span["min"]), min(int(span["max"]), MAX_COLUMNS) + 1))
    values: dict[int, dict[int, str]] = {}
    for cell in cells:
        if cell["column"] in columns and cell["row"] not in hidden_rows and (text := _text(cell["value"])):
            values.setdefault(cell["row"], {})[cell["column"]] = text
    return values


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, float):
        return f"{value:.15g}"
    return tidy(visible(str(value)[: 2 * LONGEST_CELL]).replace("_x000D_", "").replace("\n", " "))


def _row(line: int, values: dict[int, str]) -> Row:
    cells = [values.get(column, "") for column in range(1, max(values) + 1)]
    return Row(line, cells, tidy(" ".join(filter(None, cells))))
