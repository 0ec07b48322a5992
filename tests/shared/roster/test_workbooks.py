import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from crescent_shared.language import Refusal
from crescent_shared.roster import Choices, read, read_roster

NAMES = ["Ida Voss", "Tom Reed"]
PLAYERS = [["Spring Open"], [], ["No", "Name"], [1, NAMES[0]], [2, NAMES[1]]]
RESERVES = [["Mia Holt"], ["Sam Pike"]]
NOTES = [["Doors open at six."], ["Bring a pen."]]


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Tab {number}")
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def altered(old="", new="", method=zipfile.ZIP_DEFLATED):
    """PLAYERS, with a change to the markup that openpyxl would not make."""
    source, file = zipfile.ZipFile(io.BytesIO(saved(workbook(PLAYERS)))), io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for path in source.namelist():
            archive.writestr(path, source.read(path).decode().replace(old, new))
    return file.getvalue()


def with_rows(markup):
    return altered("</sheetData>", f"{markup}</sheetData>")


def test_lines_are_the_sheets_rows():
    assert read(saved(workbook(PLAYERS))).choices == Choices((2,), 4, 5, (), sheet=1)


def test_a_formula_gives_its_value():
    assert read_roster(with_rows('<row><c r="B6" t="str"><f>D1</f><v>Mia Holt</v></c></row>')) == [*NAMES, "Mia Holt"]


def test_a_line_break_in_a_cell_is_a_space():
    assert read_roster(saved(workbook([["\u200eIda\nVoss"]]))) == NAMES[:1]


def test_rows_that_a_filter_hides_are_left_out():
    book = workbook([["Name"], *RESERVES, *([name] for name in NAMES)])
    book.active.row_dimensions.group(2, 3, hidden=True)
    assert read_roster(saved(book)) == NAMES


def test_hidden_columns_are_left_out():
    book = workbook([["Name", "Full name", "Nickname"], ["Ida", "Ida Voss", "zork"], ["Tom", "Tom Reed", "qux"]])
    book.active.column_dimensions.group("A", "B", hidden=True)
    assert read_roster(saved(book)) == ["zork", "qux"]


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_left_out(state):
    book = workbook(PLAYERS, RESERVES)
    book["Tab 2"].sheet_state = state
    assert read(saved(book)).sheets == ["Tab 1"]


@pytest.mark.parametrize(("value", "words"), [("#N/A", 'an error.*"#N/A"'), (date(2026, 5, 1), 'a date.*"2026-05-01"')])
def test_a_cell_that_has_lost_its_name_is_asked_about(value, words):
    with pytest.raises(Refusal, match=f"Line 3 has {words}"):
        read_roster(saved(workbook([["Name"], ["Ida"], [value], ["Tom"]])))


def test_a_whole_number_has_no_fraction():
    assert read_roster(with_rows('<row><c r="B6"><v>42.0</v></c></row>'), Choices(last_line=6)) == [*NAMES, "42"]


def test_the_sheet_with_the_people_is_found():
    assert read_roster(saved(workbook([], NOTES, PLAYERS))) == NAMES


def test_two_sheets_of_people_are_a_doubt():
    with pytest.raises(Refusal, match=r"Tab 2.*--sheet 1"):
        read_roster(saved(workbook(PLAYERS, RESERVES)))


def test_a_sheet_can_be_chosen():
    assert read_roster(saved(workbook(RESERVES, PLAYERS)), Choices(sheet=2)) == NAMES


def test_a_cell_in_the_far_corner_is_ignored():
    assert read_roster(with_rows('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')) == NAMES


def test_a_merged_range_as_large_as_the_sheet_costs_nothing():
    merged = '</sheetData><mergeCells><mergeCell ref="D1:XFD1048576"/></mergeCells>'
    assert read_roster(altered("</sheetData>", merged)) == NAMES


@pytest.mark.parametrize(
    ("markup", "times"),
    [(" ", 10_000_001), ("<c/>", 400_001)],
    ids=["bytes", "tags"],
)
def test_a_small_file_that_unfolds_hugely_is_refused(markup, times):
    with pytest.raises(Refusal, match="holds too much"):
        read(with_rows(markup * times))


@pytest.mark.parametrize("sheets", [[[{"SA": 1}] * 500], [[]] * 51], ids=["sparse", "sheets"])
def test_a_workbook_with_too_much_empty_space_is_refused(sheets):
    with pytest.raises(Refusal, match="holds too much"):
        read(saved(workbook(*sheets)))


@pytest.mark.parametrize(
    "make",
    [
        lambda: altered("<worksheet", '<!DOCTYPE worksheet [<!ENTITY a "b">]><worksheet'),
        lambda: altered(method=zipfile.ZIP_BZIP2),
        lambda: altered()[:-30],
        lambda: with_rows('<row><c t="s"><v>77</v></c></row>'),
    ],
    ids=["entities", "bzip2", "cut short", "missing string"],
)
def test_a_damaged_workbook_is_refused(make):
    with pytest.raises(Refusal, match="cannot be opened"):
        read(make())


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"\xd0\xcf\x11\xe0", "old .xls"), (b"PK\x03\x04mimetypeapplication/vnd.oasis.opendocument.spreadsheet", ".ods")],
)
def test_other_spreadsheets_are_named(data, words):
    with pytest.raises(Refusal, match=words):
        read(data)
