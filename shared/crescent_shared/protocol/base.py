"""What all requests and replies are made of.

A request is strict. A reply may come from a later server, so unknown keys are ignored, nothing has bounds, and every
enumeration admits any text.
"""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, WithJsonSchema, WrapValidator

from crescent_shared.game.rules import Rules
from crescent_shared.names.typed import clean_code, plain_text
from crescent_shared.protocol import shapes

Number = int | float
Json = dict[str, Any]
PositionJson = Annotated[Json, shapes.ShapedLike(shapes.Position)]
RecordJson = Annotated[Json, shapes.ShapedLike(shapes.GameRecord)]
AnyRules = Annotated[
    Rules,
    WrapValidator(lambda given, strictly: Rules.from_server(given) if isinstance(given, dict) else strictly(given)),
    WithJsonSchema({"type": "object", "description": "As `Rules`, but with any further keys and without bounds."}),
]


class Part(BaseModel):
    """A reply, or an object within one."""

    @classmethod
    def of(cls, source: object) -> Self:
        """Made from any object that has attributes of the same names."""
        return cls.model_validate(source, from_attributes=True)


class Reply(Part):
    # The server adds it to the encoded frame, and only when the request had one.
    ref: str | None = Field(default=None, exclude=True)


class Person(Part):
    id: str
    name: str


MAX_REF = 128
Word = Annotated[str, Field(max_length=128)]
# Ids and codes become parts of the store's keys, so they hold nothing but these characters.
_KEY_SAFE = Field(pattern="^[0-9A-Za-z:_-]*$")
Id = Annotated[Word, _KEY_SAFE]
ShortCode = Annotated[Word, AfterValidator(clean_code), _KEY_SAFE]
Secret = Annotated[str, Field(max_length=512), AfterValidator(clean_code)]
Who = Annotated[
    Word,
    AfterValidator(plain_text),
    Field(description="A player's name or id. Where that could be two people, put `name:` or `id:` before it."),
]
Name = Annotated[str, Field(max_length=4096)]  # cleaned later, so that a bad one earns `bad_name`
Line = Annotated[str, Field(max_length=500), AfterValidator(plain_text)]
Day = Annotated[str, Field(pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Ordinal = Annotated[int, Field(ge=1, lt=2**31)]


R = TypeVar("R", bound=Reply, covariant=True)


def _require_type(schema: dict[str, Any]) -> None:
    """Python fills in `type`, but a frame must have it."""
    schema["required"] = ["type", *schema.get("required", [])]


class Request(BaseModel, Generic[R]):
    """`R` is its direct reply, unless that is an `error`."""

    model_config = ConfigDict(strict=True, json_schema_extra=_require_type)
    # False where a second copy would act again, so that after a lost reply only the player can decide.
    repeatable: ClassVar[bool] = True
    # After it, a client that reconnects comes back with `join` rather than `watch`.
    takes_seat: ClassVar[bool] = False
    # It only reads, so after `visit` it needs no name.
    for_visitors: ClassVar[bool] = False

    ref: Annotated[str, Field(max_length=MAX_REF)] | None = None

    @classmethod
    def wire_type(cls) -> str:
        return str(cls.model_fields["type"].default)

    @classmethod
    def reply_types(cls) -> tuple[type[Reply], ...]:
        """Only a move has more than one."""
        (reply,) = cls.__mro__[1].__pydantic_generic_metadata__["args"]  # type: ignore[attr-defined]
        return get_args(reply) or (reply,)


def union_of(family: type[BaseModel], names: Mapping[str, object]) -> Any:
    """The union of those members of the family that are whole messages."""
    members = [one for one in names.values() if isinstance(one, type) and issubclass(one, family)]
    return reduce(or_, [one for one in members if "type" in one.model_fields])


def reader_of(messages: Any) -> TypeAdapter[Any]:
    return TypeAdapter(Annotated[messages, Field(discriminator="type")])
