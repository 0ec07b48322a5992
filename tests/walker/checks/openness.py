"""Whatever is open for a player is in their `overview`, and can be brought to an end."""

from tests.walker.checks.base import Check, expect
from tests.walker.steps.tournaments import ids, unfinished

MOST_ACTS = 60  # to end one tournament


def _people_of(event):
    return ids(event["standings"] + event["organisers"] + event["invited"] + event["applicants"])


def _is_unwanted(event, player, blocked):
    """They neither play in it nor founded it, and have blocked whoever brought them in."""
    organisers = ids(event["organisers"])
    has_chosen_it = player in ids(event["standings"] + event["applicants"]) or player == organisers[0]
    return not has_chosen_it and set(organisers) - {player} <= blocked


class Openness(Check):
    def __init__(self, world):
        super().__init__(world)
        self._codes = {}  # of what is open for each. One of those who have something new is asked

    async def after(self, changes):
        world = self.world
        for event in unfinished(world):
            members = [one for one in ids(event["standings"] + event["invited"]) if not world.people[one].erased]
            organisers = [one for one in ids(event["organisers"]) if not world.people[one].erased]
            assert organisers or not members, f"nobody can bring {event['tournament']} to an end"
        self._check_seasons()
        now = {person: self._open_for(person) for person in world.players()}
        codes = {person: {*rooms, *tournaments} for person, (rooms, tournaments) in now.items()}
        gainers = [person for person in now if codes[person] - self._codes.get(person, set())]
        self._codes = codes
        for person in now if changes.is_thorough else world.sample(gainers, 1):
            await self._check_overview(person, *now[person])

    def _check_seasons(self):
        events = {event["tournament"]: event for event in self.world.tournaments()}
        for latest in (event for event in events.values() if not event["next_edition"]):
            organisers = set(ids(latest["organisers"]))
            if not all(self.world.people[one].erased for one in organisers):
                for code in events.keys() & latest["editions"]:
                    expect(f"the organisers of {code}", set(ids(events[code]["organisers"])), organisers)

    def _open_for(self, person):
        """The rooms that wait for them, with whether their run is open, and their unfinished tournaments."""
        rooms = (room for room in self.world.facts.rooms.values() if person.id in room.expected)
        waiting = {room.code: person.id in room.racing for room in rooms if room.phase != "finished"}
        return waiting, {event["tournament"] for event in unfinished(self.world) if person.id in _people_of(event)}

    async def _check_overview(self, person, rooms, tournaments):
        overview = await self.world.read(person, "overview")
        seats = {seat["room"]: seat["racing"] for seat in overview["rooms"] if seat["phase"] != "finished"}
        expect(f"the open rooms in {person.label}'s overview", seats, rooms)
        listed = {row["tournament"] for row in overview["tournaments"] if row["phase"] != "finished"}
        blocked = set(ids((await self.world.read(person, "account"))["blocked"]))
        unwanted = {one["tournament"] for one in unfinished(self.world) if _is_unwanted(one, person.id, blocked)}
        expect(f"the unfinished tournaments in {person.label}'s overview", listed, tournaments - unwanted)


async def bring_to_an_end(world):
    """The last step of a world. Organisers play their tournaments out, everyone leaves, and every room expires."""
    for code in [event["tournament"] for event in unfinished(world)]:
        await _end_tournament(world, world.memory.reports[code]["tournament"])
    for person in world.players():
        for seat in (await world.read(person, "seats"))["seats"]:
            await world.ask(person, "join", room=seat["room"])
            assert await world.ask(person, "leave", room=seat["room"]), f"{person.label} cannot leave {seat}"
    for person in world.connected():
        await world.hang_up(person)
    for _ in range(3):  # for a countdown, a race and expiry
        await world.server.wait(2 * 86_400)
    rooms = [room for room in world.facts.rooms.values() if room.kind != "practice"]  # which is only put aside
    expect("the rooms that are left", rooms, [])


async def _end_tournament(world, event):
    code, organisers = event["tournament"], world.players(ids(event["organisers"]))
    if not organisers:  # they are banned, or their link is unused
        assert await world.admin("cancel", code)
        return
    for _ in range(MOST_ACTS):
        event = await world.ask(organisers[0], "tournament_watch", tournament=code)
        if event["phase"] == "finished":
            return
        act = {"check_in": "start", "racing": "close"}.get(event["step"], "next")
        if event["paused"]:
            assert await world.ask(organisers[0], "tournament_pause", tournament=code, paused=False)
        elif not await world.ask(organisers[0], f"tournament_{act}", tournament=code):
            assert event["phase"] == "open", f"{code} has begun, and cannot go on"
            assert await world.ask(organisers[0], "tournament_cancel", tournament=code)
    raise AssertionError(f"{code} never ends")
