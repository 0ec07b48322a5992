"""What each field of a request admits, read from its model."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import TypeAdapter


@dataclass(frozen=True)
class FieldSpec:
    kind: str  # a type of JSON Schema: boolean, integer, string, array or object
    required: bool
    nullable: bool
    default: object
    least: int | None
    most: int | None
    longest: int | None
    choices: tuple[str, ...] | None


@cache
def fields_of(model: type) -> dict[str, FieldSpec]:
    """For a pydantic model or a dataclass."""
    schema = TypeAdapter(model).json_schema()
    required = schema.get("required", ())
    return {name: _spec(field, required=name in required) for name, field in schema["properties"].items()}


def _spec(field: dict[str, Any], *, required: bool) -> FieldSpec:
    options = field.get("anyOf", [field])
    (value,) = (option for option in options if option.get("type") != "null")
    return FieldSpec(
        kind=value.get("type", "object"),
        required=required,
        nullable=len(options) > 1,
        default=field.get("default"),
        least=value["exclusiveMinimum"] + 1 if "exclusiveMinimum" in value else value.get("minimum"),
        most=value["exclusiveMaximum"] - 1 if "exclusiveMaximum" in value else value.get("maximum"),
        longest=value.get("maxLength"),
        choices=tuple(value["enum"]) if "enum" in value else None,
    )
