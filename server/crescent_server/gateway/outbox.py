"""All that one connection is sent, in its language."""

from collections.abc import Callable, Collection, Sequence

from websockets.frames import CloseCode

from crescent_server.engine.encoding import Encoded, encode
from crescent_server.gateway.name_translation import with_names_in
from crescent_server.gateway.socket import Socket
from crescent_server.gateway.verdicts import verdict_frame, with_ref
from crescent_server.race.moves import Verdict
from crescent_server.runtime import metrics
from crescent_server.services.calling import Answer
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies
from crescent_shared.protocol.requests import Move


class Outbox:
    def __init__(self, socket: Socket) -> None:
        self.language = "en"
        self.applies_changes = False
        self.player: str | None = None
        self.blocked: Collection[str] = ()
        self._socket = socket

    async def is_alive(self) -> None:
        await self._socket.ping_now()

    def send(self, frame: bytes) -> None:
        self._socket.push(frame if self.language == "en" else with_names_in(self.language, frame))

    def ask_to_reconnect(self) -> None:
        self._socket.dismiss(CloseCode.SERVICE_RESTART, "The server's data was restored from a backup.")

    def reply(self, answer: Answer, ref: str | None) -> int:
        """Returns the size of the frame."""
        frame = with_ref(answer.frame if isinstance(answer, Encoded) else encode(answer), ref)
        self.send(frame)
        return len(frame)

    def refuse(self, refusal: Refusal, ref: str | None) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        error = replies.Error(
            code=refusal.code,
            message=refusal.text.render(self.language),
            suggestion=getattr(refusal, "suggestion", None),  # a free name, when one is taken
            tag=getattr(refusal, "tag", None),
        )
        self.send(with_ref(error.model_dump_json(exclude_none=True).encode(), ref))

    def answer_moves(self, moves: Sequence[Move], verdicts: Sequence[Verdict], race: Callable[[], str | None]) -> None:
        """In one write."""
        if len(moves) == 1:  # nearly always, and the general form costs a thirtieth of the move
            self._socket.push(verdict_frame(moves[0], verdicts[0], race, self.language))
            return
        pairs = zip(moves, verdicts, strict=True)
        self._socket.push(*[verdict_frame(move, verdict, race, self.language) for move, verdict in pairs])
