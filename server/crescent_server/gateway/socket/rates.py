"""How fast one connection may send."""

from typing import NamedTuple

from websockets.frames import Frame, Opcode

from crescent_server.gateway.limits import Bucket
from crescent_server.runtime.config import Config

SMALL_MESSAGE_BYTES = 1024


class Excess(NamedTuple):
    limit: str  # the setting's name
    reason: str


TOO_MANY_FRAMES = Excess("message_rate", "Too many messages. Slow down and connect again.")
TOO_MANY_BYTES = Excess("byte_rate", "Too much data. Slow down and connect again.")


class Rates:
    __slots__ = ("_bytes", "_frames")

    def __init__(self, config: Config) -> None:
        self._frames = Bucket(config.message_rate, config.message_burst)
        self._bytes = Bucket(config.byte_rate, config.byte_rate + 2 * config.max_frame_bytes)

    def charge_small_message(self) -> Excess | None:
        """Its bytes are free, so that a player who has sent something large can still move."""
        return None if self._frames.take() else TOO_MANY_FRAMES

    def charge(self, frame: Frame) -> Excess | None:
        is_whole_message = frame.fin and frame.opcode in (Opcode.TEXT, Opcode.BINARY)
        if is_whole_message and len(frame.data) <= SMALL_MESSAGE_BYTES:
            return self.charge_small_message()
        if not self._bytes.take(len(frame.data)):
            return TOO_MANY_BYTES
        return None if self._frames.take() else TOO_MANY_FRAMES
