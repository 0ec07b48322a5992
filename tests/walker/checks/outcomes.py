"""An outcome that somebody has been told is the one that the result gives."""

import json
from collections import defaultdict

from tests.walker.checks.base import Check, expect


class Outcomes(Check):
    def __init__(self, world):
        super().__init__(world)
        self._told = defaultdict(dict)  # by race and player

    async def after(self, changes):
        world = self.world
        if changes.done("admin_restore"):
            self._told.clear()  # those races may now end otherwise
            return
        for person, kind, text in world.heard:
            room = json.loads(text) if kind == "room" else None
            if room and room["phase"] == "running" and room["you"]["outcome"]:
                self._told[room["race"]][person.id] = room["you"]["outcome"]
        for race in self._told.keys() & world.facts.races.keys():
            told, result = self._told.pop(race), world.facts.races[race]["result"]
            rows = result["standings"]
            told = {row["id"]: told[row["id"]] for row in rows if row["id"] in told}  # an entry may have moved since
            # The walker's clock stands still, so two can bring the last card home in the same millisecond.
            heat = world.facts.races[race]["tournament"]
            if heat and heat[0] in world.memory.have_overruled_moves:
                continue  # who is dismissed, or taken back, is no matter of moves
            if sum(row["home"] == result["target"] for row in rows) < 2 and not world.facts.is_void(race):
                firsts = [row["id"] for row in rows if row["place"] == 1]
                first = "won" if len(firsts) == 1 else "tied"
                wanted = {player: first if player in firsts else "lost" for player in told}
                expect(f"the outcomes that were told during {race}", told, wanted)
