"""Reading, over the socket and over HTTP."""

from tests.walker.steps.alone import finished_run
from tests.walker.table import step


def _reader(world):
    """For a request that needs no code."""
    return world.stranger if world.chance(0.4) else world.player()


def _some_race(world):
    """One that is still being played, at times."""
    return world.recent(world.facts.races if world.chance(0.7) else [one.race for one in world.facts.rooms.values()])


@step(0.5)
async def rooms(world):
    await world.ask(_reader(world), "rooms")


@step(0.3)
async def seats(world):
    await world.ask(world.player(), "seats")


@step(0.5)
async def overview(world):
    await world.ask(_reader(world), "overview")


@step(0.5)
async def daily_info(world):
    days = [race["day"] for race in world.facts.races.values() if race["day"]]
    await world.ask(_reader(world), "daily_info", day=world.pick([None, "2040-01-01", *days]))


@step(0.5)
async def leaderboard(world):
    board = world.pick(["rating", "wins", "fastest", "daily"])
    await world.ask(_reader(world), "leaderboard", board=board, offset=world.pick([0, 0, 1]))


@step(0.3)
async def stats(world):
    await world.ask(_reader(world), "stats", player=world.some_id())


@step(0.7)
async def profile(world):
    await world.ask(_reader(world), "profile", player=world.some_id())


@step(0.3)
async def history(world):
    await world.ask(world.player(), "history", limit=5, offset=world.pick([0, 0, 3]))


@step(1)
async def race(world):
    """The stranger is sent results' links, which must lead into no room. A tournament's leads to it on purpose."""
    race = _some_race(world)
    is_shared = race in world.facts.races and not world.facts.races[race]["tournament"] and world.chance(0.3)
    await world.ask(world.stranger if is_shared else world.anyone(), "race", race=race, ask_first=world.chance(0.3))


@step(1.5)
async def record(world):
    (race, runner), reader = finished_run(world), world.anyone()
    race = race if world.chance(0.8) else _some_race(world)
    await world.ask(reader, "record", race=race, player=runner.id)


@step(1.5)
async def get_as_stranger(world):
    player = world.some_id()
    paths = [
        *(f"/api/v1/players/{player}{part}" for part in ("", "/profile", "/races", "/races.csv")),
        *(f"/{root}/leaderboards/{board}" for root in ("api/v1", "embed") for board in ("rating", "wins", "daily")),
        *("/api/v1/daily", "/api/v1/rooms", "/daily", f"/u/{player}"),
    ]
    await world.get(world.stranger, world.pick(paths))


@step(1)
async def get_race(world):
    race = _some_race(world)
    known, runner = world.facts.races.get(race), world.some_id()
    room = known["result"]["room"] if known else race.partition("-")[0]
    paths = [f"/api/v1/races/{race}{part}" for part in ("", ".csv", f"/records/{runner}")]
    challenges = [f"/c/{code}" for code in list(world.memory.challenges)[-1:]]
    await world.get(world.visitor, world.pick([*paths, *challenges, f"/v/{race}", f"/r/{room}", f"/w/{room}"]))


@step(1.5)
async def get_tournament(world):
    code = world.recent(world.memory.reports)
    paths = [
        *(f"/api/v1/tournaments/{code}{part}" for part in ("", ".csv", "/report", "/export", "/season", "/season.csv")),
        *(f"/{kind}/{code}" for kind in ("t", "p", "s", "embed/t", "embed/s")),
        f"/t/{code}/calendar.ics?player={world.some_id()}",
    ]
    await world.get(world.visitor, world.pick(paths))
