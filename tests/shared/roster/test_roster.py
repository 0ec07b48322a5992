"""What is plain is read with no question, and the rest is asked, with the flag that settles it."""

import subprocess
import sys

import pytest

from crescent_shared.language import Refusal
from crescent_shared.roster import ENCODINGS, Choices, Column, read, read_roster
from crescent_shared.spreadsheet import csv_text

NAMES = ["Ann Lee", "Bob", "Nick"]
PEOPLE = ["Ida Voss", "Tom Reed", "Oren Pike"]


def table(top, row, bottom=""):
    rows = [
        row.format(n=number, name=name, first=name.split()[0], last=name.split()[1], mail=f"p{number}@example.org")
        for number, name in enumerate(PEOPLE, 1)
    ]
    return "\n".join(filter(None, [top, *rows, bottom])).encode()


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBob\nNick",
        "\n\nNAME\n\n Ann  Lee \n\nBob\nNick\n,,\n",
        "Name,Rating\nAnn Lee,1500\nBob,\nNick,9\n",
        "#;Игрок;Клуб\n1;Ann Lee;A, B\n2;Bob;x\n3;Nick;x",
        "Club night, 5 May\n\nEmail\tPlayer name\na@b.c\tAnn Lee\n\tBob\n\tNick",
        "Players,,\n,,\nNo,Name,Club\n1,Ann Lee,x\n2,Bob,y\n3,Nick,z",
        "sep=;\nФамилия и имя;x\nAnn Lee;1\nBob;2\nNick;3",
        "1,Ann Lee,1500\n2,Bob,1400\n3,Nick,900",
        "Ann Lee;ann@example.org\nBob;bob@example.org\nNick;n@example.org",
        "Фамилия,Имя\nLee,Ann\n,Bob\n,Nick",
        "Tuesday:\n1. Ann Lee\n2. Bob\n3. Nick",
        '"Ann Lee"\n"Bob"\n"Nick"',
        "Ann Lee,\nBob,\nNick,",
        "Spring cup\nName\nAnn Lee\nBob\nNick",
        "Cup\n\n1;Ann Lee\n2;Bob\n3;Nick",
        "```csv\nName,Club\nAnn Lee,x\nBob,y\nNick,z\n```",
        "| Name | Club |\n|---|---|\n| Ann Lee | x |\n| Bob | y |\n| Nick | z |",
    ],
)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1251", "\r")]
)
def test_rosters_as_people_save_them(text, encoding, newline):
    assert read_roster(text.replace("\n", newline).encode(encoding)) == NAMES


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Анна Ёлкина", "Bob", "Ян"], "cp1251"),
        (["Hélène Lefèvre", "Søren Kjær", "João Simões", "Niccolò D’Urso"], "cp1252"),
        (["Luka Kovač", "Ana Babić"], "cp1250"),
        (["Γιώργος Νικολάου", "Ελένη Παππά"], "cp1253"),
        (["Ayşe Yıldız", "Çağrı Doğan"], "cp1254"),
        (["Ольга Зимина", "Пётр Лесной"], "koi8-r"),
        (["Ольга Зимина", "Пётр Лесной"], "cp866"),
        (["山田 太郎", "佐藤 花子"], "shift_jis"),
        (["Анна", "Ян"], "utf-16-le"),
        (["Анна", "Ян"], "utf-16-be"),
    ],
)
def test_encodings_are_told_apart(names, encoding):
    assert read_roster("\n".join(names).encode(encoding)) == names


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name\nAnn\x1b\n\n" + "x" * 65, r"(?s)line 2: A name cannot hold.*line 4: A name has"),
        ("Name,Club\nLee, Ann,x", "Line 2 has more cells"),
        ("", "has 0"),
        ("Name\n", "has 0"),
        ("1,Ann,5\n2,Roy, Bob,4\n3,Cat,3", "Line 2 has more cells"),
        ('Name\n"Ann\nBob', "Line 2 cannot be read"),
        ("PK\x03\x04", "cannot be opened as a workbook"),
        ("%PDF-1.7", "neither a list nor a table"),
        ('{"players": ["Ann"]}', "neither a list nor a table"),
    ],
)
def test_what_is_wrong_is_named(text, words):
    with pytest.raises(Refusal, match=words):
        read_roster(text.encode())


def test_a_name_may_have_64_characters():
    assert read_roster(b"x" * 64) == ["x" * 64]


PLAIN = {
    "a question for a heading": table("Zeit,Wie heißt du?,Kommst du?", "2026-01-0{n} 10:00,{name},ja"),
    "a heading alone": table("Deelnemers", "{name}"),
    "a title over the heading": table("Spring Fling\nName", "{name}"),
    "a title over a list": table("Club night", "{name}"),
    "a title over a numbered list": table("Who is coming", "{n}. {name}", "4.\n5."),
    "titles outnumber players": table("Spring Open\nHall 2\nRound 1\nDraft", "{n};{name}"),
    "a form's own name": table("Name,Your name", "anonymous,{name}"),
    "addresses under Username": table("Username,First and last name", "{mail},{name}"),
    "a parent first": table("Parent name,Child's name", "Mary Oak{n},{name}"),
    "a team first": table("Team name,Member", "Owls {n},{name}"),
    "Name is the surname": table("Name;Vorname", "{last};{first}"),
    "Name is the first name": table("Nombre,Apellidos", "{first},{last}"),
    "Name is whole": table("Name,First name", "{name},{first}"),
    "halves and the whole": table("Full name,First name,Last name", "{name},{first},{last}"),
    "headings that are dates": table("Name,1.2.,8.2.", "{name},x,"),
    "errors beside the names": table("Name,Rating", "{name},#N/A"),
    "errors and no headings": table("", "{name},#REF!"),
    "headings again": b"Name,Elo\nIda Voss,1\nName,Elo\nTom Reed,2\nOren Pike,3",
    "aligned": table("No  Name           Rtg\n--  -----------   ----", " {n}  {name:<13} 1{n}00"),
    "counted": table("", "{n} {name}"),
    "ticked": table("", "✅ {name}"),
    "recipients": table("", "{name} <{mail}>;"),
    "one line": ", ".join(PEOPLE).encode(),
    "free places": table("No,Name", "{n},{name}", "4,\n5,"),
    "a chat's numbers": table("", "{n}.\u2060 \u2060{name}"),
    "a chat's direction marks": table("\u200e", "• \u2068{first}\u2069\xa0{last}\u200b\u3164"),
}


@pytest.mark.parametrize("data", PLAIN.values(), ids=PLAIN)
def test_what_is_plain_needs_no_question(data):
    assert read_roster(data) == PEOPLE


@pytest.mark.parametrize(
    "names",
    [
        ["Nick", "Ida", "Tom"],
        ["Player 1", "Player 2"],
        ["Guest 101", "Guest 102"],
        ["Gary Player", "Nick Last", "Ida Voss"],
        ["Bob", "Ida Voss", "Tom Reed", "Oren Pike", "Cher"],
        ["Night Owl", "zork", "Total Recall", "xX_R2D2", "50 Cent", "Page Turner"],
        ["Voss, Ida", "van der Berg, Tom", "Pike, Oren"],
        ["علی\u200cرضا", "Sam 👩\u200d💻"],
    ],
)
def test_odd_names_are_kept_as_they_are(names):
    assert read_roster("\n".join(names).encode()) == names


@pytest.mark.parametrize("separator", ",;")
def test_our_own_export_is_read_back(separator):
    names = ["=Zed", "+Ida", "-Tom", "@oren", "＝Wide", "'t Hart"]
    assert read_roster(csv_text([("place", "name"), *enumerate(names, 1)], separator).encode()) == names


# Each with words of its doubt, and the flag that gives PEOPLE.
UNCLEAR = [
    (table("Kilpailija;Tulos", "{name};{n}"), "Kilpailija", "--first-line 2"),
    (table("Jokalariak", "{name}"), "Jokalariak", "--first-line 2"),
    (table("Spring Fling\n", "{name}"), "Spring Fling", "--first-line 3"),
    (table("Mia Holt,4\nName,Elo", "{name},{n}"), "Mia Holt", "--first-line 3"),
    (table("Name,Fee", "{name},5", "Total,15"), "Total", "--last-line 4"),
    (table("Name,Fee", "{name},5", ",15"), "has no name", "--last-line 4"),
    (table("", "{name}", "\nSee you on Friday!"), "See you", "--last-line 3"),
    (table("", "{name}", "3 players"), "3 players", "--last-line 3"),
    (table("", "{name}", "Waiting list:\nMia Holt"), "Waiting list", "--last-line 3"),
    (table("", "{name}", "--- waiting list from here ---\nMia Holt"), "waiting list", "--last-line 3"),
    (table("", "✅ {name}", "❌ Mia Holt"), "Mia Holt", "--last-line 3"),
    (b"Ida Voss\nTom Reed\nJuniors\nOren Pike", "Juniors", "--skip-lines 3"),
    (b"Ida Voss\nTom Reed\n\nOwls\nOren Pike", "Owls", "--skip-lines 4"),
    (b"Name\nIda Voss\n#N/A\nTom Reed\n#NAME?\nOren Pike", "an error", "--skip-lines 3,5"),
    (b"First,Last\nIda,Voss\nMia,#N/A\nTom,Reed\nOren,Pike", "an error", "--skip-lines 3"),
    (b"Name\nIda Voss\n1-May\nTom Reed\nOren Pike", "a date", "--skip-lines 3"),
    (b"Name,Club\nIda Voss,a\n,b\nTom Reed,c\nOren Pike,d", "has no name", "--skip-lines 3"),
    (table("", "{first},{last},1{n}00"), "Ida Voss", "--columns 1,2"),
    (table("", "{name}, London"), "London", "--columns 1"),
    (table("Name,Nickname", "{name},zork{n}"), "zork1", "--columns 1"),
    (table("Name,Shown as", "{mail},{name}"), "Ida Voss", "--columns 2"),
    (table("Name", "{name},Mia Holt{n}"), "Mia Holt1", "--columns 1"),
    (table("Last name,Фамилия,First name,Имя", "{last},Орлов{n},{first},Павел"), "Павел Орлов1", "--columns 3,1"),
    (table("Name,Фамилия", "{name},Орлов{n}"), "Орлов1", "--columns 1"),
    (b"Ida Voss\nTom Reed +1\nOren Pike (maybe)", "more than a name", "--columns 1"),
    (table("Name", "{name}", "tom  REED"), "lines 3, 5", "--repeats once"),
]


@pytest.mark.parametrize(("data", "words", "flag"), UNCLEAR)
def test_a_script_is_told_the_doubt_with_the_flag_that_settles_it(data, words, flag):
    with pytest.raises(Refusal, match=rf"{words}.* {flag}\b(?!,\d)"):
        read_roster(data)


@pytest.mark.parametrize("data", [data for data, *_ in UNCLEAR] + list(PLAIN.values()))
def test_the_choices_that_were_guessed_give_the_names_without_doubt(data):
    assert read_roster(data, read(data).choices) == PEOPLE


def test_single_words_over_single_words_may_be_headings():
    assert [doubt.about for doubt in read(table("Izena;Abizena", "{first};{last}")).doubts] == ["columns", "first_line"]


def test_a_list_of_addresses_is_asked_about():
    with pytest.raises(Refusal, match="Does column 1 hold the names"):
        read_roster(table("", "{mail}"))


def test_a_list_of_names_that_all_look_like_titles_loses_none():
    data = b"Open Owls\nOpen Bats\nOpen Elks"
    assert len(read_roster(data, Choices(columns=(1,)))) == 3


@pytest.mark.parametrize("word", ["Player", "Name", "Игрок"])
def test_a_first_line_that_begins_as_the_others_do_is_no_heading(word):
    names = [f"{word} {letter}" for letter in "ABCDEFGH"]
    reading = read("\n".join(names).encode())
    assert reading.names == names or reading.doubts


@pytest.mark.parametrize("mark", ["a) ", "1\ufe0f\u20e3 ", "- [x] ", "\uf0b7\t"])
def test_the_marks_of_chats_and_editors_are_left_out(mark):
    assert read_roster(f"{mark}Ida Voss\n{mark}Tom Ray\n{mark}Li Wei".encode()) == ["Ida Voss", "Tom Ray", "Li Wei"]


@pytest.mark.parametrize(
    "line", ["Ida Voss, Tom Ray, Li Wei and Eva Lund", "Ida Voss <i@x.org>; Tom Ray; Li Wei; Eva Lund"]
)
def test_a_list_on_one_line_needs_no_question(line):
    assert read_roster(line.encode()) == ["Ida Voss", "Tom Ray", "Li Wei", "Eva Lund"]


@pytest.mark.parametrize(
    "shape",
    ["Class 7B\n{}", "Friday Night\n{}", "{}\n\nCheers", "{}\n?ukasz Nowak", "{}\nJosÃ© Pla", "{}\nAl Roe & Jo Roe"],
)
def test_a_line_that_may_be_no_name_is_asked_about(shape):
    reading = read(shape.format("Ida Voss\nTom Ray\nLi Wei").encode())
    assert reading.doubts and reading.names == ["Ida Voss", "Tom Ray", "Li Wei"]


def test_namesakes_get_numbers_that_nobody_has():
    names = read_roster(b"Name,Elo\nIda,1\nIda (2),2\nida,3\nIda,4", Choices(repeats="namesakes"))
    assert names == ["Ida", "Ida (2)", "ida (3)", "Ida (4)"]


def test_a_line_in_doubt_can_be_kept():
    assert read_roster(b"Owls\nVeterans\nBats", Choices(skip_lines=())) == ["Owls", "Veterans", "Bats"]


def test_an_error_is_never_entered_as_a_name():
    with pytest.raises(Refusal, match='line 2: "#N/A" is a spreadsheet'):
        read_roster(b"Ida\n#N/A\nTom", Choices(skip_lines=()))


def test_an_unclear_code_page_is_asked_about():
    with pytest.raises(Refusal, match=r"Michał Bąk.* in windows-1250.*--encoding"):
        read_roster("Přemysl Vaněk\nMichał Bąk".encode("cp1250"))


def test_an_unclear_code_page_is_no_matter_outside_the_names():
    assert read_roster("Name,Town\nIda,Győr".encode("cp1250")) == ["Ida"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_code_page_on_offer_can_be_chosen(encoding):
    data = b"Ida \xe0\xe1" if encoding != "euc-kr" else b"Ida \xb0\xa1"
    assert read_roster(data, Choices(encoding=encoding)) == [data.decode(encoding)]


@pytest.mark.parametrize("alias", ["cp1250", "Windows_1250", "win1250", "1250"])
def test_a_code_page_has_aliases(alias):
    assert read(b"Van\xeck", Choices(encoding=alias)).choices.encoding == "windows-1250"


def test_a_chosen_code_page_does_not_garble_unicode():
    assert read_roster("Vaněk".encode(), Choices(encoding="cp1250")) == ["Vaněk"]


@pytest.mark.parametrize(
    ("choices", "names"),
    [
        (Choices(columns=(2, 1)), ["Voss Ida", "Reed Tom", "Pike Oren"]),
        (Choices(columns=(0,)), ["Ida,Voss", "Tom,Reed", "Oren,Pike"]),
        (Choices(first_line=3), PEOPLE[1:]),
        (Choices(last_line=3), PEOPLE[:2]),
        (Choices(skip_lines=(3,)), PEOPLE[::2]),
        (Choices(columns=(1,), first_line=1), ["First", "Ida", "Tom", "Oren"]),
    ],
)
def test_choices_are_obeyed(choices, names):
    assert read_roster(table("First,Last", "{first},{last}"), choices) == names


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        (Choices(columns=(3,)), "no column 3"),
        (Choices(columns=(0, 1)), "no column 0"),
        (Choices(columns=(1, 1)), "each column once"),
        (Choices(first_line=9), "no line 9"),
        (Choices(first_line=2, last_line=1), "cannot come before"),
        (Choices(sheet=2), "no sheet 2"),
        (Choices(encoding="rot13"), "windows-1250"),
        (Choices(encoding="utf-8"), "not in UTF-8"),
    ],
)
def test_an_impossible_choice_is_refused(choices, words):
    with pytest.raises(Refusal, match=words):
        read(b"Zo\xeb,1\nTom,2", choices)


def test_columns_are_described_by_heading_and_samples():
    data = table("Name,Note", "{name},", "Mia Holt," + "x" * 99)
    assert read(data).columns == [Column(1, "Name", PEOPLE), Column(2, "Note", ["x" * 39 + "…"])]


def test_a_reading_with_a_problem_still_shows_its_names_safely():
    reading = read(b"Ida\nTom\x1b")
    assert reading.names == ["Ida", "Tom"] and "line 2" in str(reading.problem)


def test_the_programs_start_without_the_libraries_for_rosters():
    mains = "crescent_cli.main, crescent_cli.tournaments.commands.organiser, crescent_server.main"
    mains += ", crescent_server.tournaments.services.rosters"
    program = f"import sys, {mains}; print({{'openpyxl', 'chardet'}} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_a_remark_on_one_numbered_player_does_not_cut_off_those_below():
    with pytest.raises(Refusal, match="--skip-lines 2"):
        read_roster(b"1. Ida Voss\n2. Mia Holt (maybe)\n3. Tom Reed\n4. Oren Pike", Choices(columns=(0,)))


def test_a_bulleted_heading_still_opens_the_reserves():
    with pytest.raises(Refusal, match="--last-line 3"):
        read_roster(b"1. Ida Voss\n2. Tom Reed\n3. Oren Pike\n* Reserves if someone drops out\n4. Mia Holt", Choices())
