"""The types of the wire, for `tsc` to check the page against."""

import json
from collections.abc import Iterable
from typing import Any, Literal, get_args, get_origin

from crescent_shared.codes import Code, Illegal, LocalCode
from crescent_shared.game.rules import Rules
from crescent_shared.protocol import vocabulary
from crescent_shared.protocol.generate.models import REPLIES, alternatives, is_object, members, objects_within
from crescent_shared.protocol.requests import ACTS, REQUESTS

_SIMPLE = {str: "string", int: "number", float: "number", bool: "boolean", Any: "unknown"}
_VOCABULARY = {value: name for name, value in vars(vocabulary).items() if get_origin(value) is Literal}
_PRELUDE = """\
/** A value that a later server may send. Unlike `string`, it leaves the known values beside it visible. */
type Later = string & {};
/** What a field of a request admits. */
type Field<Value> = {
  kind: "boolean" | "integer" | "string" | "array" | "object";
  default?: Value;
  required?: true;
  nullable?: true;
  least?: number;
  most?: number;
  longest?: number;
  choices?: Value[];
};
type FieldsOf<Model> = { [Name in keyof Model]-?: Field<Exclude<Model[Name], undefined>> };
type Fields<Type extends keyof Requests> = Requests[Type]["fields"];
type ReplyTo<Type extends keyof Requests> = Requests[Type]["reply"];"""


def types_text() -> str:
    sent = objects_within(*REPLIES.values())
    asked = [model for model in objects_within(*REQUESTS.values()) if model not in (*sent, *REQUESTS.values())]
    declarations = [
        _PRELUDE,
        *(_union(codes.__name__, map(json.dumps, codes)) for codes in (Code, Illegal, LocalCode)),
        *(_union(name, map(json.dumps, get_args(values))) for values, name in _VOCABULARY.items()),
        _union("Act", map(json.dumps, ACTS)),
        _union("Message", (reply.__name__ for reply in REPLIES.values())),
        *(f"type {model.__name__} = {_object(model, asking=False)};" for model in sent),
        *(f"type {model.__name__} = {_object(model, asking=True)};" for model in asked),
        f"type Requests = {_block(_request(wire_type) for wire_type in REQUESTS)};",
    ]
    return f"declare namespace Wire {_block(declarations)}\n"


def _block(parts: Iterable[str]) -> str:
    lines = [f"  {line}\n" for part in parts for line in part.splitlines()]
    return "{\n" + "".join(lines) + "}"


def _union(name: str, options: Iterable[str]) -> str:
    return f"type {name} =" + "".join(f"\n  | {option}" for option in options) + ";"


def _request(wire_type: str) -> str:
    request = REQUESTS[wire_type]
    reply = " | ".join(reply.__name__ for reply in request.reply_types())
    return f"{wire_type}: {_block([f'fields: {_object(request, asking=True)};', f'reply: {reply};'])};"


def _object(model: Any, *, asking: bool) -> str:
    """A request may leave out what has a default. In a reply, the page fills it in."""
    lines = []
    for member in members(model):
        if asking and member.name == "type":
            continue
        optional = "?" if asking and not member.required else ""
        lines.append(f"{member.name}{optional}: {_type(member.annotation, asking)};")
    return _block(lines) if lines else "{ [name: string]: never }"


def _type(annotation: Any, asking: bool) -> str:
    options, nullable = alternatives(annotation)
    names = [_single(option, asking) for option in options]
    if any(get_origin(option) is Literal for option in options):
        names = ["Later" if name == "string" else name for name in names]
    if nullable:
        names.append("null")
    return " | ".join(dict.fromkeys(names))


def _single(annotation: Any, asking: bool) -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return _VOCABULARY.get(annotation) or " | ".join(map(json.dumps, arguments))
    if origin is list:
        return f"Array<{_type(arguments[0], asking)}>"
    if origin is tuple:
        return f"[{', '.join(_type(argument, asking) for argument in arguments)}]"
    if origin is dict:
        return f"{{ [key: string]: {_type(arguments[1], asking)} }}"
    if annotation is Rules and asking:
        return "Partial<Rules>"
    return str(annotation.__name__) if is_object(annotation) else _SIMPLE[annotation]
