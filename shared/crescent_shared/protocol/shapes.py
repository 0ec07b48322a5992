"""Objects that the models carry as plain JSON, described for the types and checks that are generated."""

from dataclasses import dataclass

from pydantic import BaseModel


@dataclass(frozen=True)
class ShapedLike:
    """Marks a field of plain JSON. Python does not validate it."""

    model: type[BaseModel]


class Position(BaseModel):
    piles: list[str]
    foundations: dict[str, str]
    reshuffles: int


class GameRecord(BaseModel):
    """What a replay needs of a record."""

    moves: list[str]
    times: list[int] | None = None
