"""Unicode normalisation with a bound on its cost."""

import unicodedata

# No character is composed of more code points than this.
_LONGEST_DECOMPOSITION = 4


def composed(text: str, longest: int) -> str | None:
    """The text in NFC, or None if that is longer than `longest`.

    Ordering combining marks takes time by the square of their number, so the length is checked first.
    """
    if len(text) > _LONGEST_DECOMPOSITION * longest:
        return None
    normal = unicodedata.normalize("NFC", text)
    return normal if len(normal) <= longest else None
