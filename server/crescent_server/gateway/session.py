"""One connection: who it is, what it looks at, and its requests in the order sent."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from pydantic_core import to_json
from websockets.frames import CloseCode

from crescent_server import metrics
from crescent_server.decision import Decision
from crescent_server.gateway.frames import BadFrame, binary_frame, parse
from crescent_server.gateway.limits import Allowance, Bucket
from crescent_server.gateway.socket import Socket
from crescent_server.gateway.verdicts import verdict_frame, with_ref
from crescent_server.hosting.audience import Viewer, encode
from crescent_server.hosting.cache import Command, unavailable
from crescent_server.hosting.node import Node
from crescent_server.hosting.room import HostedRoom
from crescent_server.hosting.tournament import Follower, HostedTournament
from crescent_server.ledger.players import Account, NameTaken
from crescent_server.race import moves, seating
from crescent_server.race.state import Room, not_seated
from crescent_server.store.interface import StoreUnavailable
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies
from crescent_shared.protocol.requests import Hello, Move, Ping, Request

log = logging.getLogger(__name__)
# A handler returns its reply, or sends it and returns None when something must follow it at once.
Handler = Callable[["Session", Any], Awaitable[replies.Reply | None]]
WRONG_GUESSES = (Code.NO_SUCH_ROOM, Code.NO_SUCH_TOURNAMENT, Code.NO_SUCH_CHALLENGE, Code.BAD_TOKEN)
MOST_QUEUED = 2000
BYTES_A_LOOKUP = 100_000  # a long reply counts as several, so its reader waits longer for the next


class Session:
    def __init__(self, node: Node, socket: Socket, number: int, allowance: Allowance, network_url: str | None) -> None:
        from crescent_server.gateway.routes import HANDLERS  # the handlers import this module

        self.node, self.connection, self.allowance = node, f"{node.id}.{number}", allowance
        self.network_url = network_url
        self.language = "en"
        self.token = ""
        self.signed_in: Account | None = None
        self.looking_at: tuple[HostedRoom, Viewer] | None = None
        self.following: tuple[HostedTournament, Follower] | None = None
        self.claimed: set[str] = set()  # rooms where this connection may hold a seat
        self.conflicted = False
        config = node.config
        self.lookups = Bucket(config.lookup_rate, 10 * config.lookup_rate)
        self.chat = Bucket(config.chat_rate / 60, config.chat_rate)
        self._socket, self._handlers = socket, HANDLERS
        self._inbox: deque[Request[Any] | BadFrame] = deque()
        self._busy: object = None
        self._closed = False
        self._hello_timer = asyncio.get_running_loop().call_later(config.hello_timeout, self._check_hello)
        node.peers.add(self)

    @property
    def account(self) -> Account:
        if self.signed_in is None:
            raise Refusal(Code.HELLO_FIRST, "Say hello first.")
        return self.signed_in

    async def check_account(self) -> None:
        """Read again for each request, so that a ban, a new name or a replaced invitation takes hold."""
        players = self.node.players
        self.signed_in = players.admitted(await players.account(self.account.id), self.token)

    def on_closed(self) -> None:
        self._hello_timer.cancel()
        self.node.peers.discard(self)
        self._closed = True
        self._pump()

    def _check_hello(self) -> None:
        if self.signed_in is None:
            self._dismiss("hello_timeout", "Say hello sooner.")

    def _dismiss(self, limit: str, reason: str) -> None:
        metrics.DROPPED.labels(limit).inc()
        self._inbox.clear()
        self._socket.dismiss(CloseCode.POLICY_VIOLATION, reason)

    def send(self, frame: bytes) -> None:
        self._socket.push(frame)

    def ask_to_reconnect(self) -> None:
        self._socket.dismiss(CloseCode.SERVICE_RESTART, "The server's data was restored from a backup.")

    def reply(self, request: Request[Any] | BadFrame, message: replies.Reply | bytes) -> None:
        frame = with_ref(message if isinstance(message, bytes) else encode(message), request.ref)
        self.lookups.borrow(len(frame) / BYTES_A_LOOKUP)
        self.send(frame)

    def on_text(self, frame: bytes) -> None:
        self._queue(parse(frame))

    def on_binary(self) -> None:
        self._queue(binary_frame())

    def _queue(self, request: Request[Any] | BadFrame) -> None:
        if len(self._inbox) >= MOST_QUEUED:
            self._dismiss("message_rate", "Too many messages. Slow down and connect again.")
        elif type(request) is Ping:  # it shows that the line is alive, so it waits for nothing
            self.reply(request, replies.Pong())
        else:
            self._inbox.append(request)
            self._pump()

    def _pump(self) -> None:
        inbox = self._inbox
        while inbox and not self._busy:
            if type(inbox[0]) is Move and self.signed_in:
                self._play_moves(self.signed_in.id)
            else:
                self._busy = asyncio.create_task(self._handle(inbox.popleft()))
        if self._closed and not self._busy:
            self.look_away()
            self.unfollow()

    async def _handle(self, request: Request[Any] | BadFrame) -> None:
        try:
            if isinstance(request, BadFrame):
                raise request.refusal
            if type(request) is not Hello:
                await self.check_account()
            if message := await self._handlers[type(request)](self, request):
                self.reply(request, message)
        except Refusal as refusal:
            self._refuse(request, refusal)
        except Exception as error:
            if not isinstance(error, StoreUnavailable):
                log.exception("A %s request failed", type(request).__name__)
            self._refuse(request, unavailable())
        self._busy = None
        self._pump()

    def _refuse(self, request: Request[Any] | BadFrame, refusal: Refusal) -> None:
        if refusal.code in WRONG_GUESSES:
            self.allowance.guesses.take()
        metrics.REFUSALS.labels(refusal.code).inc()
        error = {"type": "error", "code": refusal.code, "message": refusal.text.render(self.language)}
        self.reply(
            request,
            to_json(error | ({"suggestion": refusal.suggestion} if isinstance(refusal, NameTaken) else {})),
        )

    def take_names(self, count: int) -> None:
        if not self.allowance.names.take(count):
            raise Refusal(Code.LIMIT, "Too many new names have come from your address. Try again later.")

    def require_guesses_left(self) -> None:
        if self.allowance.guesses.level() < 1:
            raise Refusal(Code.LIMIT, "Too many wrong codes have come from your address. Wait a moment.")

    def _play_moves(self, player: str) -> None:
        """Moves that queued up behind a commit share the next one."""
        batch = []
        while self._inbox and type(request := self._inbox[0]) is Move:
            batch.append(request)
            self._inbox.popleft()
        looking = self.looking_at
        if looking is None or not looking[1].seated or looking[1] not in looking[0].audience.viewers:
            self._answer_moves(batch, not_seated())
        elif self.conflicted:
            self._answer_moves(batch, moves.seq_conflict())
        else:
            self._busy = True
            decide = partial(self._decide_moves, looking[0], player, batch)
            looking[0].submit(Command(decide, player, partial(self._moves_stored, batch), patient=True))

    def _decide_moves(
        self, hosted: HostedRoom, player: str, batch: list[Move], room: Room | None, now: int
    ) -> Decision:
        return moves.play(hosted.current, now, player, self.connection, batch, self.node.config.moves_per_run)

    def _moves_stored(self, batch: list[Move], verdicts: list[moves.Accepted | Refusal] | Refusal) -> None:
        try:
            self._answer_moves(batch, verdicts)
        except Exception:
            self._socket.dismiss(CloseCode.INTERNAL_ERROR, "Connect again.")  # or it would wait for ever
            raise
        finally:
            self._busy = None
            self._pump()

    def _answer_moves(self, batch: list[Move], verdicts: list[moves.Accepted | Refusal] | Refusal) -> None:
        if isinstance(verdicts, Refusal):
            verdicts = [verdicts] * len(batch)
        self.conflicted |= isinstance(verdicts[-1], Refusal) and verdicts[-1].code == Code.SEQ_CONFLICT
        room = self.looking_at[0].state if self.looking_at else None
        race = room.table.deal.race if room else None
        self._socket.push(*[verdict_frame(*pair, race, self.language) for pair in zip(batch, verdicts, strict=True)])

    def look_away(self, keep: str | None = None) -> None:
        """Seats are kept; they only show as unattended."""
        if self.looking_at:
            self.looking_at[0].audience.viewers.pop(self.looking_at[1], None)
        self.looking_at, self.conflicted = None, False
        for code in self.claimed - {keep}:
            self.claimed.discard(code)

            def go_away(room: Room | None, _: int, player: str = self.account.id) -> Decision:
                return seating.go_away(room, player, self.connection) if room else Decision()

            self.node.room(code).submit(Command(go_away, self.account.id, lambda _: None, patient=True))

    def unfollow(self) -> None:
        if self.following:
            self.following[0].followers.pop(self.following[1], None)
        self.following = None
