"""A practice that a client has played with no server."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from crescent_server.commands import Decision, Lane, command
from crescent_server.modes.practice.effort import was_hinted
from crescent_server.modes.practice.origin import Practice
from crescent_server.race import events as e
from crescent_server.race.state import Race, Room
from crescent_server.times import Moment
from crescent_shared.codes import Code
from crescent_shared.game.modes import MODES, ModeName
from crescent_shared.game.referee import Game
from crescent_shared.language import Refusal
from crescent_shared.protocol.modes import OfflineGame


def referee(game: OfflineGame) -> Iterator[None]:
    """Raises a Refusal for what could not have been played. It yields after each move, since there may be thousands."""
    if game.rules.face_down or not game.rules.undo:
        raise Refusal(Code.BAD_SETTINGS, "A practice with no server has undo, and no card face down.")
    clock = [*game.times, game.elapsed_ms]
    if len(game.times) != len(game.moves) or any(later < earlier for earlier, later in pairwise(clock)):
        raise Refusal(Code.BAD_MOVE, "Each move needs its time, and the clock cannot go back.")
    table = Game.from_seed(game.seed, game.rules, game.target)
    for number, move in enumerate(game.moves, 1):
        try:
            table = table.play(move)
        except Refusal as refusal:
            raise Refusal(
                Code.BAD_MOVE, "Move {number} cannot be played. {why}", number=number, why=refusal.text
            ) from None
        yield


def mode_of(game: OfflineGame) -> ModeName | None:
    """The one that it names, if it was played that way."""
    terms = replace(game.rules, undo=False), game.target
    return game.mode if game.mode and (MODES[game.mode].rules, MODES[game.mode].target) == terms else None


def taken_up(game: OfflineGame, player: str) -> e.TakenUp:
    return e.TakenUp(player=player, plan=list(zip(game.times, game.moves, strict=True)), elapsed_ms=game.elapsed_ms)


def _is_same_deal(game: OfflineGame, race: Race) -> bool:
    return (race.seed, race.settings.rules, race.settings.target) == (game.seed, game.rules, game.target)


def _continues(game: OfflineGame, race: Race) -> bool:
    (run,) = race.runs.values()
    return _is_same_deal(game, race) and game.moves[: len(run.moves)] == run.moves


def with_hints_of(game: OfflineGame, room: Room | None) -> OfflineGame:
    """Another device may have asked for one in the game that it continues."""
    race = room.open_race if room else None
    if not (room and race and isinstance(origin := room.record.origin, Practice) and _continues(game, race)):
        return game
    (run,) = race.runs.values()
    return game.model_copy(update={"hinted": game.hinted or was_hinted(origin, run)})


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def go_on_if_further(room: Room, _now: Moment, game: OfflineGame) -> Decision:
    """The value is whether the practice has all of its moves, and has been played on elsewhere."""
    race, origin = room.open_race, room.record.origin
    if race is None or not _is_same_deal(game, race) or _supersedes(game, race):
        return Decision(value=False)
    if any(run.moves[: len(game.moves)] != game.moves for run in race.runs.values()):
        return Decision(value=False)
    hint = [e.OriginChanged(origin=origin.model_copy(update={"hinted": True}))] if game.hinted else []
    return Decision(hint, value=True)


def _supersedes(game: OfflineGame, race: Race) -> bool:
    """It continues that race, or the player gave that up for it and no other device has played on."""
    (run,), left = race.runs.values(), game.replaces
    return bool(left and (left.race, left.seq) == (race.id, len(run.moves))) or _continues(game, race)


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def make_way(room: Room, _now: Moment, game: OfflineGame, *, is_finished: bool = False) -> Decision:
    """Where one is to go on, a practice with moves that it lacks is finished, so neither is lost. The value says so."""
    if (race := room.open_race) is None:
        return Decision(value=False)
    if is_finished:  # the player must not be offered a game that they have finished or given up
        return Decision(delete=_supersedes(game, race))
    if _supersedes(game, race) or not any(run.moves for run in race.runs.values()):
        return Decision(value=False)
    return Decision([*(e.Stopped(player=player) for player in race.runs), e.Closed()], value=True)
