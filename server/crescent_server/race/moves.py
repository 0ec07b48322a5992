"""Refereeing the moves that one connection has sent."""

from collections.abc import Sequence
from typing import NamedTuple

from crescent_server.commands import Decision, Lane, command
from crescent_server.race.events import Event, GraceBegan, Moved
from crescent_server.race.record import Sender
from crescent_server.race.state import Race, Room, Run, game_after, not_seated
from crescent_server.times import Moment
from crescent_shared.codes import Code
from crescent_shared.game.position import Position
from crescent_shared.game.referee import Game
from crescent_shared.language import Refusal
from crescent_shared.protocol.requests import Move
from crescent_shared.protocol.vocabulary import RunState


class Accepted(NamedTuple):
    race: str
    home: int
    state: RunState
    position: Position | None  # under `face_down`


Verdict = Accepted | Refusal


def seq_conflict() -> Refusal:
    return Refusal(Code.SEQ_CONFLICT, "Another move already has that number. Join the room again.")


@command(reads=Lane.OWN, writes=Lane.OWN)
def play(room: Room, now: Moment, sender: Sender, moves: Sequence[Move], max_moves: int) -> Decision:
    """The value lists a Verdict for each move."""
    if room.seat_held_by(sender) is None:
        return Decision(value=[not_seated()] * len(moves))
    race = room.race
    if race is None or (run := race.runs.get(sender.player)) is None:
        reason = _why_closed(room, now, None) or Refusal(Code.NOT_SEATED, "You are seated at the rematch.")
        return Decision(value=[reason] * len(moves))

    game, blind, closed = run.game, run.game.rules.face_down, _why_closed(room, now, run)
    fresh: list[str] = []
    verdicts: list[Verdict] = []
    for request in moves:
        index, stored = request.seq - 1, len(run.moves)
        try:
            if request.race not in (None, race.id):
                raise closed if closed and request.race == room.record.deal.race else _race_over()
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
                game = game_after(game, request.move)
                fresh.append(request.move)
            verdicts.append(Accepted(race.id, game.home, game.state, game.position if blind else None))
        except Refusal as refusal:
            verdicts.append(refusal.with_traceback(None))  # which would make a cycle
            if refusal.code == Code.SEQ_CONFLICT:
                verdicts += [refusal] * (len(moves) - len(verdicts))
                break
    if not fresh:
        return Decision(value=verdicts)
    return moved(race, run, fresh, game, verdicts)


def moved(race: Race, run: Run, moves: list[str], after: Game, value: object = None) -> Decision:
    """For moves that the referee has passed. The first win shortens the race, which all other moves must hear of."""
    assert race.began_at is not None
    events: list[Event] = [Moved(player=run.id, moves=moves)]
    is_first_win = after.state == "won" and not race.has_winner
    if is_first_win:
        events.append(GraceBegan(ms=race.settings.grace * 1000))
    return Decision(
        events,
        value,
        before=race.began_at + race.length_ms,
        concerns_everyone=is_first_win,
        skip_recheck=after.state == "playing",
    )


def _repeat(race: Race, run: Run, index: int, move: str) -> Accepted:
    if run.moves[index] != move:
        raise seq_conflict()
    state = run.state if index == len(run.moves) - 1 else "playing"
    return Accepted(race.id, run.homes[index], state, run.game.position if run.game.rules.face_down else None)


def _race_over() -> Refusal:
    return Refusal(Code.RACE_OVER, "That race is over.")


def _run_over() -> Refusal:
    return Refusal(Code.RUN_OVER, "Your run is over.")


def _why_closed(room: Room, now: Moment, run: Run | None) -> Refusal | None:
    race = room.race
    if race is None or room.phase in ("lobby", "countdown"):
        return Refusal(Code.WRONG_PHASE, "The race has not started.")
    if race.closed or room.elapsed(now.service) >= race.length_ms or room.is_past_calendar_deadline(now):
        return _race_over()
    if run and run.state != "playing":
        return _run_over()
    if room.paused_at is not None:
        return Refusal(Code.WRONG_PHASE, "The organiser has paused the race.")
    return None
