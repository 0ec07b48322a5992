"""The connection: requests, moves, and coming back after a loss."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from random import uniform
from time import monotonic
from typing import Any, Self, TypeVar

from crescent_cli.connection.address import Server
from crescent_cli.connection.client_state import ClientState
from crescent_cli.connection.transport import ServerError, Transport
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import PROTOCOL, replies

T = TypeVar("T")
# Sent twice, these would happen twice, so after a lost reply the caller decides.
_NOT_REPEATABLE = {
    "create",
    "chat",
    "add_bot",
    "tournament_create",
    "tournament_roster",
    "tournament_extend",
    "tournament_rerun",
}
_TAKES_A_SEAT = {"create", "join", "daily", "accept"}
_FATAL = {Code.BAD_TOKEN, Code.BANNED, Code.BAD_PROTOCOL}


class Connection(ClientState):
    """Use it with `async with`. It reconnects, returns to its room, and resends what was not acknowledged."""

    def __init__(
        self,
        server: str,
        *,
        name: str | None = None,
        token: str | None = None,
        code: str | None = None,
        nonce: str | None = None,
        bot: bool = False,
        language: str = "en",
    ) -> None:
        """Give the `token` of an earlier connection, a one-time `code`, or a new `name`."""
        super().__init__()
        self.server = Server.parse(server)
        self.token = token
        self.online = False
        self.seated = False
        self.failure: Refusal | None = None
        self.listeners: list[Callable[[replies.Reply | None], None]] = []
        self._hello = {
            "type": "hello",
            "protocol": PROTOCOL,
            "bot": bot,
            "language": language,
            "window": secrets.token_hex(8),
        }
        self._newcomer = {"name": name, "code": code, "nonce": nonce or secrets.token_hex(16)}
        self._attempts = count()
        self._opening_seconds = 0.0
        self._entered = False
        self._transport: Transport | None = None
        self._changed = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        """Raises ConnectionError if the server cannot be reached, and ServerError if it says no."""
        await self._connect(10)
        self._tasks = [
            asyncio.create_task(job()) for job in (self._stay_connected, self._send_moves, self._follow_rounds)
        ]
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.online = False
        if self._transport:
            await self._transport.close()

    async def request(self, type: str, /, **fields: Any) -> Any:
        """Send any message of the protocol and return its reply. Waits through a lost connection."""
        if type in ("stop", "leave"):
            await self.flush()
        if type in ("stop", "rematch") and self.room:
            fields.setdefault("race", self.room.race)
        self._entered |= type == "tournament_join"  # even if refused: the organiser may admit an applicant
        while True:
            transport = await self.until(lambda: self._transport if self.online else None)
            try:
                reply = await transport.ask({"type": type, **fields})
            except (ConnectionError, ServerError) as error:
                if isinstance(error, ServerError) and error.code != Code.UNAVAILABLE:
                    raise
                if type in _NOT_REPEATABLE:
                    raise Refusal(
                        Code.UNAVAILABLE, "The server did not answer, so this may or may not have been done."
                    ) from error
                await asyncio.sleep(0.3)
                continue
            if type in _TAKES_A_SEAT or type == "watch":
                self.seated = type != "watch"
            self._notify(None)
            return reply

    def play(self, move: str) -> None:
        """Make a move now; it is sent in the background. Raises Refusal if the rules forbid it."""
        if self.run is None or not self.playing:
            raise Refusal(Code.WRONG_PHASE, "You have no run to play just now.")
        self.run.play(move)
        self._notify(None)

    async def flush(self) -> None:
        """Wait until every move is acknowledged or refused."""
        await self.until(lambda: not self._awaits_ack())

    async def until(self, condition: Callable[[], T | None]) -> T:
        """Wait until `condition()` is true, and return it."""
        while not (value := condition()):
            if self.failure:
                raise self.failure
            await self._changed.wait()
        return value

    def _notify(self, message: replies.Reply | None) -> None:
        self._changed.set()
        self._changed.clear()
        for listener in tuple(self.listeners):
            listener(message)

    def _awaits_ack(self) -> bool:
        return bool(self.run and self.run.pending)

    def _on_message(self, message: replies.Reply) -> None:
        self.hear(message)
        run = self.run
        if isinstance(message, replies.Refused):
            if not (run and message.race == run.race and message.seq == run.seq + 1 and run.pending):
                return  # it was behind one that is already rolled back
            if message.code in (Code.SEQ_CONFLICT, Code.OUT_OF_ORDER, Code.UNAVAILABLE) and self._transport:
                self._transport.reading.cancel()  # a fresh transport brings a fresh board
            else:
                run.roll_back()
        elif run and (self.unseated or self.result):
            run.roll_back()
        self._notify(message)

    async def _connect(self, seconds: float) -> None:
        self._hello["attempt"] = next(self._attempts)
        began = monotonic()
        transport = await Transport.open(self.server, seconds, self._on_message, self._awaits_ack)
        self._opening_seconds = monotonic() - began
        try:
            welcome = await transport.ask(self._hello | ({"token": self.token} if self.token else self._newcomer))
            assert isinstance(welcome, replies.Welcome)
            self.token = welcome.token
            await self._return(transport)
        except BaseException:
            await transport.close()
            raise
        self._transport, self.online = transport, True
        self._notify(None)

    async def _return(self, transport: Transport) -> None:
        if self.run:
            self.run.sent = len(self.run.pending)  # nothing goes out before the new board is in
        if self.room and not self.unseated:
            try:
                await transport.ask(
                    {"type": "join" if self.seated else "watch", "room": self.room.room, "resume": True}
                )
            except ServerError as error:
                if error.code in (Code.UNAVAILABLE, Code.LIMIT):
                    raise
                reason = {"not_seated": "kicked", "replaced": "replaced"}.get(error.code, "closed")
                self._on_message(replies.Unseated.model_validate({"room": self.room.room, "reason": reason}))
        if self.tournament:
            await transport.ask({"type": "tournament_watch", "tournament": self.tournament.tournament})

    async def _stay_connected(self) -> None:
        while self._transport:
            await asyncio.wait([self._transport.reading])
            self.online, attempt = False, 0
            self._notify(None)
            await self._transport.close()
            while not self.online:
                await asyncio.sleep(min(2, 0.1 * 1.5**attempt) * uniform(0.5, 1))
                attempt = min(attempt + 1, 20)
                try:
                    # A frozen node accepts and never answers, so the first tries are given up quickly.
                    await self._connect(min(10, (0.2 + 2 * self._opening_seconds) * 1.4**attempt))
                except (ConnectionError, ServerError) as error:
                    if isinstance(error, ServerError) and error.code in _FATAL:
                        self.failure = error
                        self._notify(None)
                        return

    async def _send_moves(self) -> None:
        def unsent() -> Transport | None:
            return self._transport if self.online and self.run and self.run.sent < len(self.run.pending) else None

        while True:
            transport = await self.until(unsent)
            assert self.run is not None
            run, index = self.run, self.run.sent
            run.sent += 1
            with suppress(ConnectionError):
                await transport.send(
                    {"type": "move", "race": run.race, "seq": run.seq + index + 1, "move": run.pending[index]}
                )

    async def _follow_rounds(self) -> None:
        """After `tournament_join`: enter each of the player's rooms as it opens, and check in."""
        done: str | None = None

        def new_room() -> str | None:
            event = self.tournament
            is_open = event and any(match.room == event.room and not match.finished for match in event.matches)
            carried = self._entered and self.unseated != "replaced"
            return event.room if event and carried and is_open and event.room != done else None

        while True:
            done = await self.until(new_room)
            with suppress(ServerError):
                await self.request("join", room=done)
                await self.request("ready", ready=True)
