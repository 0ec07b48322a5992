"""What the player chose last time, and what they have been shown."""

from typing import get_args

from crescent_cli.local import files
from crescent_shared.game.modes import FOR_NEWCOMERS, ModeName, mode_called
from crescent_shared.protocol.vocabulary import BotLevel

LADDER: tuple[BotLevel, ...] = get_args(BotLevel)
KNOWS_THE_GAME = 20  # cards home


def usual_mode() -> ModeName:
    return mode_called(files.setting("mode")) or FOR_NEWCOMERS


def remember_mode(mode: ModeName) -> None:
    files.remember_if_possible("mode", mode)


def first_rung() -> BotLevel:
    """For a player whom the server has not yet put on its ladder. Earlier releases kept the rung here."""
    return next((level for level in LADDER if level == files.setting("bot")), LADDER[0])


def is_newcomer() -> bool:
    """Until they have finished the lesson, turned it down, or shown in a race that they need none."""
    return not files.setting("seen help")


def note_not_new() -> None:
    files.remember_if_possible("seen help", "yes")
