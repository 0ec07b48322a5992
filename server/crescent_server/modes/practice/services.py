"""A player's one game for practice."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from crescent_server.commands import Decision
from crescent_server.hosting.node import Node
from crescent_server.modes.practice import offline, room_commands
from crescent_server.modes.practice.origin import Practice
from crescent_server.modes.practice.spare_deals import spare_deals
from crescent_server.race.apply import apply
from crescent_server.race.events import Closed, Event, Stopped
from crescent_server.race.record import Deal
from crescent_server.randomness import digest, new_seed
from crescent_server.results.services.races import unsealed_race
from crescent_server.rooms.hosted.room import HostedRoom, past_race
from crescent_server.rooms.services import entrance
from crescent_server.runtime.pacing import Pace, in_background
from crescent_server.services.live_actor import LiveActor
from crescent_shared.codes import Code
from crescent_shared.durations import DAY
from crescent_shared.game.course import standing_moves
from crescent_shared.game.modes import ModeName
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.modes import OfflineGame
from crescent_shared.solver.advice import Advice

TIME_LIMIT = 30 * DAY  # of play, so nobody meets it
SECONDS_FOR_A_PROOF = 5  # then an unproven deal is better than a longer wait
SETTLING_SECONDS = 0.05


class _Setup(NamedTuple):
    seed: str
    proven: bool
    rules: Rules
    target: int
    mode: ModeName | None = None
    is_known: bool = False  # somebody may have raced this deal
    moves: Sequence[str] = ()
    advice: Advice | None = None
    played: OfflineGame | None = None
    displaced: bool = False


async def practice(node: Node, actor: LiveActor, request: requests.Practice) -> replies.Room:
    player = actor.account.id
    code = await node.ledger.practice_room(player)
    room = await node.room(code).load()
    if room and room.has_open_run(player) and not request.anew:
        return await entrance.take_seat(node, actor, code)
    usual = entrance.settings_of_mode(request.mode).model_copy(update={"winnable": True})
    settings = usual.changed_by(request.settings) if request.settings else usual
    proven = None
    if settings.winnable and settings.rules.often_winnable and settings.seed is None:
        with suppress(TimeoutError):
            proven = await asyncio.wait_for(
                node.dealer.winnable(player, settings.rules, settings.target), SECONDS_FOR_A_PROOF
            )
    mode = request.mode if (settings.rules, settings.target) == (usual.rules, usual.target) else None
    seed = proven or settings.seed or new_seed()
    setup = _Setup(seed, proven is not None, settings.rules, settings.target, mode, settings.seed is not None)
    return await _begin(node, actor, setup)


async def again(node: Node, actor: LiveActor, request: requests.PracticeAgain) -> replies.Room:
    if request.race is None:
        return await _begin(node, actor, await _own_setup(node, actor.account.id))
    past, player = await unsealed_race(node, actor, request.race), request.player or actor.account.id
    setup = _Setup(
        past.result.seed, past.result.proven, past.result.rules, past.result.target, past.mode, is_known=True
    )
    if request.moves == 0 and request.player is None:  # anybody may practise the deal itself
        return await _begin(node, actor, setup)
    played = (await node.ledger.archive.run(past, player)).moves.split()
    if past.row_of(player).state == "won" and request.moves >= len(played):
        raise Refusal(Code.RUN_OVER, "The game is won there. Go back a move or more.")
    moves = standing_moves(played[: request.moves])
    review, advice = await node.ledger.reviews.of(past, player), None
    for point in review.report.turning_points if review else ():
        if point.move == request.moves + 1:  # a hint's short search might not find the review's line again
            advice = Advice.at(Game.from_seed(setup.seed, setup.rules).play_all(moves), point.line)
    return await _begin(node, actor, setup._replace(moves=moves, advice=advice))


async def _own_setup(node: Node, player: str) -> _Setup:
    room = await node.room(await node.ledger.practice_room(player)).load()
    if room is None or room.race is None:
        raise Refusal(Code.NO_SUCH_RACE, "You have no practice to start again.")
    record, run = room.record, room.race.runs[player]
    given = record.origin.given_moves if isinstance(record.origin, Practice) else 0
    settings = record.settings
    setup = _Setup(room.race.seed, record.deal.proven, settings.rules, settings.target, record.origin.mode(settings))
    return setup._replace(moves=run.moves[:given], advice=run.advice if given else None)


async def resume(node: Node, actor: LiveActor, request: requests.PracticeResume) -> replies.Room:
    hosted = node.room(await node.ledger.practice_room(actor.account.id))
    setup = await _offline_setup(actor, request.game, hosted)
    if await hosted.run_if_exists(offline.go_on_if_further(request.game)):
        return await entrance.take_seat(node, actor, hosted.code)
    actor.look_away(keep=hosted.code)  # or it would be shown the result of the game that makes way
    displaced = await hosted.run(offline.make_way(request.game), if_missing=Decision(value=False))
    return await _sit_at(node, actor, setup._replace(displaced=displaced))


async def played(node: Node, actor: LiveActor, request: requests.PracticePlayedRequest) -> replies.PracticePlayed:
    player, game = actor.account.id, request.game
    hosted = node.room(await node.ledger.practice_room(player))
    setup = await _offline_setup(actor, game, hosted)
    if game.replaces and await _has_ended_as(node, hosted, game.replaces.race, player, game.moves):
        return replies.PracticePlayed(race=game.replaces.race)
    unique = digest(game.model_dump_json())[:12]  # so that a second copy is the same race
    race = (await node.ledger.veil()).race_in(hosted.code, unique)
    now, room = node.committer.moment(), None
    for event in (*_opening(actor, setup, hosted.code, race), Stopped(player=player), Closed()):
        room = await in_background(apply, room, event, now.service)
    assert room and room.race
    await node.ledger.archive.settle(past_race(room.record, room.race, now), [room.race.runs[player]], now.service)
    await hosted.run_if_exists(offline.make_way(game, is_finished=True))
    return replies.PracticePlayed(race=race)


async def _has_ended_as(node: Node, hosted: HostedRoom, race: str, player: str, moves: list[str]) -> bool:
    """The end of a game may have reached the server, and the answer not have come back."""
    if hosted.code not in (await node.ledger.veil()).rooms_of(race):
        return False
    if (room := await hosted.load()) and room.race and room.race.id == race:
        return not room.race.playing and room.race.runs[player].moves == moves
    archive = node.ledger.archive
    runs = [run for past in await archive.races([race]) for run in (await archive.runs(past, [player])).values()]
    return any(run.moves.split() == moves for run in runs)


async def _offline_setup(actor: LiveActor, game: OfflineGame, hosted: HostedRoom) -> _Setup:
    await _take_turn(actor)
    pace = Pace()
    for _ in offline.referee(game):
        await pace.give_way()
    game, mode = offline.with_hints_of(game, await hosted.load()), offline.mode_of(game)
    is_proven = mode is not None and game.seed in spare_deals()
    return _Setup(game.seed, is_proven, game.rules, game.target, mode, is_known=True, played=game)


async def _take_turn(actor: LiveActor) -> None:
    await actor.quota.wait_turn()
    actor.take_game()


def _opening(actor: LiveActor, setup: _Setup, code: str, race: str) -> list[Event]:
    game = setup.played
    origin = Practice(
        chosen_mode=setup.mode,
        given_moves=game.given_moves if game else len(setup.moves),
        hinted=game is not None and game.hinted,
        displaced=setup.displaced,
    )
    settings = entrance.fixed_settings(replace(setup.rules, undo=not setup.rules.face_down), TIME_LIMIT, setup.target)
    deal = Deal(race=race, seed=setup.seed, proven=setup.proven)
    record = entrance.own_room(actor, code, origin, settings, deal)
    record.host = None  # there is nobody to be flagged to, and nothing to decide
    events = room_commands.opening(record, setup.moves, setup.advice)
    return [*events, offline.taken_up(game, actor.account.id)] if game else events


async def _begin(node: Node, actor: LiveActor, setup: _Setup) -> replies.Room:
    await _take_turn(actor)
    return await _sit_at(node, actor, setup)


async def _sit_at(node: Node, actor: LiveActor, setup: _Setup) -> replies.Room:
    code = await node.ledger.practice_room(actor.account.id)
    race = (await node.ledger.veil()).new_deal(code).race
    events, hosted = _opening(actor, setup, code, race), node.room(code)
    if setup.is_known:
        await node.ledger.known_deals.note_shown(actor.account.id, setup.seed)
    await node.ledger.note_seats([(actor.account.id, code)], node.committer.now())
    actor.look_away(keep=code)  # or the new game would reach it before its reply
    actor.claimed.add(code)
    while not await hosted.run(room_commands.begin_anew(events), if_missing=Decision(events, value=True)):
        await asyncio.sleep(SETTLING_SECONDS)
    return await entrance.sit_down(node, actor, hosted)
