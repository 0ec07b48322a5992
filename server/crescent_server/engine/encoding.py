"""Replies as frames.

Three things do without a model's usual path, since each was measured to matter. A reply that many receive is encoded
once, and gets each reader's own fields added. `gateway/verdicts.py` writes an `ack` as text, and `audience.py` writes
`progress` from plain dictionaries.
(`tournaments/services/export.py` joins text for another reason: its file is too large to be made at once.)
"""

from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel
from pydantic_core import to_json

from crescent_shared.protocol.replies import Reply

R = TypeVar("R", bound=Reply)


@dataclass(frozen=True)
class Encoded(Generic[R]):
    """A reply that would take too long to encode for each reader."""

    reply_type: type[R]
    frame: bytes


def encode(message: BaseModel) -> bytes:
    return message.__pydantic_serializer__.to_json(message)


def with_encoded(frame: bytes, key: str, value: bytes) -> bytes:
    """The encoded object, with one more field."""
    return b'%s,"%s":%s}' % (frame[:-1], key.encode(), value)


def with_field(frame: bytes, key: str, value: object) -> bytes:
    return with_encoded(frame, key, to_json(value))


def joined(frame: bytes, more: bytes) -> bytes:
    """One object with the fields of both."""
    return b"%s,%s" % (frame[:-1], more[1:])
