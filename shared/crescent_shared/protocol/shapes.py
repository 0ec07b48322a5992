"""Objects that the models carry as plain JSON, described for the schema."""

from dataclasses import dataclass

from pydantic import BaseModel, GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core.core_schema import union_schema


@dataclass(frozen=True)
class ShapedLike:
    """Marks a field of plain JSON. Python does not validate it."""

    model: type[BaseModel]

    def __get_pydantic_json_schema__(self, _: object, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        # In a union of one, the model is referred to by its name and not copied in.
        return handler(union_schema([self.model.__pydantic_core_schema__]))


class Position(BaseModel):
    piles: list[str]
    foundations: dict[str, str]
    reshuffles: int


class GameRecord(BaseModel):
    """What a replay needs of a record."""

    moves: list[str]
    times: list[int] | None = None
