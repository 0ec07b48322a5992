"""Opening rooms and finding them: a player's own, and the listed ones."""

import asyncio
from collections.abc import AsyncIterator, Callable

from crescent_server.decision import Decision
from crescent_server.hosting.node import Node
from crescent_server.hosting.room import HostedRoom
from crescent_server.ledger.secrets import new_code
from crescent_server.race import seating
from crescent_server.race.events import Opened
from crescent_server.race.state import Room
from crescent_server.race.table import Table
from crescent_server.store.interface import Change
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol.replies import OpenRoom, RoomSettings

ROOMS_AT_ONCE = 50
MOST_LISTED = 100
# A seat is noted before it is taken, so a young entry may be waiting for its room.
SETTLING_MS = 60_000
ROOMS_A_MINUTE = 100


async def _indexed(node: Node, index: str) -> AsyncIterator[tuple[str, float, Room | None]]:
    """Each code in an index, with its score and its room."""
    offset = 0
    while members := await node.store.members(index, ROOMS_AT_ONCE, offset):
        offset += len(members)
        rooms = await asyncio.gather(*(node.room(code).load() for code, _ in members))
        for (code, score), room in zip(members, rooms, strict=True):
            yield code, score, room
        if len(members) < ROOMS_AT_ONCE:
            return


async def _strike(node: Node, index: str, codes: list[str]) -> None:
    if codes:
        await node.store.write(Change(scores=[(index, code, None) for code in codes]))


async def rooms_of(node: Node, player: str) -> list[Room]:
    found, gone = [], []
    async for code, noted_at, room in _indexed(node, f"seats:{player}"):
        if room and player in room.table.seats and (room.phase != "finished" or room.table.kind == "casual"):
            found.append(room)
        elif node.committer.now() - noted_at > SETTLING_MS:
            gone.append(code)
    await _strike(node, f"seats:{player}", gone)
    return found


async def reserve_seat(node: Node, player: str, code: str) -> None:
    """A tournament's rooms are not the player's choice, so they use up nothing."""
    limit, noted = node.config.rooms_per_player, await node.store.members(f"seats:{player}", 100 * ROOMS_A_MINUTE)
    if sum(1 for _, at in noted if node.committer.now() - at < SETTLING_MS) >= limit + ROOMS_A_MINUTE:
        raise Refusal(Code.LIMIT, "You have entered too many rooms in the last minute.")
    if len(noted) >= limit:
        rooms = await rooms_of(node, player)
        held = sum(1 for room in rooms if room.phase != "finished" and room.table.kind != "tournament")
        if held >= limit:
            raise Refusal(Code.LIMIT, "You have seats in {count} rooms. Leave one first.", count=held)
    await node.note_seats([(player, code)])


async def sign_out(node: Node, player: str, *, banned: bool) -> None:
    """Call it once the player's tokens are void. A move reads no account, but it does need the seat."""
    for room in await rooms_of(node, player):
        await node.room(room.table.code).ask(
            lambda state, _: seating.sign_out(state, player, banned=banned) if state else Decision(), player
        )


async def open_room(node: Node, player: str, table_for: Callable[[str], Table]) -> HostedRoom:
    while True:
        code = new_code()
        table, hosted = table_for(code), node.room(code)
        await reserve_seat(node, player, code)
        if await hosted.create(Opened(table=table)):
            return hosted


async def open_rooms(node: Node) -> list[OpenRoom]:
    """Lobbies first, then the newest. An abandoned room leaves the index, and lists itself when somebody returns."""
    rooms, gone = [], []
    async for code, _, room in _indexed(node, "listed"):
        if room and room.table.is_on_offer:
            rooms.append(room)
        else:
            gone.append(code)
        if len(rooms) == MOST_LISTED:
            break
    await _strike(node, "listed", gone)
    for code in gone:  # somebody may have returned just before it was struck
        await node.room(code).load()
        await node.room(code).offer()
    return [
        OpenRoom(
            room=room.table.code,
            host=room.table.seats[room.table.host].name,
            phase=room.phase,
            player_count=len(room.table.seats),
            settings=RoomSettings.of(room.table.settings.model_copy(update={"seed": None})),
        )
        for room in sorted(rooms, key=lambda room: room.phase != "lobby")
        if room.table.host
    ]
