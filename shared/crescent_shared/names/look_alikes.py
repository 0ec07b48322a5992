"""Names that only look alike, by the skeletons of Unicode Technical Standard #39.

The keys are stored, so neither this method nor `confusables.txt` may change without a new format.
"""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from crescent_shared.names.typed import LONGEST_KEY, MAX_NAME, fold, name_key

_LONGEST_COMPARED = 2 * MAX_NAME  # only a heap of ligatures unfolds further: slow to compare, and like no real name
_OPERATORS_TITLES = (
    *("admin", "administrator", "moderator", "operator", "server", "system", "erased"),
    *("the operator", "server operator", "server admin", "crescent", "crescent race"),
    *("админ", "администратор", "модератор", "оператор", "сервер", "система", "оператор сервера", "удалён"),
)


@cache
def _prototypes() -> dict[int, str]:
    table: dict[int, str] = {}
    for line in Path(__file__).with_name("confusables.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            prototype, look_alikes = ([int(code, 16) for code in part.split()] for part in line.split(";"))
            table |= dict.fromkeys(look_alikes, "".join(map(chr, prototype)))
    return table


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


def look_of(text: str) -> str:
    """Case is ignored too, so that B0B meets Bob. But a capital I looks like a small l, and Ian is not Lan."""
    return "L".join(_skeleton(fold(f"<{part}>")[1:-1]) for part in _skeleton(text).split("L"))


@lru_cache(maxsize=16_384)
def look_keys(name: str) -> tuple[str, str]:
    """Two names look alike when they share a key: as they are written, or in small letters."""
    if len(small := name_key(name)) > _LONGEST_COMPARED:
        return f"written:{small}", f"small:{small}"
    written = " ".join(unicodedata.normalize("NFKC", name[:LONGEST_KEY]).split())
    return f"written:{look_of(written)}", f"small:{look_of(small)}"


def _bare_looks(name: str) -> set[str]:
    unnumbered = re.sub(r"[\W\d_]+$", "", name[:LONGEST_KEY])
    return {"".join(filter(str.isalpha, look)) for look in (*look_keys(name), *look_keys(unnumbered))}


@cache
def _operators_looks() -> set[str]:
    return {look for title in _OPERATORS_TITLES for form in (title, title.upper()) for look in _bare_looks(form)}


def looks_like_operator(name: str) -> bool:
    """Whatever brackets, spaces or number it has."""
    return not _bare_looks(name).isdisjoint(_operators_looks())
