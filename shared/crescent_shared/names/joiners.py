"""The invisible characters that a script or an emoji needs. Anywhere else they only disguise a text."""

import re
import unicodedata

NON_JOINER, JOINER = "\u200c", "\u200d"
# Ranges, as Python's tables lack the newest emoji.
_PICTURE = "[\u2194\u2195\u2600-\u27bf\u2b1b\u2b1c\u2b50\U0001f300-\U0001faff]"
# England, Scotland and Wales. Other tags draw nothing, and can spell a hidden message.
_FLAG_TAGS = "|".join("".join(chr(0xE0000 + ord(c)) for c in f"gb{land}\x7f") for land in ("eng", "sct", "wls"))
_IN_EMOJI = re.compile(
    f"(?:(?<={_PICTURE})|(?<={_PICTURE}\ufe0f)){JOINER}(?={_PICTURE})"
    f"|(?:(?<={_PICTURE})|(?<=[\u203c\u2049\u2139\u25fb-\u25fe\u2934\u2935\u3030\u303d]))\ufe0f"
    "|(?<=[0-9#*])\ufe0f(?=\u20e3)"
    f"|(?<=\U0001f3f4)(?:{_FLAG_TAGS})"
)
_CURSIVE_SCRIPTS = ("ARABIC", "SYRIAC", "NKO", "MANDAIC", "MONGOLIAN", "ADLAM")
_HEH = "\u0647"
_VIRAMA = 9  # the combining class of the sign that takes the vowel from an Indic consonant
_MOST_MARKS = 3


def needed_places(text: str) -> set[int]:
    """The indexes of the joiners, selectors and tags that change how the text is drawn."""
    places = {place for found in _IN_EMOJI.finditer(text) for place in range(*found.span())}
    joiners = (found.start() for found in re.finditer(f"[{NON_JOINER}{JOINER}]", text))
    return places | {place for place in joiners if _shapes_letters(text, place)}


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def _shapes_letters(text: str, place: int) -> bool:
    before = text[max(0, place - 1 - _MOST_MARKS) : place]
    letter = next((c for c in reversed(before) if unicodedata.category(c)[0] != "M"), "")
    if not letter.isalpha():
        return False
    script, after = _script(letter), text[place + 1 : place + 2] or " "
    if script in _CURSIVE_SCRIPTS:
        # A joiner after heh keeps its open form in abbreviations.
        return (after.isalpha() and _script(after) == script) or (letter == _HEH and text[place] == JOINER)
    return any(unicodedata.combining(sign) == _VIRAMA and _script(sign) == script for sign in (before[-1], after))
