"""Which form of a word goes with a number, by the rules of the Unicode CLDR."""

import re

_WHOLE = re.compile(r"-?([0-9]+)\Z")


def plural_form(language: str, number: object) -> str:
    """By the number as it is written, so `1.0` is a fraction and `"1"` is not."""
    whole = _WHOLE.match(str(number))
    if not whole:
        return "other"
    count = int(whole[1])
    if language == "ru":
        return _russian(count)
    return "one" if count == 1 else "other"


def _russian(count: int) -> str:
    if 11 <= count % 100 <= 14:
        return "many"
    if count % 10 == 1:
        return "one"
    return "few" if 2 <= count % 10 <= 4 else "many"
