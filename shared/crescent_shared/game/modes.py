"""The three ways to play. Each is a name for settings, and is never stored in their place."""

from typing import Literal, NamedTuple

from crescent_shared.game.rules import PRESETS, Rules
from crescent_shared.language import Text

ModeName = Literal["easy", "sprint", "standard"]


class Mode(NamedTuple):
    rules: Rules
    time_limit: int
    title: Text
    promise: Text  # what to expect; docs/performance.md has the figures behind it


MODES: dict[ModeName, Mode] = {
    "easy": Mode(
        PRESETS["easy"], 1800, Text("Easy"), Text("Nine reshuffles. Simple play wins more than half of the games.")
    ),
    "sprint": Mode(
        PRESETS["standard"], 300, Text("Sprint"), Text("Five minutes. Nobody finishes, so bring home what you can.")
    ),
    "standard": Mode(
        PRESETS["standard"], 1800, Text("Standard"), Text("Three reshuffles. A win is rare, so every card counts.")
    ),
}
FOR_NEWCOMERS: ModeName = "easy"


def mode_of(rules: Rules, time_limit: int | None) -> ModeName | None:
    return next((name for name, mode in MODES.items() if (mode.rules, mode.time_limit) == (rules, time_limit)), None)


def mode_called(name: object) -> ModeName | None:
    return next((mode for mode in MODES if mode == name), None)
