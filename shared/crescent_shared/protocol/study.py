"""Hints and reviews."""

from typing import Literal

from pydantic import Field

from crescent_shared.protocol.base import Id, Part, Person, Reply, Request


class Hint(Reply):
    type: Literal["hint"] = "hint"
    race: str
    seq: int = Field(description="It is for the position after this many moves.")
    move: str | None = Field(description="Null if the solver found no way to get another card home.")
    home: int = Field(description="How many cards the solver's line brings home.")


class HintRequest(Request[Hint]):
    type: Literal["hint"] = "hint"


class TurningPoint(Part):
    move: int = Field(description="Counted from 1.")
    played: str
    better: str
    cost: int
    line: list[str] = Field(default=[], description="How the solver goes on, from `better`.")


class Parting(Part):
    winner: Person
    move: int
    played: str
    theirs: str


class Review(Reply):
    type: Literal["review"] = "review"
    reachable: list[int] = Field(
        description="The most cards home that the solver found: at first, and after each move."
    )
    turning_points: list[TurningPoint]
    parting: Parting | None = Field(default=None, description="Where this run and the winner's last had one table.")
    progress: float = Field(description="Ask again until it is 1.")


class ReviewRequest(Request[Review]):
    type: Literal["review"] = "review"
    race: Id
    player: Id | None = Field(default=None, description="Whose run; otherwise the sender's.")
