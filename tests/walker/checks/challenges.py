"""A challenge counts each player's first look at its deal, and no later one."""

from tests.walker.checks.base import Check, expect
from tests.walker.checks.recount import is_person


def _player(attempt):
    return next(filter(is_person, attempt["result"]["standings"]))["id"]


class Challenges(Check):
    """It must come before `Secrecy`, which notes the seeds that this step has shown: a result holds one."""

    def __init__(self, world):
        super().__init__(world)
        self._rooms = set()

    async def after(self, changes):
        world = self.world
        new_rooms = [room for room in changes.rooms if room.code not in self._rooms]
        self._rooms.update(room.code for room in new_rooms)
        if not changes.done("admin_restore", "admin_move"):
            for room in new_rooms:
                is_out = any(race == room.ghost_race for race, _ in world.memory.challenges.values())
                assert not (is_out and room.kind == "quick"), f"Race now deals {room.ghost_race}, which is a challenge"
            for race in changes.races:
                knew = (_player(race), race["result"]["seed"]) in world.memory.shown if race["challenge"] else False
                assert race["retry"] or not knew, f"{race['result']['race']} counts, though its player knew the deal"
        attempted = world.facts.races.values() if changes.is_thorough else changes.races
        for code, seed in {race["challenge"]: race["result"]["seed"] for race in attempted}.items():
            if code:
                await self._check_attempts(code, seed)

    async def _check_attempts(self, code, seed):
        world = self.world
        same_deal = (race for race in world.facts.races.values() if race["result"]["seed"] == seed)
        first_looks = [race for race in same_deal if race["ghost_race"] and not race["retry"]]
        players = [_player(race) for race in first_looks if race["challenge"] == code]
        expect(f"players with a first attempt at {code}", sorted(players), sorted(set(players)))
        listed = [
            race
            for race in first_looks
            if race["result"]["race"] not in world.memory.struck and world.people[_player(race)].is_listed
        ]
        info = await world.look(world.visitor, "challenge_info", challenge=code)
        if info["type"] != "error":  # its run may be struck, or its player gone
            # A first look at the deal elsewhere counts here too, once the server has had cause to notice it.
            least, most = sum(race["challenge"] == code for race in listed), len(listed)
            assert least <= info["attempt_count"] <= most, f"{code} counts {info['attempt_count']} attempts of {least}"
