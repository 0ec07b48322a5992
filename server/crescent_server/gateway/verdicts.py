"""The reply to a move. Most frames are acknowledgements, so those are written without a model."""

from collections.abc import Callable

from crescent_server.engine.encoding import encode, with_field
from crescent_server.race.moves import Verdict
from crescent_shared.codes import Code, Illegal
from crescent_shared.language import Refusal
from crescent_shared.protocol.replies import Refused
from crescent_shared.protocol.requests import Move

_ILLEGAL = set(Illegal)


def with_ref(frame: bytes, ref: str | None) -> bytes:
    return frame if ref is None else with_field(frame, "ref", ref)


def verdict_frame(move: Move, verdict: Verdict, race: Callable[[], str | None], language: str) -> bytes:
    """`race` gives the one that the sender looks at, for a refusal of a move that names none."""
    if isinstance(verdict, Refusal):
        illegal = verdict.code in _ILLEGAL
        refused = Refused(
            race=move.race or race(),
            seq=move.seq,
            code=Code.ILLEGAL_MOVE if illegal else verdict.code,
            reason=verdict.code if illegal else None,
            message=verdict.text.render(language),
        )
        return with_ref(encode(refused), move.ref)
    ack = f'{{"type":"ack","race":"{verdict.race}","seq":{move.seq},"home":{verdict.home},"state":"{verdict.state}"}}'
    frame = ack.encode()
    if verdict.position is not None:
        frame = with_field(frame, "position", verdict.position.to_json())
    return with_ref(frame, move.ref)
