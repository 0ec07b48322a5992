"""Finding rooms: a player's own, and the listed ones."""

import asyncio
from collections.abc import AsyncIterator

from crescent_server.hosting.node import Node
from crescent_server.race import seating, views
from crescent_server.race.record import Connection
from crescent_server.race.state import Room
from crescent_server.services.actor import Actor
from crescent_server.store.index import Index
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

ROOMS_AT_ONCE = 50
MOST_LISTED = 100
# A seat is noted before it is taken, so a young entry may be waiting for its room.
SETTLING_MS = 60_000
ROOMS_A_MINUTE = 100


async def _indexed(node: Node, index: Index) -> AsyncIterator[tuple[str, float, Room | None]]:
    """Each code in an index, with its score and its room."""
    async for page in index.pages(ROOMS_AT_ONCE):
        rooms = await asyncio.gather(*(node.room(code).load_if_sound() for code in page))
        for (code, score), room in zip(page.items(), rooms, strict=True):
            yield code, score, room


async def rooms_of(node: Node, player: str, *, with_news: bool = False) -> list[Room]:
    """Those where the player has a seat, and can still race. `with_news` adds a result to see, or a rematch."""
    found, gone, seats = [], [], node.ledger.seats(player)
    async for code, noted_at, room in _indexed(node, seats):
        if room and (is_held(room, player) or (with_news and _has_news(room, player))):
            found.append(room)
        elif node.committer.now() - noted_at > SETTLING_MS and not (room and _still_shows(room, player)):
            gone.append(code)
    await seats.remove(gone)
    return found


def is_held(room: Room, player: str) -> bool:
    if (seat := room.record.seats.get(player)) is None:
        return False
    return seat.ready if room.awaits_rematch else room.phase != "finished" or room.record.origin.is_open


def _has_news(room: Room, player: str) -> bool:
    seat = room.record.seats.get(player)
    return seat is not None and (seat.has_news or room.wants_for_rematch(seat))


def _still_shows(room: Room, player: str) -> bool:
    """Their download and their deletion must find it, though they have left. So must a rematch."""
    is_seated = player in room.record.seats and (room.record.origin.has_rematch() or _has_news(room, player))
    return is_seated or room.awaits_result_of(player) or any(line.player == player for line in room.record.chat)


async def seats(node: Node, actor: Actor, _: requests.Seats) -> replies.Seats:
    await actor.quota.wait_turn()
    player = actor.account.id
    return replies.Seats(seats=[views.held_seat(room, player) for room in await rooms_of(node, player)])


async def reserve_seat(node: Node, player: str, code: str) -> None:
    limit, noted = node.config.rooms_per_player, await node.ledger.seats(player).part(100 * ROOMS_A_MINUTE)
    if sum(1 for _, at in noted if node.committer.now() - at < SETTLING_MS) >= limit + ROOMS_A_MINUTE:
        raise Refusal(Code.LIMIT, "You have entered too many rooms in the last minute.")
    if len(noted) >= limit:
        rooms = await rooms_of(node, player)
        held = sum(1 for room in rooms if room.phase != "finished" and room.record.origin.uses_seat_allowance)
        if held >= limit:
            raise Refusal(Code.LIMIT, "You have seats in {count} rooms. Leave one first.", count=held)
    await node.ledger.note_seats([(player, code)], node.committer.now())


async def sign_out(node: Node, player: str, *, but: Connection | None = None) -> None:
    """Call it once the player's tokens are void. A move reads no account, but it does need the seat."""
    for room in await rooms_of(node, player):
        await node.room(room.record.code).run_if_exists(seating.sign_out(player, but=but))
    await node.bulletin.account_changed(player)


async def every_room_of(node: Node, player: str) -> list[Room]:
    """Even one that they have left, while it has their run or their chat."""
    return [room async for _, _, room in _indexed(node, node.ledger.seats(player)) if room]


async def is_in_a_race(node: Node, player: str) -> bool:
    return any(room.awaits_result_of(player) for room in await every_room_of(node, player))


async def listed_rooms(node: Node, actor: Actor, _: requests.Rooms) -> replies.Rooms:
    """Lobbies first, then the newest. An abandoned room leaves the index, and lists itself when somebody returns."""
    await actor.quota.wait_turn()
    rooms, gone = [], []
    async for code, _score, room in _indexed(node, node.ledger.listed_rooms):
        if room and room.record.is_on_offer:
            rooms.append(room)
        else:
            gone.append(code)
        if len(rooms) == MOST_LISTED:
            break
    await node.ledger.listed_rooms.remove(gone)
    for code in gone:  # somebody may have returned just before it was removed
        await node.room(code).load_if_sound()
        await node.room(code).offer()
    rooms.sort(key=lambda room: room.phase != "lobby")
    return replies.Rooms(rooms=[row for room in rooms if (row := views.listing(room))])
