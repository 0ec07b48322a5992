"""What the page needs of the models while it runs."""

import json
from collections.abc import Collection, Mapping
from dataclasses import asdict
from typing import Any, Literal, get_args, get_origin

from crescent_shared.game import lesson
from crescent_shared.game.modes import FOR_NEWCOMERS, MODES
from crescent_shared.game.rules import PRESETS, Rules
from crescent_shared.protocol import PROTOCOL, REVISION
from crescent_shared.protocol.fields import fields_of
from crescent_shared.protocol.generate.models import REPLIES, alternatives, is_object, members, objects_within
from crescent_shared.protocol.requests import ACTS, REQUESTS, TournamentCreate
from crescent_shared.protocol.settings import Settings

_SIMPLE = {str: "string", int: "number", float: "number", bool: "boolean", Any: "unknown"}


def protocol_text() -> str:
    policies = {
        wire_type: {
            "replies": [reply.model_fields["type"].default for reply in request.reply_types()],
            "repeatable": request.repeatable,
            "takesSeat": request.takes_seat,
            "forVisitors": request.for_visitors,
        }
        for wire_type, request in REQUESTS.items()
    }
    presets = {name: rules.to_json() for name, rules in PRESETS.items()}
    acts = {wire_type: _specs(act, without={"tournament"}) for wire_type, act in ACTS.items()}
    return "\n".join(
        [
            f"export const PROTOCOL = {PROTOCOL};\nexport const REVISION = {REVISION};\n",
            _export(
                "REQUESTS",
                "Record<keyof Wire.Requests, "
                "{replies: string[], repeatable: boolean, takesSeat: boolean, forVisitors: boolean}>",
                policies,
            ),
            _export("RULES", "Wire.FieldsOf<Wire.Rules>", _specs(Rules)),
            _export("PRESETS", f"Record<{' | '.join(map(json.dumps, presets))}, Wire.Rules>", presets),
            _export("SETTINGS", 'Wire.FieldsOf<Omit<Wire.Settings, "rules">>', _specs(Settings, without={"rules"})),
            _export(
                "TOURNAMENT_OPTIONS",
                'Wire.FieldsOf<Omit<Wire.Fields<"tournament_create">, "settings">>',
                _specs(TournamentCreate, without={"settings"}),
            ),
            _export("ACTS", '{[Act in Wire.Act]: Wire.FieldsOf<Omit<Wire.Fields<Act>, "tournament">>}', acts),
        ]
    )


def game_text() -> str:
    """Sentences are given in English, which is their key in the catalogues."""
    modes = {
        name: mode._asdict()
        | {"rules": mode.rules.to_json(), "title": mode.title.template, "promise": mode.promise.template}
        for name, mode in MODES.items()
    }
    steps = [{"move": step.move, "text": step.text.template} for step in lesson.STEPS]
    return "\n".join(
        [
            f"export const FOR_NEWCOMERS = {json.dumps(FOR_NEWCOMERS)};\n",
            _export(
                "MODES",
                "Record<Wire.ModeName, {rules: Wire.Rules, time_limit: number, title: string, promise: string}>",
                {str(name): mode for name, mode in modes.items()},
            ),
            _export(
                "LESSON",
                "{start: Wire.Position, steps: {move: string, text: string}[]}",
                {"start": lesson.START, "steps": steps},
            ),
        ]
    )


def shapes_text() -> str:
    """js/net/reading.js says how to read these."""
    shapes = {
        model.__name__: {
            member.name: [_shape(member.annotation)] if member.required else [_shape(member.annotation), member.default]
            for member in members(model)
            if member.name != "type"
        }
        for model in objects_within(*REPLIES.values())
    }
    names = {wire_type: reply.__name__ for wire_type, reply in REPLIES.items()}
    return "\n".join(
        [
            _export("MESSAGES", "Record<string, string>", names),
            _export("SHAPES", "Record<string, Record<string, [shape: string, fallback?: unknown]>>", shapes),
        ]
    )


def _export(name: str, typescript: str, entries: Mapping[str, object]) -> str:
    """One line for each entry, so that a change shows in a diff."""
    lines = [f"  {json.dumps(key)}: {json.dumps(value, separators=(',', ':'))},\n" for key, value in entries.items()]
    return f"/** @type {{{typescript}}} */\nexport const {name} = {{\n{''.join(lines)}}};\n"


def _specs(model: type, without: Collection[str] = ()) -> dict[str, dict[str, object]]:
    """Each with only the keys that say something."""
    specs = {}
    for name, spec in fields_of(model).items():
        if name not in ("type", "ref", *without):
            said = {key: value for key, value in asdict(spec).items() if value is not None and value is not False}
            specs[name] = said if spec.required else said | {"default": spec.default}
    return specs


def _shape(annotation: Any) -> str:
    options, nullable = alternatives(annotation)
    (shape,) = {_single(option) for option in options}
    return f"{shape}?" if nullable else shape


def _single(annotation: Any) -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return "string"
    if origin in (list, tuple):
        (item,) = {_shape(argument) for argument in arguments}
        return f"{item}[]"
    if origin is dict:
        return f"{_shape(arguments[1])}{{}}"
    return str(annotation.__name__) if is_object(annotation) else _SIMPLE[annotation]
