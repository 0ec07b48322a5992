"""Rooms, and playing in a room of any kind."""

from crescent_shared.game.modes import MODES
from crescent_shared.game.places import goes_home
from crescent_shared.game.position import Position
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from tests.walker.table import Skip, step
from tests.walker.world import is_ok

LONGEST_LINE = 60


def some_settings(world):
    settings = MODES[world.pick(MODES)].settings() | {
        "countdown": world.pick([0, 0, 0, 5]),
        "open_boards": world.chance(0.2),
    }
    near = {"target": world.pick([1, 2, 3, 10])}  # which greedy moves reach
    return settings | world.pick([{}, {}, {}, near, near, {"time_limit": 90}, {"rules": {"face_down": True}}])


def _rooms(world, *phases):
    return [room for room in world.facts.rooms.values() if not phases or room.phase in phases]


def _hosted(world, *phases):
    return [room for room in _rooms(world, *phases) if room.kind == "casual"]


async def _seated(world, rooms, *, host=False):
    """Somebody who has a seat in one of these, and looks at it."""
    room = world.recent(rooms)
    person = world.player([room.host] if host and world.chance(0.9) else room.seated)
    await world.ask(person, "join", room=room.code)
    return person, room


def _line(world, game, home):
    """Greedy moves towards so many more cards home. Under `face_down` only one can be foreseen."""
    moves, goal = [], game.home + home
    while not moves or (game.home < goal and len(moves) < LONGEST_LINE and game.state == "playing"):
        legal = game.legal_moves()
        homeward = [move for move in legal if goes_home(move) and home]
        shifts = [move for move in legal if not goes_home(move)]
        moves.append("*" if "*" in legal and not homeward and world.chance(0.3) else world.pick(homeward or shifts))
        game = game.play(moves[-1])
    return moves


async def _choose_moves(world, room, board, rules, target):
    if rules.face_down:
        return ["*"]
    is_within_reach = rules.reshuffles > 3 or target == 32
    if world.server.has_solver and board["seq"] == 0 and is_within_reach and world.chance(0.3):
        job = {"seed": room.seed, "rules": rules.to_json(), "target": target, "level": "hard", "time_limit": 86_400}
        return [move for _, move in await world.server.hurry.worker.ask("plan", job)]
    game = Game(rules, Position.from_json(board["position"]), target=target)
    return _line(world, game, world.pick([0, 1, 1, 2, 2, 3, 4, 10]))


async def play(world, person, code, *, stop=True):
    """Takes the seat, makes some moves if the run is open, and ends it."""
    if not (shown := await world.ask(person, "join", room=code)) or shown["phase"] != "running" or shown["paused"]:
        return
    await world.hear_all(person)
    room, board = world.facts.rooms[code], person.client.board
    if person.id not in room.racing:
        return
    assert board and board["race"] == room.race, f"{person.label} has an open run and no board"
    target = world.memory.targets[room.race] = shown["settings"]["target"]
    moves = await _choose_moves(world, room, board, Rules(**shown["settings"]["rules"]), target)
    sent = [{"race": room.race, "seq": seq, "move": move} for seq, move in enumerate(moves, board["seq"] + 1)]
    person.client.board = None
    for ack in filter(is_ok, await world.ask_all(person, "move", sent)):
        best, _ = world.memory.played.get((room.race, person.id), (0, 0))
        world.memory.played[room.race, person.id] = max(best, ack["home"]), ack["seq"]
        assert (ack["state"] == "won") == (ack["home"] == target), f"with a target of {target}: {ack}"
    if stop:
        await world.ask(person, "stop", race=room.race)


async def play_out(world, code):
    """Nearly everyone there plays. The others stop with no move."""
    room = world.facts.rooms.get(code)
    for person in world.players(room.racing) if room else ():
        if world.chance(0.15):
            await world.server.wait(world.pick([1, 7]))
        if world.chance(0.9):
            await play(world, person, code)
        elif await world.ask(person, "join", room=code):
            await world.ask(person, "stop")


@step(1)
async def create(world):
    own = {"listed": world.chance(0.3)} | ({"seed": "chosen"} if world.chance(0.1) else {})
    return await world.ask(world.player(), "create", settings=some_settings(world) | own)


@step(2)
async def gather(world):
    """A room, some guests and a start."""
    room = (await create(world)) or world.pick([])
    for guest in world.sample(world.players(), world.pick([2, 2, 3])):
        await world.ask(guest, "join", room=room["room"])
        await world.ask(guest, "ready", ready=True)
    await world.ask(world.people[room["host"]], "start")


@step(2)
async def join(world):
    await world.ask(world.player(), "join", room=world.recent(_rooms(world)).code, resume=world.chance(0.2))


@step(1.5)
async def watch(world):
    await world.ask(world.anyone(), "watch", room=world.recent(_rooms(world)).code)


@step(1.5)
async def ready(world):
    person, _ = await _seated(world, _rooms(world, "lobby"))
    await world.ask(person, "ready", ready=world.chance(0.9))


@step(2)
async def start(world):
    person, _ = await _seated(world, _rooms(world, "lobby"), host=True)
    await world.ask(person, "start", force=world.chance(0.7))


@step(3)
async def move(world):
    room = world.recent(_rooms(world, "running"))
    await play(world, world.player(room.racing), room.code, stop=world.chance(0.6))


@step(3)
async def finish_race(world):
    await play_out(world, world.recent(_rooms(world, "running")).code)


@step(1)
async def stop(world):
    person, room = await _seated(world, _rooms(world, "running"))
    await world.ask(person, "stop", race=room.race)


@step(1)
async def end(world):
    person, _ = await _seated(world, _rooms(world, "running"), host=world.chance(0.6))
    await world.server.wait(world.pick([1, 181, 181]))
    await world.ask(person, "end")


@step(1)
async def leave(world):
    person, room = await _seated(world, _rooms(world))
    await world.ask(person, "leave", room=room.code)


@step(1)
async def rematch(world):
    """In Race now a rival must still be there, and the race starts once they have asked too."""
    room = world.recent(room for room in _rooms(world, "finished") if room.kind in ("casual", "quick"))
    people = world.sample(world.players(room.seated), world.pick([1, 2, 2]))
    for person in people:
        await world.ask(person, "join", room=room.code)
    if len(people) > 1 and world.chance(0.1):
        await world.ask(people[0], "block", player=people[1].id)
    for person in people:
        await world.ask(person, "rematch", race=room.race, ready=world.chance(0.7), next_bot=world.chance(0.3))


@step(0.5)
async def result_seen(world):
    person, _ = await _seated(world, _rooms(world, "finished"))
    await world.ask(person, "result_seen")


@step(1)
async def configure(world):
    person, _ = await _seated(world, _hosted(world, "lobby"), host=True)
    await world.ask(person, "configure", settings=some_settings(world))


@step(0.8)
async def kick(world):
    person, room = await _seated(world, _hosted(world), host=True)
    await world.ask(person, "kick", player=world.pick(room.seated))


@step(1.5)
async def add_bot(world):
    if not world.server.has_solver:
        raise Skip
    room = (await create(world)) or world.pick([])
    await world.ask(world.people[room["host"]], "add_bot", level="beginner")


@step(1)
async def chat(world):
    person, _ = await _seated(world, _rooms(world))
    await world.ask(person, "chat", text="Good luck")


@step(0.3)
async def mute(world):
    person, room = await _seated(world, _rooms(world))
    await world.ask(person, "mute", player=world.pick(room.seated), muted=world.chance(0.6))


@step(1)
async def peek(world):
    """All stop but one, and one of them looks."""
    room = world.recent(room for room in _rooms(world, "running") if len(room.racing) > 1)
    for person in (others := world.players(room.racing[1:])):
        await play(world, person, room.code)
    await world.ask(world.pick(others), "peek", player=room.racing[0])


@step(1.5)
async def look_at_open_boards(world):
    """Anybody tries, the round's other racers too, and stays while somebody plays."""
    room = world.recent(room for room in _rooms(world, "running") if room.open_boards and room.racing)
    rivals = [player for other in _rooms(world) if other.seed == room.seed for player in other.seated]
    person = world.player(rivals) if world.chance(0.4) else world.anyone()
    await world.ask(person, "watch", room=room.code)
    await world.ask(person, "peek", player=world.pick([None, *room.seated]))
    await play(world, world.player(room.racing), room.code, stop=False)


@step(0.4)
async def course(world):
    person = world.anyone()
    await world.ask(person, "watch", room=world.recent(_rooms(world)).code)
    await world.ask(person, "course")


@step(0.5)
async def peek_stop(world):
    person, _ = await _seated(world, _rooms(world, "running"))
    await world.ask(person, "peek_stop")


@step(0.4)
async def own_run(world):
    person, _ = await _seated(world, _rooms(world, "running", "finished"))
    await world.ask(person, "own_run")
