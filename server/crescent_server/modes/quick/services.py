"""Race now: from the queue to a seat."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing, suppress
from functools import partial
from typing import TypeVar

from crescent_server.engine.scheduled_log import RETRY_SECONDS
from crescent_server.hosting.node import Node
from crescent_server.modes.challenge.hosted import race_for_ghost
from crescent_server.modes.quick.hosted import Waiter
from crescent_server.modes.quick.origin import Quick
from crescent_server.modes.quick.queue import Match, Rival, Ticket, Wish
from crescent_server.players.ledger.accounts import Account
from crescent_server.pushes.occasions import Occasion
from crescent_server.race import phases, rematch, seating
from crescent_server.race.record import Deal, RoomRecord, Seat
from crescent_server.race.rematch import LADDER
from crescent_server.race.results import Ghost, Result, bot_id, has_account
from crescent_server.race.state import Room
from crescent_server.randomness import OWN_CODE_LENGTH, new_code, new_id
from crescent_server.rooms.services import directory, entrance
from crescent_server.services.calling import refusing
from crescent_server.services.live_actor import LiveActor
from crescent_shared.codes import Code
from crescent_shared.game.modes import ModeName
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.vocabulary import BotLevel

log = logging.getLogger(__name__)

T = TypeVar("T")

GHOSTS_TRIED = 30
FIRST_RUNG_BELOW, POINTS_A_RUNG = 1100, 150


async def quick(node: Node, actor: LiveActor, request: requests.Quick) -> replies.Queued:
    """Whoever still has a run in such a race is taken back to it, so a repeat never gives a second."""
    await actor.quota.wait_turn()
    account = actor.account
    rating = (await node.ledger.archive.stats(account.id)).rating
    if request.level:
        await node.ledger.players.choose_bot(account, request.level)
    actor.stop_queueing()
    held = await directory.rooms_of(node, account.id)
    for hosted in [node.room(room.record.code) for room in held if room.awaits_rematch]:
        await hosted.run_if_exists(rematch.withdraw(account.id))
        held = await directory.rooms_of(node, account.id)  # it may have begun just then
    rooms = [room for room in held if room.has_open_run(account.id)]
    under_way = next((room.record.code for room in rooms if isinstance(room.record.origin, Quick)), None)
    now, wait_ms = node.committer.now(), None if request.wait is None else int(request.wait * 1000)
    player = Rival(id=account.id, bot=account.bot)
    ticket = Ticket(id=new_id(), node=node.id, player=player, mode=request.mode, rating=rating, since=now)
    if not under_way:
        actor.take_game()
        is_free = partial(_is_free, node, account.id, _races_in(rooms, account.id))
        wish, peer = Wish(ticket, None if wait_ms is None else now + wait_ms), actor.peer
        actor.waiter = Waiter(wish, peer.is_alive, is_free, lambda: peer.blocked)
    by_rating = LADDER[max(0, min(len(LADDER) - 1, (rating - FIRST_RUNG_BELOW) // POINTS_A_RUNG + 1))]
    level = request.level or account.bot_level or by_rating
    seeds = {room.record.deal.seed for room in rooms}
    alone = partial(_open_alone, node, ticket, level, seeds, new_code(OWN_CODE_LENGTH))
    actor.queueing = asyncio.create_task(_carry_to_race(node, actor, under_way, alone))
    return replies.Queued(mode=request.mode, remaining_ms=wait_ms)


def _races_in(rooms: Sequence[Room], player: str) -> set[str]:
    """Those that the player is running against a clock."""
    timed = (room for room in rooms if not room.record.origin.waits_for_player)
    return {room.record.deal.race for room in timed if room.has_open_run(player)}


async def _is_free(node: Node, player: str, races_before: set[str]) -> bool:
    """Since asking, they may have been banned, or have begun a race in another window."""
    with suppress(Refusal), refusing("quick"):  # an outage costs nobody their place
        account = await node.ledger.players.account(player)
        if account is None or account.banned:
            return False
        return _races_in(await directory.rooms_of(node, player), player) <= races_before
    return True


async def cancel(_node: Node, actor: LiveActor, _: requests.QuickCancel) -> replies.Queued:
    """If the race was made just then, its `room` comes first."""
    if actor.waiter:
        actor.waiter.leave()
    if actor.waiter and actor.waiter.outcome.done() and actor.waiter.outcome.result() == "out":
        actor.stop_queueing()
    elif actor.queueing:
        await asyncio.wait([actor.queueing])
    return replies.Queued(mode=None)


async def _carry_to_race(node: Node, actor: LiveActor, code: str | None, alone: Callable[[], Awaitable[str]]) -> None:
    try:
        code = code or await _wait_for_race(node, actor, alone)
        if code:
            actor.tell(await _through_outage(partial(entrance.take_seat, node, actor, code)))
    except Refusal as refusal:
        log.info("A player did not get from the queue to a seat: %s", refusal.code)
        code = None
    if code is None:
        actor.tell(replies.Queued(mode=None))
    elif actor.waiter:
        node.matchmaker.note_seated(actor.waiter.wish.ticket)
        await _call_back(node, actor.account, code)
    actor.waiter = actor.queueing = None


async def _call_back(node: Node, player: Account, room: str) -> None:
    if player.pushes:
        occasion = Occasion(kind="race", code=room, detail=player.id, to=player.id, at=node.committer.moment().calendar)
        with suppress(Refusal), refusing("quick"):
            await node.ledger.occasions.add(occasion)


async def _wait_for_race(node: Node, actor: LiveActor, alone: Callable[[], Awaitable[str]]) -> str | None:
    while waiter := actor.waiter:
        outcome, ticket = await node.matchmaker.wait(waiter), waiter.wish.ticket
        if not isinstance(outcome, Match):
            return await _through_outage(alone) if outcome == "alone" and await waiter.is_free() else None
        if await _through_outage(partial(_open_match, node, outcome, ticket.player.id)):
            return outcome.room
        # A node died before it could clear an older ticket, whose race is over by now.
        again = ticket.model_copy(update={"id": new_id()})
        wish = Wish(again, waiter.wish.alone_at, spent=outcome.room)
        actor.waiter = Waiter(wish, waiter.is_alive, waiter.is_free, waiter.blocked)
    return None


async def _through_outage(step: Callable[[], Awaitable[T]]) -> T:
    while True:
        try:
            with refusing("quick"):
                return await step()
        except Refusal as refusal:
            if refusal.code != Code.UNAVAILABLE:
                raise
        await asyncio.sleep(RETRY_SECONDS)


async def _open_match(node: Node, match: Match, player: str) -> bool:
    """Any of its players' nodes may be the first. False if this player's run there is over."""
    hosted = node.room(match.room)
    async with hosted.being_opened:  # or each player here would take a deal from the pool
        if hosted.state is None and await hosted.load() is None:
            await _open(node, match.room, match.mode, [_seat(rival) for rival in match.players])
    return hosted.current.has_open_run(player)


async def _open_alone(node: Node, ticket: Ticket, level: BotLevel, seeds_in_play: set[str | None], code: str) -> str:
    seats, found = [_seat(ticket.player)], await _find_ghost(node, ticket, seeds_in_play)
    if found is None and node.dealer.has_solver:
        seats.append(seating.bot_seat(bot_id(new_id()), level))
    await _open(node, code, ticket.mode, seats, found)
    return code


def _seat(player: Rival) -> Seat:
    return Seat(id=player.id, bot=player.bot, ready=True)


async def _find_ghost(node: Node, ticket: Ticket, seeds_in_play: set[str | None]) -> tuple[Ghost, Result] | None:
    ledger, tried = node.ledger, 0
    async with aclosing(ledger.ghosts.new_to(ticket.player.id, ticket.mode, ticket.rating)) as candidates:
        async for race, player, seed in candidates:
            past = (
                None if seed in seeds_in_play else await race_for_ghost(node.facilities, race, player, ticket.player.id)
            )
            ghost = await ledger.archive.ghost(past, player) if past else None
            if past and ghost and not await node.facilities.is_sealed(past):
                return ghost, past.result
            if (tried := tried + 1) == GHOSTS_TRIED:
                break
    return None


async def _open(
    node: Node, code: str, mode: ModeName, seats: Sequence[Seat], ghost: tuple[Ghost, Result] | None = None
) -> None:
    settings = entrance.settings_of_mode(mode, len(seats))
    deal = (await node.ledger.veil()).new_deal(code)
    if ghost:
        deal = Deal(race=deal.race, seed=ghost[1].seed, proven=ghost[1].proven)
    else:
        deal = await node.dealer.at_once(deal, settings.rules)
    record = RoomRecord(
        code=code,
        origin=Quick(ghost=ghost[0] if ghost else None),
        settings=settings,
        deal=deal,
        seats={seat.id: seat for seat in seats},
    )
    await node.ledger.note_seats([(seat.id, code) for seat in seats if has_account(seat.id)], node.committer.now())
    await node.room(code).create(*phases.countdown(record, node.committer.moment()))
