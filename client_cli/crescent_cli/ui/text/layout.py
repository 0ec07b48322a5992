"""Text that is safe to print and that keeps to its column, and words for the protocol's values."""

import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size

from crescent_cli.options import options
from crescent_shared.game.position import ALL_HOME
from crescent_shared.language import Refusal
from crescent_shared.names.joiners import JOINER, NON_JOINER, needed_places
from crescent_shared.names.typed import plain_text

_ASCII = str.maketrans(
    dict(zip("♣♦♥♠↑↓←→█░•·─│┐┘├┤└×«»", "CDHS^v<>#.!-" + "-|+++++x" + '""', strict=True))
    | {"…": "~", "½": ".5", "¼": ".25", "¾": ".75", "—": "-", "●": "@", "○": "o"}
)
MOST_ACCENTS = 3
_LEFT_TO_RIGHT = "\u200e"


def _goes_on_right_to_left(character: str) -> bool:
    return character in (JOINER, NON_JOINER) or unicodedata.bidirectional(character) in ("R", "AL", "NSM")


def safe(text: str) -> str:
    """No control characters, no endless accents, and no invisible ones but those that a script or an emoji needs."""
    if text.isascii() and text.isprintable():
        return text
    kept, accents, is_right_to_left = [], 0, False
    text = plain_text(text)
    needed = needed_places(text) if "\ufe0f" in text else set()
    for place, (character, following) in enumerate(zip(text, text[1:] + " ", strict=False)):
        accents = accents + 1 if unicodedata.category(character) in ("Mn", "Me") else 0
        if accents <= MOST_ACCENTS and (character != "\ufe0f" or place in needed):
            kept.append(character)
        # A terminal that reorders right-to-left words would pull the next column's figures in among them.
        is_right_to_left |= unicodedata.bidirectional(character) in ("R", "AL")
        if is_right_to_left and not _goes_on_right_to_left(following):
            is_right_to_left = False
            kept.append("" if options.ascii else _LEFT_TO_RIGHT)
    return "".join(kept).translate(_ASCII) if options.ascii else "".join(kept)


def shortened(text: str, width: int) -> str:
    return fit(text, width).rstrip()


def fit(text: str, width: int) -> str:
    """Padded or cut to exactly this many columns."""
    text = safe(text)
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + safe("…")


def table(
    header: Sequence[str], rows: Iterable[Sequence[object]], widest: int = 34, width: int | None = None
) -> list[str]:
    """To fit a `width`, the widest columns give way."""
    cells = [[safe("-" if cell is None else str(cell)) for cell in row] for row in (header, *rows)]
    widths = [min(widest, max(map(cell_len, column))) for column in zip_longest(*cells, fillvalue="")]
    while width and sum(widths) + 2 * (len(widths) - 1) > width and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    return ["  ".join([*map(fit, row[:-1], widths), row[-1]]).rstrip() for row in cells]


def bar(home: int, width: int, target: int = ALL_HOME) -> str:
    filled = max(0, min(width, home * width // target))
    return "█" * filled + "░" * (width - filled)


def say(*lines: str) -> None:
    print("\n".join(map(safe, lines)), flush=True)


def complain(text: str) -> None:
    print("\n".join(map(safe, text.split("\n"))), file=sys.stderr, flush=True)


def word_for(value: str, words: Mapping[str, str]) -> str:
    """A value from a later server is shown as it is spelt."""
    return words.get(value, value.replace("_", " "))


def error_text(error: Refusal | OSError) -> str:
    if isinstance(error, Refusal):
        return error.text.render(options.lang)
    return f"{error.filename}: {error.strerror}" if error.filename else str(error)
