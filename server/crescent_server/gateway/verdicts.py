"""The reply to a move. Most frames are acknowledgements, so those are written without a model."""

from pydantic_core import to_json

from crescent_server.hosting.audience import encode
from crescent_server.race.moves import Accepted
from crescent_shared.codes import Code, Illegal
from crescent_shared.language import Refusal
from crescent_shared.protocol.replies import Refused
from crescent_shared.protocol.requests import Move


def with_ref(frame: bytes, ref: str | None) -> bytes:
    return frame if ref is None else b'%s,"ref":%s}' % (frame[:-1], to_json(ref))


def verdict_frame(move: Move, verdict: Accepted | Refusal, race: str | None, language: str) -> bytes:
    if isinstance(verdict, Refusal):
        illegal = isinstance(verdict.code, Illegal)
        refused = Refused(
            race=move.race or race,
            seq=move.seq,
            code=Code.ILLEGAL_MOVE if illegal else verdict.code,
            reason=verdict.code if illegal else None,
            message=verdict.text.render(language),
        )
        return with_ref(encode(refused), move.ref)
    ack = f'{{"type":"ack","race":"{verdict.race}","seq":{move.seq},"home":{verdict.home},"state":"{verdict.state}"'
    ack += "}" if verdict.position is None else f',"position":{to_json(verdict.position.to_json()).decode()}}}'
    return with_ref(ack.encode(), move.ref)
