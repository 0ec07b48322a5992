"""Puzzles, and a player's progress with them."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from crescent_shared.protocol.base import AnyRules, Count, Day, Id, Part, PositionJson, Reply, Request

Length = Annotated[int, Field(ge=2, le=8)]
TRIES_A_REQUEST = 100


class Puzzle(Reply):
    type: Literal["puzzle"] = "puzzle"
    puzzle: str = Field(description="Its code. Its link is `/puzzle/CODE`.")
    position: PositionJson
    rules: AnyRules
    moves: int = Field(description="One more card can be home after this many moves with no reshuffle, and no sooner.")


class PuzzleRequest(Request[Puzzle]):
    for_visitors = True
    type: Literal["puzzle"] = "puzzle"
    level: Length | None = Field(default=None, description="The number of moves; otherwise the rating chooses.")
    daily: bool = Field(default=False, description="Today's, which has its own number of moves.")


class PuzzleAnswer(Reply):
    type: Literal["puzzle_answer"] = "puzzle_answer"
    solved: bool
    line: list[str] = Field(description="A solution: the sender's, if that was one.")


class PuzzleAnswerRequest(Request[PuzzleAnswer]):
    for_visitors = True
    type: Literal["puzzle_answer"] = "puzzle_answer"
    puzzle: Id
    moves: list[Annotated[str, Field(max_length=16)]] = Field(max_length=200)


class PuzzleTry(Part):
    tag: int
    moves: int
    wrong: int
    hints: int
    solved: bool | None
    day: str | None


class PuzzleProgress(Reply):
    type: Literal["puzzle_progress"] = "puzzle_progress"
    rating: int
    run: int = Field(description="Puzzles in a row that were solved at the first try.")
    best_run: int
    solved: int = Field(description="At the first try.")
    tried: int
    recent: list[int] = Field(description="The tags of the last 200 puzzles, which do not count again.")
    dailies: list[PuzzleTry] = Field(description="The last seven.")


class NewPuzzleTry(BaseModel):
    model_config = ConfigDict(strict=True)

    tag: int = Field(ge=0, lt=2**32, description="The 32-bit FNV-1a hash of the puzzle's code.")
    moves: Length
    wrong: Count = 0
    hints: Count = 0
    solved: bool | None = Field(default=None, description="Null until it is solved or given up.")
    day: Day | None = Field(default=None, description="Of a daily puzzle.")


class PuzzleProgressRequest(Request[PuzzleProgress]):
    type: Literal["puzzle_progress"] = "puzzle_progress"
    tries: list[NewPuzzleTry] = Field(
        default=[], max_length=TRIES_A_REQUEST, description="Made without the server, the oldest first."
    )
