"""Refereeing the moves that one connection has sent."""

from collections.abc import Sequence
from typing import NamedTuple

from crescent_server.decision import Decision
from crescent_server.race.events import Moved
from crescent_server.race.state import Race, Room, Run
from crescent_shared.codes import Code
from crescent_shared.game.position import Position
from crescent_shared.language import Refusal
from crescent_shared.protocol.requests import Move
from crescent_shared.protocol.vocabulary import RunState


class Accepted(NamedTuple):
    race: str
    home: int
    state: RunState
    position: Position | None  # under `face_down`


def seq_conflict() -> Refusal:
    return Refusal(Code.SEQ_CONFLICT, "Another move already has that number. Join the room again.")


def play(room: Room, now: int, player: str, connection: str, moves: Sequence[Move], max_moves: int) -> Decision:
    """The value lists an Accepted or a Refusal for each move."""
    try:
        room.seat_of(player, connection)
    except Refusal as refusal:
        return Decision(value=[refusal] * len(moves))
    race = room.race
    if race is None or (run := race.runs.get(player)) is None:
        reason = _why_closed(room, now, None) or Refusal(Code.NOT_SEATED, "You are seated at the rematch.")
        return Decision(value=[reason] * len(moves))

    game, blind, closed = run.game, run.game.rules.face_down, _why_closed(room, now, run)
    fresh: list[str] = []
    verdicts: list[Accepted | Refusal] = []
    for request in moves:
        index, stored = request.seq - 1, len(run.moves)
        try:
            if request.race not in (None, race.id):
                raise closed if closed and request.race == room.table.deal.race else _race_over()
            if index < stored:
                verdicts.append(_repeat(race, run, index, request.move))
                continue
            if index < stored + len(fresh):
                if fresh[index - stored] != request.move:
                    raise seq_conflict()
            elif closed:
                raise _race_over() if request.race == race.id and race.closed else closed
            elif game.state != "playing":
                raise _run_over()
            elif index > stored + len(fresh):
                raise Refusal(Code.OUT_OF_ORDER, "The next move is number {seq}.", seq=stored + len(fresh) + 1)
            elif index >= max_moves:
                raise Refusal(Code.LIMIT, "A run has at most {count} moves. Stop to keep your score.", count=max_moves)
            else:
                game = game.play(request.move)
                fresh.append(request.move)
            verdicts.append(Accepted(race.id, game.home, game.state, game.position if blind else None))
        except Refusal as refusal:
            verdicts.append(refusal)
            if refusal.code == Code.SEQ_CONFLICT:
                verdicts += [refusal] * (len(moves) - len(verdicts))
                break
    if not fresh:
        return Decision(value=verdicts)
    assert race.began_at is not None
    # The first win shortens the race, which everyone else's moves must hear of.
    lane = "" if game.state == "won" and not race.has_winner else player
    events = [Moved(player=player, moves=fresh)]
    return Decision(events, lane, race.began_at + race.length_ms, game.state == "playing", value=verdicts)


def _repeat(race: Race, run: Run, index: int, move: str) -> Accepted:
    if run.moves[index] != move:
        raise seq_conflict()
    state = run.state if index == len(run.moves) - 1 else "playing"
    return Accepted(race.id, run.homes[index], state, run.game.position if run.game.rules.face_down else None)


def _race_over() -> Refusal:
    return Refusal(Code.RACE_OVER, "That race is over.")


def _run_over() -> Refusal:
    return Refusal(Code.RUN_OVER, "Your run is over.")


def _why_closed(room: Room, now: int, run: Run | None) -> Refusal | None:
    race = room.race
    if race is None or room.phase in ("lobby", "countdown"):
        return Refusal(Code.WRONG_PHASE, "The race has not started.")
    if race.closed or room.elapsed(now) >= race.length_ms:
        return _race_over()
    if run and run.state != "playing":
        return _run_over()
    if room.paused_at is not None:
        return Refusal(Code.WRONG_PHASE, "The organiser has paused the race.")
    return None
