"""One WebSocket to the server, from its opening to its loss."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from time import monotonic
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.proxy import get_proxy
from websockets.uri import parse_uri

from crescent_cli.connection.address import Server
from crescent_cli.connection.frames import Frame, R, Unreadable, decode, encode, expected, frame_of
from crescent_shared.codes import LocalCode
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies
from crescent_shared.protocol.patches import LISTS, patched
from crescent_shared.protocol.requests import Request

MAX_FRAME = 64 * 2**20
OVERDUE_SECONDS = 1
PONG_SECONDS = 1.5
# What the server promises to take from one connection.
RATE, BURST = 50, 300
Hear = Callable[[replies.Reply | Unreadable], None]


class ServerError(Refusal):
    """The server's `error`. `code` is stable; the text is not."""

    def __init__(self, error: replies.Error) -> None:
        super().__init__(LocalCode.UNREADABLE, "{message}", message=error.message)
        self.code = error.code  # which may be one that this release does not know
        self.args = (error.code,)
        self.suggestion, self.tag = error.suggestion, error.tag


def _proxy_for(server: Server) -> str | None:
    """The system's proxy, unless the server is too near for a proxy to reach."""
    proxy = get_proxy(parse_uri(server.socket_url)) if server.reach == "anywhere" else None
    if proxy and proxy.startswith("socks://"):  # Windows names no version, and websockets wants one
        return proxy.replace("socks", "socks5h", 1)
    return proxy


class _ConnectHere(connect):
    """A token belongs to one address, so a redirect may only change the path, or add TLS."""

    def process_redirect(self, exc: Exception) -> Exception | str:
        if isinstance(onward := super().process_redirect(exc), str):
            old, new = parse_uri(self.uri), parse_uri(onward)
            if old.host != new.host or (old.port != new.port and (old.port, new.port, new.secure) != (80, 443, True)):
                return ConnectionError(f"it has moved to {Server(new.host, new.port, new.secure).url}")
        return onward


class Transport:
    def __init__(self, socket: ClientConnection, hear: Hear, awaits_ack: Callable[[], bool], hint: str | None) -> None:
        self.hear, self.hint = hear, hint
        self.has_muted = False  # the server keeps a player's own mutes with the socket
        self._socket, self._awaits_ack = socket, awaits_ack
        self._tournament: replies.Tournament | None = None  # the next may build on it
        self._asked: dict[str, asyncio.Future[replies.Reply | Unreadable]] = {}
        self._refs = count(1)
        self._heard_at = monotonic()
        self._next_send_at = 0.0
        self._abandoned = False
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, server: Server, seconds: float, hear: Hear, awaits_ack: Callable[[], bool]) -> "Transport":
        try:
            socket = await _ConnectHere(
                server.socket_url,
                open_timeout=seconds,
                close_timeout=1,
                ping_interval=5,
                ping_timeout=5,
                compression=None,
                max_size=MAX_FRAME,
                proxy=_proxy_for(server),
            )
        except (OSError, WebSocketException, ValueError) as error:  # the last, for a proxy with a bad port
            raise ConnectionError(getattr(error, "strerror", None) or str(error) or "no answer") from error
        return cls(socket, hear, awaits_ack, server.hint)

    @property
    def is_open(self) -> bool:
        return not self._socket.transport.is_closing()

    async def send(self, frame: Frame) -> None:
        self.has_muted |= frame["type"] == "mute"
        self._next_send_at = max(self._next_send_at, monotonic() - BURST / RATE) + 1 / RATE
        if (wait := self._next_send_at - monotonic()) > 0:
            await asyncio.sleep(wait)
        try:
            await self._socket.send(encode(frame), text=True)
        except ConnectionClosed as closed:
            raise ConnectionError(str(closed)) from closed

    async def ask(self, frame: Frame) -> replies.Reply | Unreadable:
        """Raises ConnectionError if the transport is lost first."""
        ref = str(next(self._refs))
        answer = self._asked[ref] = asyncio.get_running_loop().create_future()
        try:
            await self.send({**frame, "ref": ref})
            either: list[asyncio.Future[Any]] = [answer, self._reading]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            del self._asked[ref]
        if not answer.done():
            raise ConnectionError(self._socket.close_reason or "the connection was lost")
        reply: replies.Reply | Unreadable = answer.result()
        if isinstance(reply, replies.Error):
            raise ServerError(reply)
        return reply

    async def request(self, request: Request[R]) -> R:
        return expected(request, await self.ask(frame_of(request)))

    async def _read(self) -> None:
        watching = asyncio.create_task(self._watch())
        try:
            with suppress(ConnectionClosed, ConnectionError):
                async for frame in self._socket:
                    self._heard_at = monotonic()
                    message = decode(frame)
                    if isinstance(message, replies.Tournament):
                        if (whole := patched(self._tournament, message)) is None:
                            await self.send({"type": "tournament_watch", "tournament": message.tournament})
                            continue
                        self._keep(message := whole)
                    self.hear(message)
                    if (answer := self._asked.get(message.ref or "")) and not answer.done():
                        answer.set_result(message)
                    if self._abandoned:
                        return
        finally:
            watching.cancel()

    def _keep(self, event: replies.Tournament) -> None:
        """With lists of its own, since the library's user may sort theirs."""
        self._tournament = event.model_copy(update={name: list(getattr(event, name)) for name in LISTS})

    async def _watch(self) -> None:
        """A dead transport can look open for minutes. When an answer is overdue, a ping tells."""
        waiting_since = None
        with suppress(TimeoutError, ConnectionClosed):
            while True:
                await asyncio.sleep(0.2)
                waiting_since = (waiting_since or monotonic()) if self._asked or self._awaits_ack() else None
                if waiting_since and monotonic() - max(waiting_since, self._heard_at) > OVERDUE_SECONDS:
                    async with asyncio.timeout(PONG_SECONDS + 4 * self._socket.latency):
                        await (await self._socket.ping())
                    waiting_since = None
        self.drop()

    def drop(self) -> None:
        self._socket.transport.abort()

    def abandon(self) -> None:
        """For `hear` to call: nothing after the present frame is read, and the transport counts as lost."""
        self._abandoned = True

    async def until_answered(self) -> None:
        while self._asked:
            await asyncio.sleep(0.01)

    async def until_lost(self) -> None:
        await asyncio.wait([self._reading])

    async def close(self) -> None:
        with suppress(TimeoutError):
            # Not wait_for, which in Python 3.11 loses a cancellation that comes as the socket closes.
            async with asyncio.timeout(1):
                await self._socket.close()
        self.drop()
        await self.until_lost()
