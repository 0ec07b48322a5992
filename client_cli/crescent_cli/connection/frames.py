"""Frames to and from messages."""

import json
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar, cast, get_args

from pydantic import ValidationError

from crescent_shared.codes import LocalCode
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies
from crescent_shared.protocol.requests import Request

Frame = dict[str, Any]
R = TypeVar("R", bound=replies.Reply)
_KNOWN_TYPES = tuple(reply.model_fields["type"].default for reply in get_args(replies.ServerMessage))


class Unreadable(NamedTuple):
    """A frame that fits none of this release's models."""

    type: str = ""
    ref: str | None = None
    content: SimpleNamespace | None = None  # given only if its type is new, rather than its fields wrong


def unreadable_refusal() -> Refusal:
    return Refusal(LocalCode.UNREADABLE, "This client cannot read the server's answer. It may need an update.")


def expected(request: Request[R], reply: replies.Reply | Unreadable) -> R:
    if not isinstance(reply, request.reply_types()):
        raise unreadable_refusal()
    return cast(R, reply)


def frame_of(request: Request[Any]) -> Frame:
    """Only the fields that were given: to `configure`, a default that is sent is a change."""
    return {"type": request.wire_type(), **request.model_dump(mode="json", exclude_unset=True, warnings=False)}


def encode(frame: Frame) -> bytes:
    # An argument that is not valid in the system's encoding holds characters that UTF-8 cannot.
    return json.dumps(frame, ensure_ascii=False).encode(errors="replace")


def decode(data: str | bytes) -> replies.Reply | Unreadable:
    try:
        return replies.SERVER_MESSAGE.validate_json(data)
    except ValidationError:
        return _salvaged(data)


def _salvaged(data: str | bytes) -> Unreadable:
    try:
        content = json.loads(data, object_hook=lambda fields: SimpleNamespace(**fields))
    except (ValueError, RecursionError):
        return Unreadable()
    kind, ref = getattr(content, "type", ""), getattr(content, "ref", None)
    is_new = bool(kind) and kind not in _KNOWN_TYPES
    return Unreadable(str(kind), ref if isinstance(ref, str) else None, content if is_new else None)
