"""What the first release's clients can read.

They drop a whole frame for one setting, enumerated value or size that they do not know. So such a frame is rewritten
for them, with the nearest that they do know. A test compares these tables with that release's own schema.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, get_args

from pydantic_core import to_json

from crescent_server.hosting.viewer import Notice
from crescent_shared.codes import Code
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal, Text
from crescent_shared.protocol import replies, vocabulary

# For each enumeration: its newer values, and what stands for each. With None, the client cannot take part.
NEAREST: dict[object, dict[str, str | None]] = {
    vocabulary.UnseatReason: {"banned": "kicked", "moved": "kicked"},
    vocabulary.Schedule: {"league": None},
    vocabulary.RoomKind: {"practice": "casual", "quick": "casual"},
}
# Keys of `settings` and `rules` that are left out.
NEWER_KEYS: tuple[str, ...] = ()
# Settings that can be larger than it allowed: a series seats every entrant, and a challenge outlasts its ghost.
MOST = {"max_players": 2000, "time_limit": 86_400}


def readable(frame: bytes, language: str) -> bytes:
    """Nearly every frame is, and a search of its text shows that far sooner than parsing would."""
    for marker in _MARKERS:
        if marker in frame:
            return _rewritten(frame, language)
    for key, number, most in _BOUNDS:
        if key in frame and any(int(found) > most for found in number.findall(frame, frame.index(key))):
            return _rewritten(frame, language)
    return frame


@lru_cache(maxsize=8)  # a room's viewers get the same frame
def _rewritten(frame: bytes, language: str) -> bytes:
    message = replies.SERVER_MESSAGE.validate_json(frame)
    try:
        plain = _as_released(message)
    except Refusal as refusal:
        plain = {"type": "error", "code": refusal.code, "message": refusal.text.render(language)}
    return to_json(plain if message.ref is None else plain | {"ref": message.ref})


def _as_released(value: Any) -> Any:
    match value:
        case Rules():
            return {key: rule for key, rule in value.to_json().items() if key not in NEWER_KEYS}
        case replies.RoomSettings():
            return {
                key: min(setting, MOST[key]) if key in MOST else _as_released(setting)
                for key, setting in value
                if key not in NEWER_KEYS
            }
        case replies.Part():
            fields = type(value).model_fields
            return {key: _released_field(fields[key].annotation, own) for key, own in value if not fields[key].exclude}
        case list():
            return [_as_released(item) for item in value]
        case dict():
            return {key: _as_released(item) for key, item in value.items()}
    return value


def _released_field(annotation: object, value: Any) -> Any:
    return nearest(_enumeration_in(annotation), value) if isinstance(value, str) else _as_released(value)


def nearest(enumeration: object, value: str) -> str:
    released = NEAREST.get(enumeration, {}).get(value, value)
    if released is None:
        raise Refusal(Code.UPGRADE, "This needs a newer client. Upgrade crescent-race, or use the browser.")
    return released


def as_chat(room: str, speaker: replies.Person, notice: Notice, language: str) -> replies.Chat:
    """What they have no other way to show. A client shows each number once, and no real line has these."""
    number, text = {
        "watched": (0, Text("(is watching your board)")),
        "banned": (-1, Text("The server's operator has banned this player.")),
    }[notice]
    return replies.Chat(room=room, number=number, player=speaker, text=text.render(language))


def notice_as_chat(room: str, notice: replies.Notice, language: str) -> replies.Chat:
    operator = replies.Person(id="operator", name=Text("Server operator").render(language))
    return replies.Chat(room=room, number=-1 - notice.number, player=operator, text=notice.text)


def _enumeration_in(annotation: object) -> object:
    """A reply's enumerated field is annotated `Enumeration | str`."""
    return next((choice for choice in get_args(annotation) if choice in NEAREST), None)


def _markers() -> Iterator[bytes]:
    """How anything newer looks in a frame. A player's text may look the same, which only costs a rewrite."""
    for key in NEWER_KEYS:
        yield f'"{key}":'.encode()
    for model in vars(replies).values():
        if isinstance(model, type) and issubclass(model, replies.Part):
            for key, field in model.model_fields.items():
                for value in NEAREST.get(_enumeration_in(field.annotation), ()):
                    yield f'"{key}":"{value}"'.encode()


_MARKERS = set(_markers())
_BOUNDS = [(f'"{key}":'.encode(), re.compile(f'"{key}":([0-9]+)'.encode()), most) for key, most in MOST.items()]
