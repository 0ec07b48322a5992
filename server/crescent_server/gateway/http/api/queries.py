"""What an address of the API may say, in its path and in its query."""

import re
from datetime import date
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError
from starlette.requests import Request

from crescent_server.gateway.http.reading import checked, no_such_page
from crescent_shared.codes import Code
from crescent_shared.game.rules import PRESETS
from crescent_shared.language import Refusal
from crescent_shared.names import plain_text
from crescent_shared.naming import no_such_player
from crescent_shared.protocol import requests
from crescent_shared.protocol.vocabulary import BoardName

MOST_ROWS, MOST_RACES = 1000, 100
Format = Literal["json", "csv", "markdown"]


def _spelt(pattern: str, what: str) -> BeforeValidator:
    """Pydantic alone would take 1_0 for a number, and a number for a day."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"it must be {what}")
        return text

    return BeforeValidator(check)


def _somebody(who: str) -> str:
    """The socket takes an empty name for the sender's own."""
    if not plain_text(who):
        raise no_such_player()
    return who


def _preset(name: str) -> str:
    if name not in PRESETS:
        raise ValueError(f"it must be one of {', '.join(PRESETS)}")
    return name


_DIGITS = _spelt("[0-9]{1,10}", "a whole number")
Day = Annotated[date, _spelt("[0-9]{4}-[0-9]{2}-[0-9]{2}", "a day such as 2030-05-01")]
Word = Annotated[str, Field(min_length=1, max_length=128)]
Positive = Annotated[int, Field(ge=1, le=10**9), _DIGITS]


class Query(BaseModel):
    lang: str = Field(default="en", description="`en` or `ru`, for sentences. Without it, Accept-Language decides.")


class Tabular(Query):
    format: Format = Field(default="json", description="Without it, `.csv` after the path or else Accept decides.")
    separator: Literal[",", ";", "\t"] = Field(default=",", description="For CSV.")


class Paged(Tabular):
    limit: Positive = Field(default=20, description=f"A page has at most {MOST_ROWS} rows, or {MOST_RACES} races.")
    offset: Annotated[int, Field(ge=0, le=10**9), _DIGITS] = 0


class Leaderboard(Paged):
    board: BoardName
    rules: Annotated[str, AfterValidator(_preset)] = Field(
        default="standard", description="For `fastest`.", json_schema_extra={"enum": list[Any](PRESETS)}
    )
    day: Day | None = Field(default=None, description="For `daily`; otherwise today, in UTC.")

    def request(self) -> requests.Leaderboard:
        limit, rules = min(self.limit, MOST_ROWS), PRESETS[self.rules]
        return checked(
            requests.Leaderboard, board=self.board, limit=limit, offset=self.offset, rules=rules, day=self.day
        )


class Player(Query):
    id: Annotated[Word, AfterValidator(_somebody)] = Field(description="A player's id, or else their name.")


class PastRaces(Player, Paged):
    pass


class Race(Tabular):
    race: Word


class Record(Query):
    race: Word
    id: Word = Field(description="The player's id.")


class Tournament(Query):
    code: Word


class TournamentTable(Tournament, Tabular):
    pass


class TopOfTournament(Tournament):
    limit: Positive | None = None


class Season(TournamentTable):
    best: Positive | None = Field(
        default=None, description="How many editions count; otherwise the organiser's choice."
    )


class Daily(Query):
    day: Day | None = Field(default=None, description="Otherwise today, in UTC.")


Q = TypeVar("Q", bound=Query)


def read(kind: type[Q], request: Request, **defaults: str) -> Q:
    """Parameters that it does not know are ignored."""
    query = request.query_params
    for name in kind.model_fields:
        if len(query.getlist(name)) > 1:
            raise _unreadable(name, "it is given twice")
    try:
        return kind.model_validate({**defaults, **query, **request.path_params})
    except ValidationError as error:
        problem = error.errors()[0]
        name, cause = str(problem["loc"][0]), problem.get("ctx", {}).get("error")
        if isinstance(cause, Refusal):
            raise cause from None
        if name == "board":
            raise no_such_page() from None
        raise _unreadable(name, problem["msg"].removeprefix("Value error, ")) from None


def _unreadable(field: str, why: str) -> Refusal:
    return Refusal(Code.BAD_FRAME, "Cannot read {field}: {why}.", field=field, why=why)
