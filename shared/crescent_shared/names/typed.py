"""Names, codes and free text as people type them."""

import re
import unicodedata
from functools import lru_cache

from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names.joiners import JOINER, NON_JOINER, needed_places
from crescent_shared.names.normal_form import composed

MAX_NAME = 32
LONGEST_KEY = 256  # of what is looked up as a name; no name comes near it
# No two of these look alike (0 O, 1 I, 5 S) or rhyme when spoken (B D P T V, M N, F S).
CODE_ALPHABET = "FHKLMQRWXY34679"
_UNSEEN_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Classed as letters, marks or symbols, yet they draw nothing.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U0001d159\U000e0000-\U000e0fff]"
)


def _unseen(character: str) -> bool:
    return unicodedata.category(character) in _UNSEEN_CATEGORIES


def clean_name(text: str, longest: int = MAX_NAME) -> str:
    """Trim and normalise a name, or refuse it."""
    name = composed(text.strip(), longest)
    if not name:
        raise Refusal(Code.BAD_NAME, "A name has 1 to {longest} characters.", longest=longest)
    needed = set() if name.isascii() else needed_places(name)
    for place, (before, character) in enumerate(zip(" " + name, name, strict=False)):
        colours_an_emoji = character == "\ufe0f" and unicodedata.category(before) == "So"
        if (_unseen(character) or _BLANKS.match(character)) and not colours_an_emoji and place not in needed:
            raise Refusal(
                Code.BAD_NAME,
                "A name cannot hold the control or invisible character {code}.",
                code=f"U+{ord(character):04X}",
            )
    if all(unicodedata.category(character)[0] in "MZ" for character in name):
        raise Refusal(Code.BAD_NAME, "A name needs a letter, a digit or a symbol.")
    return name


@lru_cache(maxsize=16_384)
def name_key(name: str) -> str:
    """Two names are the same name when their keys are equal."""
    return fold(name[:LONGEST_KEY])


def fold(text: str) -> str:
    """Without case, letter forms, blanks and extra spaces. Normalising can be quadratic, so bound the text first."""
    unjoined = text.replace(JOINER, "").replace(NON_JOINER, "")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", unjoined).casefold())
    return " ".join(_BLANKS.sub("", folded).split())


def plain_text(text: str) -> str:
    """One line with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    needed = needed_places(text)
    return "".join(
        " " if c in "\t\r\n" else "" if _unseen(c) and place not in needed else c for place, c in enumerate(text)
    )


def clean_code(text: str) -> str:
    """A code without the case, spaces and dashes that people add."""
    return re.sub(r"[\s-]", "", text).upper()
