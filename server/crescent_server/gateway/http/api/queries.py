"""What an address of the API may say, in its path and in its query. Parameters that it does not know are ignored."""

import re
from datetime import date
from typing import Annotated, Any, Literal

from fastapi import Path
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field
from pydantic_core import PydanticKnownError
from pydantic_core.core_schema import ErrorType

from crescent_server.gateway.http.reader import checked
from crescent_shared.game.rules import PRESETS
from crescent_shared.names.lookup import no_such_player
from crescent_shared.names.typed import plain_text
from crescent_shared.protocol import requests
from crescent_shared.protocol.vocabulary import BoardName, ModeName

MOST_ROWS, MOST_RACES = 1000, 100
Format = Literal["json", "csv", "markdown"]


def _spelt(pattern: str, problem: ErrorType) -> BeforeValidator:
    """Pydantic alone would take 1_0 for a number, and a number for a day."""

    def check(value: object) -> object:
        if not re.fullmatch(pattern, str(value)):
            raise PydanticKnownError(problem)
        return value

    return BeforeValidator(check)


def _somebody(who: str) -> str:
    """The socket takes an empty name for the sender's own."""
    if not plain_text(who):
        raise no_such_player()
    return who


def _preset(name: str) -> str:
    if name not in PRESETS:
        raise PydanticKnownError("literal_error", {"expected": ", ".join(map(repr, PRESETS))})
    return name


_DIGITS = _spelt("[0-9]{1,10}", "int_type")
Day = Annotated[date, _spelt("[0-9]{4}-[0-9]{2}-[0-9]{2}", "date_type")]
Positive = Annotated[int, Field(ge=1, le=10**9), _DIGITS]
Word = Annotated[str, Path(min_length=1, max_length=128)]
Player = Annotated[
    str, Path(min_length=1, max_length=128, description="A player's id, or else their name."), AfterValidator(_somebody)
]


class Tabular(BaseModel):
    format: Format | None = Field(default=None, description="Otherwise `.csv` after the path, or else Accept, decides.")
    separator: Literal[",", ";", "\t"] = Field(default=",", description="For CSV.")


class Paged(Tabular):
    limit: Positive = Field(default=20, description=f"A page has at most {MOST_ROWS} rows, or {MOST_RACES} races.")
    offset: Annotated[int, Field(ge=0, le=10**9), _DIGITS] = 0


class Leaderboard(Paged):
    rules: Annotated[str, AfterValidator(_preset)] = Field(
        default="standard", description="For `fastest`.", json_schema_extra={"enum": list[Any](PRESETS)}
    )
    day: Day | None = Field(default=None, description="For `daily`; otherwise today, in UTC.")
    mode: ModeName = Field(default="standard", description="For `best`.")

    def request(self, board: BoardName) -> requests.Leaderboard:
        limit, rules = min(self.limit, MOST_ROWS), PRESETS[self.rules]
        return checked(
            requests.Leaderboard,
            board=board,
            limit=limit,
            offset=self.offset,
            rules=rules,
            day=self.day,
            mode=self.mode,
        )


class Season(Tabular):
    best: Positive | None = Field(
        default=None, description="How many editions count; otherwise the organiser's choice."
    )
