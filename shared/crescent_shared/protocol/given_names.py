"""Names that nobody chose. They are stored in English, and shown in the reader's language."""

import unicodedata

from crescent_shared.language import Joined, Text
from crescent_shared.names.typed import plain_text
from crescent_shared.protocol.vocabulary import BotLevel

ERASED = "(erased)"
LEVELS: dict[BotLevel, Text] = {
    "beginner": Text("Beginner"),
    "novice": Text("Novice"),
    "easy": Text("Easy"),
    "steady": Text("Steady"),
    "medium": Text("Medium"),
    "strong": Text("Strong"),
    "hard": Text("Hard"),
}
_BY_TITLE = {title.template: title for title in LEVELS.values()}


def guest_name(player: str) -> str:
    return f"Guest {player[:4].upper()}"


def bot_name(level: BotLevel, number: int) -> str:
    return f"{LEVELS[level].template} {number}"


def isolated(name: str) -> str:
    """Or a name that runs from right to left would turn the figures beside it round."""
    name = plain_text(name)
    is_right_to_left = not name.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name)
    return f"\u2068{name}\u2069" if is_right_to_left else name


def shown_name(racer: str, name: str) -> Text:
    """Any other name stays as it is."""
    word, _, rest = name.partition(" ")
    if word == ERASED:
        return Joined([Text("(erased)"), name.removeprefix(word)])
    if racer.startswith("bot:") and word in _BY_TITLE:
        return Joined([_BY_TITLE[word], rest], " ")
    if name == guest_name(racer.removeprefix("ghost:")):
        return Text("Guest {tag}", tag=rest)
    return Joined([isolated(name)])
