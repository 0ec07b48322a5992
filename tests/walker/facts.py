"""What the walker reads from behind the wire: who sits where, which deal they have, and what was played.

These are facts that nothing has added up yet. Every figure that a check compares with them comes over the wire.
"""

import json
from typing import NamedTuple

from crescent_server.messages import ROOM
from crescent_server.store import keys


class Room(NamedTuple):
    code: str
    kind: str
    phase: str
    race: str
    seed: str | None
    host: str | None
    seated: list[str]
    racing: list[str]  # whose runs are open
    expected: list[str]  # the seated, but for those who have not asked for a rematch of Race now
    is_listed: bool
    tournament: tuple[str, int] | None
    day: str | None
    ghost_race: str | None
    open_boards: bool
    lookers: frozenset[str]


def _room(state):
    record, origin = state.record, state.record.origin.provenance()
    return Room(
        record.code,
        origin.kind,
        state.phase,
        record.deal.race,
        record.deal.seed,
        record.host,
        list(record.seats),
        [player for player in record.seats if state.has_open_run(player)],
        [seat.id for seat in record.seats.values() if seat.ready or (origin.kind, state.phase) != ("quick", "lobby")],
        record.settings.listed,
        origin.tournament,
        origin.day,
        origin.ghost_race,
        record.settings.open_boards,
        frozenset(state.race.lookers if state.race else ()),
    )


class Facts:
    def __init__(self, server):
        self.rooms = {}
        self.races = {}  # the finished ones as stored, in the order that they were counted
        self.heats = {}  # by tournament: whether each of its races is void
        self.changed_rooms, self.changed_tournaments = {}, {}  # until the checks have looked
        self._server, self._versions = server, {}

    def look(self):
        """At the logs in the node's memory, since no other can have changed."""
        for log in self._server.node.logs:
            is_evicted = log.state is None and (log.busy or log.address.kind != ROOM)  # only a room is ever deleted
            if is_evicted or log.version == self._versions.get(log.key, 0):
                continue
            self._versions[log.key] = log.version
            if log.address.kind != ROOM:
                heats = (heat for played in log.state.rounds for _, heat in played.heats())
                self.heats[log.code] = {heat.race: heat.void for heat in heats}
                self.changed_tournaments[log.code] = True
            elif log.code.endswith("C") and len(log.code) == 7:
                continue  # a club night's chat, which has no race
            elif log.state:
                self.rooms[log.code] = self.changed_rooms[log.code] = _room(log.state)
            else:
                del self.rooms[log.code]

    def version_of(self, room):
        return self._server.node.room(room).version

    async def load_everything(self):
        for key in sorted(await self._server.store.logs()):
            await self._server.node.logs.at(keys.address_of(key)).load()

    async def new_races(self):
        store = self._server.store
        ids = [race for race, _ in await store.members(keys.RACES, 10_000) if race not in self.races]
        docs = await store.get(*map(keys.race, ids)) if ids else []
        # One that had no rival goes with its player's account.
        found = {race: json.loads(doc) for race, doc in zip(ids, docs, strict=True) if doc}
        self.races = dict(sorted((self.races | found).items(), key=lambda one: one[1]["order"]))
        return list(found.values())

    def is_void(self, race):
        stored = self.races[race]
        if stored["tournament"]:
            return self.heats[stored["tournament"][0]][race]
        # The operator may close a room in its countdown.
        return stored.get("void", False) and not any(run["moves"] for run in stored["result"]["standings"])
