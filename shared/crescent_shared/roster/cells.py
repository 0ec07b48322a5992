"""What the text of a cell looks like."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import TypeVar

from crescent_shared.names.joiners import needed_places
from crescent_shared.names.typed import fold, plain_text
from crescent_shared.roster.model import LONGEST_CELL

T = TypeVar("T")
_LONGEST_SHOWN = 40
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|май|июн|июл|авг|сен|окт|ноя|дек)"
_DATA = re.compile(
    rf"^[\W_]*+\d[\W\d_]*+$|\d[-./:]\d+[-./:]\d|\d:\d\d|^\d\d?[-. ]{_MONTH}(?:\W+\d+)?$|^{_MONTH}[-.]\d+$"
    r"|\w@[\w-]++\.\w|https?://|\bwww\.",
    re.IGNORECASE,
)
# As a spreadsheet shows them, in any language: #N/A, #REF!, #ИМЯ?, Err:502.
_ERROR = re.compile(r"#(?:\w/\w|NV|[\w/¡¿]+[!?]|##+)|Err:\d+")
_PARTICLES = {"al", "bin", "da", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "el", "la", "le", "van"}
_PARTICLES |= {"binti", "das", "e", "ibn", "las", "los", "ten", "ter", "von", "y", "zu", "кызы", "оглы"}


def visible(text: str) -> str:
    """Without the unseen marks of chats, or Word's bullets. A joiner stays where a script or an emoji needs it."""
    unseen = {c for c in set(text) if unicodedata.category(c) in ("Cf", "Co") or not (c.isspace() or fold(c))}
    if not unseen:
        return text
    needed = needed_places(text)
    return "".join(c for place, c in enumerate(text) if c not in unseen or place in needed)


def tidy(cell: str) -> str:
    return re.sub(r"[^\S\n]+", " ", cell.strip()[:LONGEST_CELL])


def shown(text: str) -> str:
    """Short, and safe to put in a message."""
    return plain_text(text if len(text) <= _LONGEST_SHOWN else text[: _LONGEST_SHOWN - 1] + "…")


def has_error(text: str) -> bool:
    return any(map(_ERROR.fullmatch, text.split()))


def is_data(cell: str) -> bool:
    """A number, a date, an address or an error."""
    return bool(_DATA.search(cell)) or has_error(cell)


def name_words(cell: str) -> list[str]:
    """Without numbers and the likes of "van", so that a surname counts as one word."""
    return [word for word in cell.split() if any(map(str.isalpha, word)) and word.lower() not in _PARTICLES]


def is_one_word(cell: str) -> bool:
    return len(name_words(cell)) <= 1


def small_words(cell: str) -> int:
    """How many words have no capital, in a text that begins with one."""
    return sum(map(str.islower, name_words(cell))) if cell[:1].isupper() else 0


def is_sentence(cell: str) -> bool:
    return small_words(cell) > 1 or len(name_words(cell)) > 6


def is_varied(cells: list[str]) -> bool:
    """Unlike a column of clubs, towns or answers."""
    return len(set(cells)) > max(1, len(cells) / 3) or len(cells) == 1


def mostly(things: Sequence[T], test: Callable[[T], object]) -> bool:
    return 2 * sum(1 for thing in things if test(thing)) > len(things)
