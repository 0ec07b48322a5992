"""Opening rooms and finding them: a player's own, and the listed ones."""

import asyncio
from collections.abc import Callable

from crescent_server.hosting.node import Node
from crescent_server.hosting.room import HostedRoom
from crescent_server.ledger.secrets import new_code
from crescent_server.race.events import Opened
from crescent_server.race.state import Room
from crescent_server.race.table import Table
from crescent_server.store.interface import Change
from crescent_shared.language import Refusal
from crescent_shared.protocol.replies import OpenRoom

ROOMS_READ = 100
# An index is written before its room, so a young entry may be waiting for one.
SETTLING_MS = 60_000


async def _indexed(node: Node, index: str, belongs: Callable[[Room], bool]) -> list[Room]:
    """The rooms of an index that still belong in it. The others are struck from it."""
    found: list[Room] = []
    gone: list[tuple[str, str, float | None]] = []
    offset = 0
    while len(found) < ROOMS_READ and (members := await node.store.members(index, ROOMS_READ, offset)):
        offset += len(members)
        rooms = await asyncio.gather(*(node.room(code).load() for code, _ in members))
        for (code, written_at), room in zip(members, rooms, strict=True):
            if room and belongs(room):
                found.append(room)
            elif node.committer.now() - abs(written_at) > SETTLING_MS:
                gone.append((index, code, None))
        if len(members) < ROOMS_READ:
            break
    if gone:
        await node.store.write(Change(scores=gone))
    return found


async def rooms_of(node: Node, player: str) -> list[Room]:
    def has_use_for(room: Room) -> bool:
        return player in room.table.seats and (room.phase != "finished" or room.table.kind == "casual")

    return await _indexed(node, f"seats:{player}", has_use_for)


async def reserve_seat(node: Node, player: str, code: str) -> None:
    limit = node.config.rooms_per_player
    if await node.store.members(f"seats:{player}", 1, limit - 1):
        rooms = [room for room in await rooms_of(node, player) if room.phase != "finished"]
        if len(rooms) >= limit:
            raise Refusal("limit", "You have seats in {count} rooms. Leave one first.", count=len(rooms))
    await node.note_seats([(player, code)])


async def list_room(node: Node, code: str) -> None:
    await node.store.write(Change(scores=[("listed", code, -node.committer.now())]))


async def open_room(node: Node, player: str, table_for: Callable[[str], Table]) -> HostedRoom:
    while True:
        code = new_code()
        table, hosted = table_for(code), node.room(code)
        await reserve_seat(node, player, code)
        if table.settings.listed:
            await list_room(node, code)
        if await hosted.create(Opened(table=table)):
            return hosted


async def open_rooms(node: Node) -> list[OpenRoom]:
    """Lobbies first, then the newest."""
    rooms = await _indexed(node, "listed", lambda room: room.table.settings.listed)
    return [
        OpenRoom(
            room=room.table.code,
            host=room.table.seats[room.table.host].name,
            phase=room.phase,
            player_count=len(room.table.seats),
            settings=room.table.settings.model_copy(update={"seed": None}),
        )
        for room in sorted(rooms, key=lambda room: room.phase != "lobby")
        if room.table.host and any(seat.present for seat in room.table.seats.values())
    ]
