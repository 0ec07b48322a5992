"""What needs no host: Race now, the daily deal, challenges and practice."""

from crescent_shared.game.modes import MODES
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from tests.support.lines import line_to
from tests.walker.steps.rooms import play, play_out
from tests.walker.table import Skip, step


def finished_run(world):
    """A race, and a player who was in it."""
    race = world.recent(world.facts.races)
    return race, world.player(row["id"] for row in world.facts.races[race]["result"]["standings"])


async def _attempt(world, person, room):
    """Mostly it is played at once."""
    if room and world.chance(0.9) and await world.ask(person, "start") and world.chance(0.85):
        await play(world, person, room["room"])


@step(2)
async def quick(world):
    mode = world.pick(["easy", "easy", "sprint", "standard", "dash", "dash"])
    waiting = world.sample(world.players(), world.pick([1, 1, 2, 3]))
    wait = 0 if len(waiting) == 1 else 30
    for person in waiting:
        await world.ask(person, "quick", mode=mode, wait=wait, level="beginner")
    await world.server.run_queue(lambda: not any(person.client.queued for person in waiting))
    if world.chance(0.7):
        await play_out(world, (world.pick(waiting).client.room or world.pick([]))["room"])


@step(0.3)
async def quick_cancel(world):
    await world.ask(person := world.player(), "quick", mode="easy", wait=None)
    await world.ask(person, "quick_cancel")


@step(2.5)
async def daily(world):
    if world.server.has_solver:  # which would search for each day's deal
        raise Skip
    person = world.pick(world.players()[:3])
    await _attempt(world, person, await world.ask(person, "daily"))


@step(1.5)
async def challenge(world):
    race, person = finished_run(world)
    if made := await world.ask(person, "challenge", race=race):
        world.memory.challenges[made["challenge"]] = race, person.id


@step(1)
async def challenge_info(world):
    await world.ask(world.anyone(), "challenge_info", challenge=world.recent(world.memory.challenges))


@step(2.5)
async def accept(world):
    person, code = world.player(), world.recent(world.memory.challenges)
    race, challenger = world.memory.challenges[code]
    if world.chance(0.2) and (seen := await world.ask(person, "record", race=race, player=challenger)):
        world.memory.shown.add((person.id, seen["record"]["seed"]))
    await _attempt(world, person, await world.ask(person, "accept", challenge=code))


@step(0.4)
async def challenge_decline(world):
    person = world.player()
    overview = await world.ask(person, "overview")
    waiting = [state["challenge"] for state in overview["challenged"]] if overview else []
    code = world.pick(waiting) if waiting else world.recent(world.memory.challenges)
    if await world.ask(person, "challenge_decline", challenge=code) and (after := await world.ask(person, "overview")):
        assert code not in [state["challenge"] for state in after["challenged"]], f"{code} is listed, though declined"


@step(1)
async def challenge_back(world):
    attempt = world.recent(race for race in world.facts.races.values() if race["challenge"])
    person = world.player(row["id"] for row in attempt["result"]["standings"])
    await _attempt(world, person, await world.ask(person, "challenge_back", challenge=attempt["challenge"]))


@step(0.7)
async def practice(world):
    person, mode = world.player(), world.pick(["easy", "standard", "dash"])
    room = await world.ask(person, "practice", mode=mode, settings={"winnable": False}, anew=world.chance(0.3))
    if room and world.chance(0.5):
        await play(world, person, room["room"], stop=world.chance(0.5))


@step(0.5)
async def practice_again(world):
    race, runner = finished_run(world)
    fields = world.pick([{}, {"race": race}, {"race": race, "player": runner.id, "moves": 1}])
    await world.ask(world.player(), "practice_again", **fields)


def _offline_game(world):
    """Few deals, so that it often continues the player's practice, or has parted from it."""
    seed, mode = world.pick(["spare-a", "spare-b"]), world.pick(["standard", "dash"])
    game = Game.from_seed(seed, Rules(undo=True), MODES[mode].target)
    moves = line_to(game, 3)[: world.pick([1, 3, 99])] + world.pick([[], [], ["*"]])
    times = [1000 * number for number in range(len(moves))]
    return {"seed": seed, "mode": mode, "target": game.target, "moves": moves, "times": times, "elapsed_ms": 10**6}


@step(0.6)
async def practice_resume(world):
    person = world.pick(world.players()[:2])
    room = await world.ask(person, "practice_resume", game=_offline_game(world))
    if room and world.chance(0.4):
        await play(world, person, room["room"], stop=world.chance(0.5))


@step(0.6)
async def practice_played(world):
    await world.ask(world.pick(world.players()[:2]), "practice_played", game=_offline_game(world))


@step(1)
async def hint(world):
    if not world.server.has_solver:
        raise Skip
    await world.ask(person := world.player(), "practice", settings={"winnable": False})
    await world.ask(person, "hint")


@step(1.5)
async def review(world):
    if not world.server.has_solver:
        raise Skip
    (race, runner), reader = finished_run(world), world.player()
    if await world.ask(reader, "review", race=race, player=runner.id):
        world.memory.shown.add((reader.id, world.facts.races[race]["result"]["seed"]))


@step(0.6)
async def challenge_player(world):
    person, mode = world.player(), world.pick(["easy", "dash"])
    room = await world.ask(person, "challenge_player", player=f"id:{world.some_id()}", mode=mode)
    await _attempt(world, person, room)
