"""A player's one game for practice."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from crescent_server.commands import Decision
from crescent_server.hosting.node import Node
from crescent_server.modes.practice import room_commands
from crescent_server.modes.practice.origin import Practice
from crescent_server.race.record import Deal
from crescent_server.randomness import new_deal, new_seed
from crescent_server.results.services.races import unsealed_race
from crescent_server.rooms.services import entrance
from crescent_server.services.live_actor import LiveActor
from crescent_shared.codes import Code
from crescent_shared.durations import DAY
from crescent_shared.game.course import standing_moves
from crescent_shared.game.modes import ModeName
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests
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
    moves = standing_moves((await node.ledger.archive.run(past, player)).moves.split()[: request.moves])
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


async def _begin(node: Node, actor: LiveActor, setup: _Setup) -> replies.Room:
    await actor.quota.wait_turn()
    actor.take_game()
    code = await node.ledger.practice_room(actor.account.id)
    rules = replace(setup.rules, undo=not setup.rules.face_down)
    deal = Deal(race=new_deal(code).race, seed=setup.seed, proven=setup.proven)
    record = entrance.own_room(
        actor,
        code,
        Practice(chosen_mode=setup.mode, given_moves=len(setup.moves)),
        entrance.fixed_settings(rules, TIME_LIMIT, setup.target),
        deal,
    )
    record.host = None  # there is nobody to be flagged to, and nothing to decide
    events, hosted = room_commands.opening(record, setup.moves, setup.advice), node.room(code)
    if setup.is_known:
        await node.ledger.known_deals.note_shown(actor.account.id, setup.seed)
    await node.ledger.note_seats([(actor.account.id, code)], node.committer.now())
    actor.look_away(keep=code)  # or the new game would reach it before its reply
    actor.claimed.add(code)
    while not await hosted.run(room_commands.begin_anew(events), if_missing=Decision(events, value=True)):
        await asyncio.sleep(SETTLING_SECONDS)
    return await entrance.sit_down(node, actor, hosted)
