"""The rows of a text file: its encoding, and what parts its columns."""

import codecs
import csv
import re
from contextlib import suppress
from encodings import aliases, normalize_encoding
from itertools import pairwise
from typing import NamedTuple

from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.roster.cells import is_one_word, mostly, tidy, visible
from crescent_shared.roster.headings import known_headings
from crescent_shared.roster.model import LONGEST_CELL, MAX_COLUMNS, ROWS_ABOVE_PLAYERS, Row, check_rows
from crescent_shared.saved_text import decode_unicode

# By the name that people know, the codec of what Windows and the Mac write under it.
ENCODINGS = {
    **{f"windows-{page}": f"cp{page}" for page in (1252, 1251, 1250, 1254, 1257, 1253, 1255, 1256)},
    **{"iso-8859-2": "iso8859_2", "koi8-r": "koi8_r", "koi8-u": "koi8_u", "ibm866": "cp866", "ibm850": "cp850"},
    **{"ibm852": "cp852", "mac-cyrillic": "mac_cyrillic", "macintosh": "mac_roman"},
    **{"euc-kr": "cp949", "gbk": "gb18030", "shift_jis": "cp932", "big5": "big5hkscs"},
}
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
_NEARLY_AS_LIKELY = 0.7
_DECORATION = re.compile(r'[-=_*+|:~ ]{3,}|```\w*|"?sep=."?[,;\t]*')
_NOT_A_TABLE = re.compile(
    r'\s*+(?:%PDF-|{\\rtf|<\?xml|<!doctype|<html|<table|BEGIN:VCARD|\[?\s*+\{\s*+"|\[\s*+")', re.I
)


class Decoded(NamedTuple):
    text: str
    encoding: str | None = None  # None for Unicode
    rivals: tuple[str, ...] = ()


def _not_a_table() -> Refusal:
    return Refusal(Code.BAD_ROSTER, "This file is neither a list nor a table. Save the names as text, CSV or .xlsx.")


def _codec(name: str) -> str:
    """Not by `codecs.lookup`, which remembers every name that a stranger asks for."""
    spelling = re.sub(r"^win_?(?=\d)", "cp", normalize_encoding(name.lower()))
    return aliases.aliases.get(spelling, spelling)


def _code_page(name: str) -> str | None:
    pages = {_codec(spelling): page for page, codec in ENCODINGS.items() for spelling in (page, codec)}
    pages |= {"latin_1": "windows-1252", "iso8859_9": "windows-1254", "gb2312": "gbk", "cp950": "big5"}
    return pages.get(_codec(name))


def decode(data: bytes, chosen: str | None) -> Decoded:
    """Unicode shows itself beyond doubt, so a chosen code page does not override it."""
    if chosen and not _code_page(chosen) and _codec(chosen) not in map(_codec, _UNICODE):
        raise Refusal(Code.BAD_ROSTER, "Choose one of these encodings: {encodings}.", encodings=", ".join(ENCODINGS))
    if b"\0" not in data and (text := decode_unicode(data)) is not None:
        return Decoded(text)
    if data.startswith(codecs.BOM_UTF8):
        raise Refusal(Code.BAD_ROSTER, "This file is not in {encoding}.", encoding="UTF-8")
    import chardet  # slow to load

    offered = [*_UNICODE, *ENCODINGS.values()]
    sample = data.replace(b"\r", b"\n")  # or it takes that line end for proof of a Mac's code page
    guesses = chardet.detect_all(sample, ignore_threshold=True, max_bytes=len(data) + 1, include_encodings=offered)
    best = guesses[0]
    if best["encoding"] is None:
        raise _not_a_table()
    likely = [guess["encoding"] for guess in guesses if guess["confidence"] >= _NEARLY_AS_LIKELY * best["confidence"]]
    pages = [page for name in likely if name and (page := _code_page(name))]
    if _code_page(best["encoding"]) is None:
        encoding, pages = best["encoding"], []
    else:
        encoding = chosen or pages[0]
    page = _code_page(encoding)
    try:
        text = data.decode(ENCODINGS[page] if page else _codec(encoding))
    except UnicodeError:
        raise Refusal(Code.BAD_ROSTER, "This file is not in {encoding}.", encoding=page or encoding.upper()) from None
    # The other code pages are too rare to be worth a question, unless they are the likeliest.
    return Decoded(text, page, tuple(rival for rival in pages[1:] if rival.startswith("windows") and not chosen))


def text_rows(text: str) -> list[Row]:
    text = visible(text).rstrip("\x1a")  # the end mark of DOS
    if _NOT_A_TABLE.match(text):
        raise _not_a_table()
    lines = ["" if _DECORATION.fullmatch(line.strip()) else line.rstrip(" ") for line in text.splitlines()]
    filled = [line for line in lines if line]
    check_rows(len(filled))
    top = filled[:ROWS_ABOVE_PLAYERS]
    separator = _separator(top)
    if separator in (",", None) and (cuts := _gutters(filled)):
        return _rows([(number, _cut(line, cuts), line) for number, line in enumerate(lines, 1)])
    if separator is None or (separator == "," and _is_surname_first(top)):
        return _rows([(number, [name := _unquoted(number, line)], name) for number, line in enumerate(lines, 1)])
    return _rows(_separated(lines, separator))


def _rows(split: list[tuple[int, list[str], str]]) -> list[Row]:
    rows = (Row(line, [tidy(cell) for cell in cells[:MAX_COLUMNS]], tidy(text)) for line, cells, text in split if text)
    return [row for row in rows if row.filled]


def _separator(top: list[str]) -> str | None:
    """The one that gives most headings, or else parts most lines. A title or a footer misleads `csv.Sniffer`."""
    merits = {}
    for separator in "\t;|,":
        parted = [line.split(separator)[:MAX_COLUMNS] for line in top if separator in line]
        headings = max((known_headings([tidy(cell) for cell in cells]) for cells in parted), default=0)
        is_usual = (
            2 * len(parted) > len(top) or (separator != "," and len(parted) > 1) or (separator == "\t" and bool(parted))
        )
        if headings or is_usual:
            merits[separator] = (headings, is_usual)
    return max(merits, key=merits.__getitem__, default=None)


def _separated(lines: list[str], separator: str) -> list[tuple[int, list[str], str]]:
    """An empty line is added, so that a quotation mark which is left open swallows it and is seen."""
    reader = csv.reader((f"{line}\n" for line in [*lines, ""]), delimiter=separator, skipinitialspace=True)
    found: list[tuple[int, list[str], str]] = []
    number = 1
    with suppress(csv.Error):
        for cells in reader:
            if number > len(lines):
                return found
            if cells and reader.line_num > len(lines):
                break
            found.append((number, cells, cells[0] if len(cells) == 1 else lines[number - 1].strip(f"{separator} ")))
            number = reader.line_num + 1
    raise _open_quote(number)


def _open_quote(line: int) -> Refusal:
    return Refusal(Code.BAD_ROSTER, "Line {line} cannot be read. Is a quotation mark left open?", line=line)


def _unquoted(number: int, line: str) -> str:
    line = line.strip().strip(",;")
    if line.startswith('"') and line.count('"') == 1:
        raise _open_quote(number)
    return line[1:-1].replace('""', '"') if re.fullmatch('"(?:[^"]|"")*+"', line) else line


def _is_surname_first(top: list[str]) -> bool:
    """Lines such as "Marsh, Ann", where the comma is part of the name."""
    pairs = [line.split(", ") for line in top if "," in line]
    if not mostly(pairs, lambda pair: len(pair) == 2 and re.fullmatch(r'[^\d,@"]+', pair[1]) and pair[1][0].isupper()):
        return False
    are_varied = len({pair[-1] for pair in pairs}) > 0.7 * len(pairs)
    return are_varied and mostly(pairs, lambda pair: is_one_word(pair[0])) and not known_headings(pairs[0])


def _gutters(lines: list[str]) -> list[int]:
    """Where the columns begin in a table that is aligned with spaces."""
    padded = [line[:LONGEST_CELL] for line in lines if re.search(r"[^\s,]   +[^\s,]", line[:LONGEST_CELL])]
    if len(padded) < 2 or 2 * len(padded) < len(lines):
        return []
    taken = {place for line in padded for place, character in enumerate(line) if character != " "}
    cuts = [right for left, right in pairwise(sorted(taken)) if right - left > 2]
    return cuts if cuts and mostly(padded, lambda line: line[cuts[0] :]) else []


def _cut(line: str, cuts: list[int]) -> list[str]:
    if any(line[cut - 2 : cut].isalpha() for cut in cuts):  # a title runs across the gutters
        return [line]
    return [line[start:end] for start, end in pairwise([0, *cuts, None])]
