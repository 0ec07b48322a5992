"""A WebSocket that hands over frames as they arrive, and never waits for a reader."""

import asyncio
import struct
from collections.abc import Callable
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import Event, State

from crescent_server import metrics

CLOSE_SECONDS = 2
_TEXT, _MASKED = 0x81, 0x80
_SHORT, _SHORT_HEADER = 126, 6  # below this length, a client's frame has a header of this size


class Socket(ServerConnection):
    max_buffer = 0
    on_text: Callable[[str | bytes], None] | None = None
    _whole_frames_only = True
    _unparsed = 0  # bytes that the library holds of a frame
    _closing: asyncio.Task[None] | None = None

    def data_received(self, data: bytes) -> None:
        """A move nearly always arrives as one short frame. The general parser would be a tenth of its cost."""
        size = len(data) - _SHORT_HEADER
        is_short_text = 0 < size < _SHORT and data[0] == _TEXT and data[1] == _MASKED | size
        between_frames = self._whole_frames_only and not self._unparsed and self.protocol.state is State.OPEN
        if is_short_text and between_frames and self.on_text:
            self.on_text(apply_mask(data[_SHORT_HEADER:], data[2:_SHORT_HEADER]))
            return
        self._unparsed += len(data) if self.request else 0
        super().data_received(data)

    def process_event(self, event: Event) -> None:
        """Waking a task for each frame costs as much as refereeing it, so whole text frames skip the queue."""
        if isinstance(event, Frame):
            size = len(event.data)
            self._unparsed -= size + _SHORT_HEADER + (0 if size < _SHORT else 2 if size < 2**16 else 8)
            if self._whole_frames_only and self.on_text and event.fin and event.opcode is Opcode.TEXT:
                self.on_text(bytes(event.data))
                return
            self._whole_frames_only &= event.opcode > Opcode.BINARY  # nothing may overtake what is in the queue
        super().process_event(event)

    async def read_until_closed(self, on_text: Callable[[str | bytes], None], on_binary: Callable[[], None]) -> None:
        self.on_text = on_text
        try:
            with suppress(ConnectionClosed):
                async for message in self:
                    on_text(message) if isinstance(message, str) else on_binary()
        finally:
            self.on_text = None

    def push(self, *messages: bytes) -> None:
        """Send UTF-8 text frames in one write. A client that has too much unread is dropped, and may resume."""
        transport = self.transport
        if self._closing or self.protocol.state is not State.OPEN or transport.is_closing():
            return
        if transport.get_write_buffer_size() > self.max_buffer:
            metrics.DROPPED.labels("max_buffer_bytes").inc()
            transport.abort()
            return
        parts = []
        for message in messages:
            size = len(message)
            if size < _SHORT:
                parts += [bytes((_TEXT, size)), message]
            elif size < 2**16:
                parts += [struct.pack("!BBH", _TEXT, 126, size), message]
            else:
                parts += [struct.pack("!BBQ", _TEXT, 127, size), message]
        transport.write(b"".join(parts))

    def dismiss(self, code: int, reason: str) -> None:
        """Close, with a deadline: the closing handshake waits for ever on a client that does not read."""

        async def close() -> None:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.close(code, reason), CLOSE_SECONDS)
            self.transport.abort()

        self._closing = self._closing or asyncio.create_task(close())
