"""The models as the generators see them: objects, their members, and what an annotation is made of."""

import dataclasses
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from crescent_shared.protocol.replies import ServerMessage
from crescent_shared.protocol.shapes import ShapedLike

REPLIES: dict[str, type[BaseModel]] = {reply.model_fields["type"].default: reply for reply in get_args(ServerMessage)}


class Member(NamedTuple):
    name: str
    annotation: Any
    required: bool
    default: object = None  # as JSON


def is_object(annotation: Any) -> bool:
    return isinstance(annotation, type) and (issubclass(annotation, BaseModel) or dataclasses.is_dataclass(annotation))


def members(model: Any) -> Iterator[Member]:
    """Without `ref`, which is the transport's business."""
    if dataclasses.is_dataclass(model):
        yield from (Member(field.name, field.type, False, field.default) for field in dataclasses.fields(model))
        return
    for name, field in model.model_fields.items():
        if field.is_required():
            yield Member(name, field.rebuild_annotation(), True)
        elif name != "ref":
            default = to_jsonable_python(field.get_default(call_default_factory=True))
            yield Member(name, field.rebuild_annotation(), False, default)


def bare(annotation: Any) -> Any:
    """Without validators and bounds."""
    if get_origin(annotation) is not Annotated:
        return annotation
    inner, *marks = get_args(annotation)
    return next((mark.model for mark in marks if isinstance(mark, ShapedLike)), inner)


def alternatives(annotation: Any) -> tuple[list[Any], bool]:
    """What a value may be besides null, and whether it may be null."""
    annotation = bare(annotation)
    options = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    return [bare(option) for option in options if option is not NoneType], NoneType in options


def objects_within(*annotations: Any) -> list[Any]:
    """Every object that these are or contain, once."""
    found: list[Any] = []
    for annotation in map(bare, annotations):
        if is_object(annotation):
            found += [annotation, *objects_within(*(member.annotation for member in members(annotation)))]
        else:
            found += objects_within(*get_args(annotation))
    return list(dict.fromkeys(found))
