"""The connection: requests, moves, and coming back after a loss."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from random import uniform
from time import monotonic
from typing import Any, Self, TypeVar

from crescent_cli.connection.address import Server
from crescent_cli.connection.client_state import ClientState
from crescent_cli.connection.frames import Frame, R, Unreadable, expected, frame_of, unreadable_refusal
from crescent_cli.connection.greeting import Greeting
from crescent_cli.connection.relocation import Relocation, relocation_wanted
from crescent_cli.connection.rounds import RoundFollower, next_room_to_watch
from crescent_cli.connection.run import UnreadableBoard
from crescent_cli.connection.transport import Hear, ServerError, Transport
from crescent_shared.codes import Code, LocalCode
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

T = TypeVar("T")
CONNECT_SECONDS = 10
HINTED_SECONDS = 1.5  # the node that a hint leads to may be frozen
RETRY_SECONDS = 0.3
# Connecting again would only meet these again.
_FATAL = {Code.BAD_TOKEN, Code.DELETED, Code.BANNED, Code.BAD_PROTOCOL, LocalCode.UNREADABLE}
_PASSING = {Code.UNAVAILABLE, Code.LIMIT}
# A move that is refused for these may still count. A new socket gets the board, or hears who has the seat.
_SETTLED_BY_RETURNING = {Code.SEQ_CONFLICT, Code.OUT_OF_ORDER, Code.UNAVAILABLE, Code.NOT_SEATED}
_UNSEATED_BY: dict[str, str] = {Code.NOT_SEATED: "kicked", Code.REPLACED: "replaced", Code.BANNED: "banned"}


class Connection(ClientState):
    """Use it with `async with`. It reconnects, returns to its room, and resends what was not acknowledged."""

    def __init__(
        self,
        server: str,
        *,
        name: str | None = None,
        token: str | None = None,
        player: str | None = None,
        code: str | None = None,
        key: str | None = None,
        invitation: str | None = None,
        nonce: str | None = None,
        bot: bool = False,
        language: str = "en",
        visit: bool = False,
        start_attempts: bool = True,
        room: str | None = None,
    ) -> None:
        """Give the `token` of an earlier connection, a one-time `code`, a recovery `key`, or a new `name`.

        With the id of the token's `player`, a deleted account is refused as such.
        A new name on a private server needs an `invitation`. Or give only `visit`, to read.
        `room` is the code of a room that will be joined, so that a proxy can choose its node.
        """
        super().__init__()
        self.server = Server.parse(server)
        self.token, self._tokens_player = token, player
        self.online = False
        self.seated = False
        self.listeners: list[Callable[[replies.Reply | None], None]] = []
        nonce = nonce or secrets.token_hex(16)
        self._greeting = Greeting(
            name=name, code=code, key=key, invitation=invitation, nonce=nonce, bot=bot, language=language
        )
        self._visits = visit
        self._opening_seconds = 0.0
        self.follows_rounds = False
        self.watches_rounds = False  # if set, a watcher of a tournament's room is taken on to the next
        self._follows_overview = False
        self._rounds = RoundFollower(self, starts_attempts=start_attempts)
        self._quick: Frame = {}  # the last such request
        self._transport: Transport | None = None
        self._first_hint = room
        self._changing_sockets = False  # requests wait meanwhile
        self._tried: Relocation | None = None
        self._changed = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        """Raises ConnectionError if the server cannot be reached, and a Refusal if it says no or cannot be read."""
        if self._first_hint:
            with suppress(ConnectionError):
                await self._connect(HINTED_SECONDS, self._first_hint)
        if not self.online:
            try:
                await self._connect(CONNECT_SECONDS, None)
            except ConnectionError as error:
                if plain := self.server.without_tls:
                    raise ConnectionError(f"{error} (TLS was tried; for plain http, give {plain.url})") from error
                raise
        jobs = self._stay_connected, self._send_moves, self._rounds.run, self._watch_rounds, self._relocate
        self._tasks = [asyncio.create_task(job()) for job in jobs]
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.online = False
        if self._transport:
            await self._transport.close()

    async def send(self, request: requests.Request[R]) -> R:
        """Send a request and return its reply. Waits through a lost connection."""
        return expected(request, await self._exchange(frame_of(request)))

    async def request(self, type: str, /, **fields: Any) -> Any:
        """Like `send`, but nothing is checked here, so it can use whatever a later server offers."""
        reply = await self._exchange({"type": type, **fields})
        if not isinstance(reply, Unreadable):
            return reply
        if type in requests.REQUESTS or reply.content is None:
            raise unreadable_refusal()
        return reply.content

    async def _exchange(self, frame: Frame) -> replies.Reply | Unreadable:
        model = requests.REQUESTS.get(frame["type"])
        if model in (requests.Stop, requests.Rematch) and self.room:
            frame.setdefault("race", self.room.race)  # so that it cannot land on the next deal, however long it waits
        if model in (requests.Stop, requests.Leave, requests.Hint):
            await self.flush()
        if model is requests.Quick:
            self._quick = frame
        if model is requests.Overview and frame.get("follow") is not None:
            self._follows_overview = frame["follow"]
        if model in (requests.TournamentJoin, requests.TournamentClaim):
            self.follows_rounds = True  # even if refused: the organiser may admit an applicant
        reply = await self._ask_until_answered(frame, repeatable=model is not None and model.repeatable)
        if model and model.takes_seat:
            self.seated = True
        elif model is requests.Watch:
            self.seated = False
        self._notify(None)
        return reply

    async def _ask_until_answered(self, frame: Frame, *, repeatable: bool) -> replies.Reply | Unreadable:
        while True:
            transport = await self.until(
                lambda: self._transport if self.online and not self._changing_sockets else None
            )
            try:
                return await transport.ask(frame)
            except (ConnectionError, ServerError) as error:
                if isinstance(error, ServerError) and error.code != Code.UNAVAILABLE:
                    raise
                if not repeatable:
                    raise Refusal(
                        Code.UNAVAILABLE, "The server did not answer, so this may or may not have been done."
                    ) from error
            await asyncio.sleep(RETRY_SECONDS)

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

    def _fail(self, refusal: Refusal) -> None:
        self.failure = refusal
        self._notify(None)

    def _on_message(self, message: replies.Reply | Unreadable) -> None:
        if isinstance(message, Unreadable):
            self._on_unreadable(message.type)
            return
        if isinstance(message, replies.Chat) and self.has_heard(message):
            return  # each new socket is sent the room's chat
        try:
            self.hear(message)
        except UnreadableBoard:
            self._on_unreadable("ack" if isinstance(message, replies.Ack) else "board")
            return
        if isinstance(message, replies.Refused):
            self._on_refused(message)
            return
        if isinstance(message, replies.ShutOut):
            self._abandon_transport()  # the next hello is told why
        if self.queued and isinstance(message, replies.Room) and message.kind == "quick" and self.is_in_open_race:
            self.queued, self.seated = None, True
        self._notify(message)

    def _on_refused(self, refused: replies.Refused) -> None:
        if self.run is None or not self.run.is_next(refused.race, refused.seq):
            return  # it was behind one that is already rolled back
        if refused.code in _SETTLED_BY_RETURNING:
            self._abandon_transport()
        else:
            if refused.code in (Code.RACE_OVER, Code.RUN_OVER):
                self.note_missed(self.run.race, self.run.seq, len(self.run.pending), None)
            self.run.roll_back()
        self._notify(refused)

    def _on_unreadable(self, type: str) -> None:
        """Most such frames can be skipped. These are sent once, and somebody would wait for ever."""
        if type in ("board", "result"):
            self._fail(unreadable_refusal())
        elif type in ("ack", "refused") and self.run:
            if type == "refused":
                self.run.roll_back()  # or the same moves would be sent, and refused, again and again
            self._abandon_transport()
            self._notify(None)

    def _abandon_transport(self) -> None:
        """A new one brings a fresh board, which shows which moves were stored."""
        if self._transport:
            self._transport.abandon()

    # The connection's own requests are made with `model_construct`, which checks nothing: ids and codes are opaque,
    # and go back as they came.

    async def _open(self, seconds: float, hint: str | None, hear: Hear) -> Transport:
        return await Transport.open(replace(self.server, hint=hint), seconds, hear, self._awaits_ack)

    async def _greet(self, transport: Transport) -> None:
        if self._visits:
            await transport.request(self._greeting.visit())
        else:
            welcome = await transport.request(self._greeting.hello(self.token, self._tokens_player))
            self.token, self._tokens_player = welcome.token, welcome.player.id

    async def _connect(self, seconds: float, hint: str | None) -> None:
        began = monotonic()
        transport = await self._open(seconds, hint, self._on_message)
        self._opening_seconds = monotonic() - began
        try:
            await self._greet(transport)
            await self._resume(transport)
        except BaseException:
            await transport.close()
            raise
        self._transport, self.online = transport, True
        self._notify(None)

    async def _resume(self, transport: Transport) -> None:
        """Look again at the room and the tournament of the transport that was lost."""
        if self.run:
            self.run.sent = len(self.run.pending)  # nothing goes out before the new board is in
        if self.room and not self.unseated:
            code = self.room.room
            try:
                await self._return_to_room(transport, code)
            except ServerError as error:
                if error.code in _PASSING:
                    raise
                self._on_message(replies.Unseated(room=code, reason=_UNSEATED_BY.get(error.code, "closed")))
        if peek := self.peek:
            self.peek = None  # it ended with its connection
            with suppress(ServerError):
                await transport.request(
                    requests.Peek.model_construct(player=None if peek.follows_lead else peek.player)
                )
        await self._return_to_tournament(transport)
        await self._return_to_overview(transport)
        if self.queued:  # a place in the queue ends with its connection
            left_ms = self.queue_remaining_ms
            await transport.ask(self._quick | {"wait": None if left_ms is None else left_ms / 1000})

    async def _return_to_room(self, transport: Transport, code: str) -> None:
        if self.seated:
            await transport.request(requests.Join.model_construct(room=code, resume=True))
        else:
            await transport.request(requests.Watch.model_construct(room=code))

    async def _return_to_tournament(self, transport: Transport) -> None:
        if self.tournament:
            try:
                await transport.request(requests.TournamentWatch.model_construct(tournament=self.tournament.tournament))
            except ServerError as error:
                if error.code in _PASSING:
                    raise
                self.tournament = None  # a restore has taken it away, which must not keep the player from their race

    async def _return_to_overview(self, transport: Transport) -> None:
        if self._follows_overview:
            await transport.request(requests.Overview(follow=True))

    async def _watch_rounds(self) -> None:
        while True:
            code = await self.until(lambda: next_room_to_watch(self) if self.watches_rounds else None)
            try:
                await self.send(requests.Watch.model_construct(room=code))
            except Refusal:
                await asyncio.sleep(1)  # a room is opened a moment after its tournament names it

    def _relocation_wanted(self) -> Relocation | None:
        return relocation_wanted(self, self._transport) if self.online and self._transport else None

    def _untried_relocation(self) -> Relocation | None:
        """Each is tried once, since staying does no harm."""
        wanted = self._relocation_wanted()
        return None if wanted == self._tried else wanted

    async def _relocate(self) -> None:
        while True:
            self._tried = await self.until(self._untried_relocation)
            with suppress(ConnectionError, Refusal):
                await self._change_sockets(self._tried)

    async def _change_sockets(self, wanted: Relocation) -> None:
        old, new = wanted.old, await self._open(CONNECT_SECONDS, wanted.room, lambda _: None)
        try:
            await self._greet(new)
            self._changing_sockets = True
            await old.until_answered()
            if self._relocation_wanted() == wanted:
                await self._hand_over(old, new, wanted.room)
        finally:
            self._changing_sockets = False
            self.online &= self._transport is not None and self._transport.is_open
            self._notify(None)
            await (old if self._transport is new else new).close()

    async def _hand_over(self, old: Transport, new: Transport, code: str) -> None:
        """Neither is heard until it is known which has the seat. Its loser is told `replaced`."""
        from_old: list[replies.Reply | Unreadable] = []
        from_new: list[replies.Reply | Unreadable] = []
        old.hear, new.hear = from_old.append, from_new.append
        try:
            await self._return_to_room(new, code)
        except (ConnectionError, Refusal) as error:
            if self.seated and not (isinstance(error, ServerError) and error.code != Code.UNAVAILABLE):
                old.drop()  # the seat may have gone over, and only a later socket can take it back
            else:
                self._listen_to(old, from_old)
            raise
        notices = [one for one in from_old if isinstance(one, replies.Notice)]
        self._listen_to(new, [*notices, *(one for one in from_new if not isinstance(one, replies.Notice))])
        try:
            await self._return_to_tournament(new)
            await self._return_to_overview(new)
        except Refusal:
            new.drop()

    def _listen_to(self, transport: Transport, unheard: list[replies.Reply | Unreadable]) -> None:
        self._transport, transport.hear = transport, self._on_message
        for message in unheard:
            self._on_message(message)

    async def _stay_connected(self) -> None:
        while (transport := self._transport) and not self.failure:
            await transport.until_lost()
            await self.until(lambda: not self._changing_sockets)
            if transport is self._transport:
                self.online = False
                self._notify(None)
                await transport.close()
                await self._reconnect()

    async def _reconnect(self) -> None:
        attempt, hint = 0, self.room.room if self.room else None
        while not self.online and not self.failure:
            await asyncio.sleep(min(2, 0.1 * 1.5**attempt) * uniform(0.5, 1))
            attempt = min(attempt + 1, 20)
            try:
                # A frozen node accepts and never answers, so the first tries are given up quickly.
                await self._connect(min(CONNECT_SECONDS, (0.2 + 2 * self._opening_seconds) * 1.4**attempt), hint)
            except (ConnectionError, Refusal) as error:
                hint = None  # it would lead to the same node again
                if isinstance(error, Refusal) and error.code in _FATAL:
                    self._fail(error)

    async def _send_moves(self) -> None:
        def has_unsent_moves() -> bool:
            return self.online and self.run is not None and self.run.sent < len(self.run.pending)

        while True:
            await self.until(has_unsent_moves)
            assert self.run is not None and self._transport is not None
            seq, move = self.run.take_unsent()
            request = requests.Move.model_construct(race=self.run.race, seq=seq, move=move)
            with suppress(ConnectionError):
                await self._transport.send(frame_of(request))
