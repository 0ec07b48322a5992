"""A WebSocket that hands over messages as they arrive, and never waits for a reader."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from random import uniform
from typing import Protocol

from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import SEND_EOF, State
from websockets.server import ServerProtocol

from crescent_server.gateway.limit_log import note_dropped
from crescent_server.gateway.socket import framing
from crescent_server.gateway.socket.rates import Excess, Rates
from crescent_server.runtime.config import Config
from crescent_server.runtime.pacing import Pace, in_a_slice

CLOSE_SECONDS = 2
PING_SECONDS = (20, 45)  # varied, so that a crowd that came together is not pinged together
PONG_SECONDS = 20
# The library parses all that it is given, and one read can hold 40,000 pings. The limits apply between slices.
SLICE_BYTES = 4096


class Listener(Protocol):
    def on_text(self, frame: bytes) -> None:
        """A whole text message. It may not be valid UTF-8: parsing it as JSON finds that out."""

    def on_binary(self) -> None: ...

    def on_closed(self) -> None:
        """Called exactly once, and last."""


class Socket(asyncio.Protocol):
    """Takes over a transport whose handshake is done. Call `start` before the event loop runs again."""

    _listener: Listener
    _timer: asyncio.TimerHandle  # for the next ping, then for its pong, and in the end for the close

    def __init__(
        self, transport: asyncio.Transport, address: str, config: Config, forget: Callable[["Socket"], None]
    ) -> None:
        self.address = address
        self._transport, self._forget = transport, forget
        self._protocol = ServerProtocol(state=State.OPEN, max_size=config.max_frame_bytes)
        self._rates = Rates(config)
        self._max_buffer_bytes = config.max_buffer_bytes
        self._closing = False
        self._backlog = bytearray()  # received, and not yet given to the library
        self._unparsed_bytes = 0  # never less than what the library holds of an unfinished frame
        self._fragments: bytearray | None = None
        self._fragments_are_text = False
        self._awaited_pong: bytes | None = None
        self._ponged: asyncio.Event | None = None

    def start(self, listener: Listener) -> None:
        self._listener = listener
        self._transport.set_protocol(self)
        self._timer = asyncio.get_running_loop().call_later(uniform(*PING_SECONDS), self._ping)

    def push(self, *frames: bytes) -> None:
        """Send UTF-8 text frames in one write. A client that has too much unread is dropped, and may resume."""
        if not self._closing:
            self._write(b"".join(map(framing.text_frame, frames)))

    async def ping_now(self) -> None:
        """Returns when a pong comes, which may be never."""
        self._ponged = self._ponged or asyncio.Event()
        self._ponged.clear()
        if self._awaited_pong is None and not self._closing:
            self._ping()
        await self._ponged.wait()

    def dismiss(self, code: int, reason: str) -> None:
        """Close, with a deadline. No more frames are delivered or sent."""
        if self._closing:
            return
        self._begin_closing()
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
        self._flush()

    # What the transport calls

    def data_received(self, data: bytes) -> None:
        between_messages = not self._unparsed_bytes and self._fragments is None
        if between_messages and not self._backlog and not self._closing and (text := framing.short_text(data)):
            if excess := self._rates.charge_small_message():
                self._drop_for(excess)
            else:
                self._listener.on_text(text)
            return
        self._backlog += data
        self._parse_some()

    def eof_received(self) -> None:
        self._begin_closing()  # the transport closes itself, but only once the client has read everything

    def connection_lost(self, error: Exception | None) -> None:
        while self._backlog:  # what it had already sent still counts
            self._parse_slice()
        self._closing = True
        self._timer.cancel()
        in_a_slice(self._retire)

    def _retire(self) -> None:
        self._forget(self)
        self._listener.on_closed()
        del self._listener  # it refers back to this socket, and full garbage collections are rare
        self._protocol.parser.close()  # and that generator to the protocol

    # Reading

    def _parse_some(self) -> None:
        """A burst is read over several turns of the loop, so that other players' moves get in between."""
        pace = Pace()
        while self._backlog and not pace.is_over:
            self._parse_slice()
        if self._transport.is_closing():
            return
        if self._backlog:
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(pace.rest_seconds, self._parse_some)
        else:
            self._transport.resume_reading()

    def _parse_slice(self) -> None:
        data = bytes(self._backlog[:SLICE_BYTES])
        del self._backlog[:SLICE_BYTES]
        self._parse(data)

    def _parse(self, data: bytes) -> None:
        self._unparsed_bytes += len(data)
        self._protocol.receive_data(data)
        for frame in self._protocol.events_received():
            assert isinstance(frame, Frame)
            self._unparsed_bytes -= framing.least_wire_size(len(frame.data))
            if frame.opcode is Opcode.CLOSE:
                break
            if excess := self._rates.charge(frame):
                self._drop_for(excess)
                break
            if not self._closing:
                self._receive(frame)
        if self._protocol.close_expected():
            self._begin_closing()
        self._flush()

    def _receive(self, frame: Frame) -> None:
        """The library answers pings itself, and checks the order and the total size of fragments."""
        match frame.opcode:
            case Opcode.TEXT if frame.fin:
                self._listener.on_text(bytes(frame.data))
            case Opcode.BINARY if frame.fin:
                self._listener.on_binary()
            case Opcode.TEXT | Opcode.BINARY:
                self._fragments, self._fragments_are_text = bytearray(frame.data), frame.opcode is Opcode.TEXT
            case Opcode.CONT:
                assert self._fragments is not None
                self._fragments += frame.data
                if frame.fin:
                    message, self._fragments = bytes(self._fragments), None
                    self._receive_joined(message)
            case Opcode.PONG if frame.data == self._awaited_pong:
                self._awaited_pong = None
                if self._ponged:
                    self._ponged.set()
                self._set_timer(uniform(*PING_SECONDS), self._ping)

    def _receive_joined(self, message: bytes) -> None:
        if not self._fragments_are_text:
            self._listener.on_binary()
            return
        try:
            message.decode()
        except UnicodeDecodeError as error:
            self._fail(CloseCode.INVALID_DATA, f"{error.reason} at position {error.start}")
        else:
            self._listener.on_text(message)

    # Writing

    def _flush(self) -> None:
        chunks = self._protocol.data_to_send()
        if data := b"".join(chunks):
            self._write(data)
        if SEND_EOF in chunks and not self._transport.is_closing():
            with suppress(OSError):  # the client may have gone already
                self._transport.write_eof()

    def _write(self, data: bytes) -> None:
        transport = self._transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > self._max_buffer_bytes:
            note_dropped(self.address, "max_buffer_bytes")
            self._closing = True
            self._protocol.fail(CloseCode.ABNORMAL_CLOSURE)
            transport.abort()
        else:
            transport.write(data)

    # Pings and closing. No deadline here waits for the client to read.

    def _set_timer(self, seconds: float, callback: Callable[[], None]) -> None:
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, callback)

    def _ping(self) -> None:
        self._awaited_pong = os.urandom(4)  # only a client that reads can answer
        self._protocol.send_ping(self._awaited_pong)
        self._set_timer(PONG_SECONDS, lambda: self._fail(CloseCode.INTERNAL_ERROR, "keepalive ping timeout"))
        self._flush()

    def _drop_for(self, excess: Excess) -> None:
        if not self._closing:
            note_dropped(self.address, excess.limit)
        self._fail(CloseCode.POLICY_VIOLATION, excess.reason)

    def _fail(self, code: int, reason: str) -> None:
        """Like `dismiss`, but whatever else the client sends is thrown away unparsed."""
        self._begin_closing()
        self._protocol.fail(code, reason)
        self._flush()

    def _begin_closing(self) -> None:
        if not self._closing:
            self._closing = True
            self._set_timer(CLOSE_SECONDS, self._transport.abort)
