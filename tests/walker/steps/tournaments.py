"""Making, entering, playing and reading tournaments."""

import base64
import json
from datetime import timedelta

from tests.walker.steps.accounts import sign_in
from tests.walker.steps.rooms import play, play_out, some_settings
from tests.walker.table import Skip, step
from tests.walker.world import Person

MOST_UNFINISHED = 2
DAY = 86_400


def ids(rows):
    return [row["id"] for row in rows]


def unfinished(world):
    return [event for event in world.tournaments() if event["phase"] != "finished"]


def some_event(world):
    return world.recent(world.tournaments())


async def organise(world, event, type, /, **fields):
    """Now and then it is somebody else who tries."""
    person = world.player(ids(event["organisers"]) if world.chance(0.97) else None)
    fields["tournament"] = event["tournament"]
    reply = await world.ask(person, type, **fields)
    if tag := world.asked[-1][3].get("tag"):
        reply = await world.ask(person, type, **fields, agreed=tag)
    return reply


def _some_plan(world):
    format = world.pick(["series", "swiss", "knockout", "round_robin"])
    plan = {"format": format, "seeding": world.pick(["rating", "roster"]), "registration": world.chance(0.9)}
    plan["settings"] = some_settings(world) | {"countdown": 0}
    if format in ("series", "swiss"):
        plan["rounds"] = world.pick([1, 2, 2, 3])
    if format != "knockout" and world.chance(0.35):
        plan |= {"window": world.pick([DAY, 7 * DAY]), "zone": world.pick(["UTC", "Europe/Berlin"])}
        plan["settings"]["open_boards"] = world.chance(0.05)  # which is refused
    elif format == "series":
        plan |= world.pick([{}, {"finalists": 2}, {"drop": plan["rounds"] - 1}])
    elif format == "knockout":
        plan["best_of"] = world.pick([1, 1, 3])
    if world.chance(0.3):
        plan["auto_advance"] = world.pick([None, 0, 60])
    if format == "series" and not plan.keys() & {"window", "finalists"} and world.chance(0.6):
        plan["drop_in"] = True
    if world.chance(0.6 if "drop_in" in plan else 0.15):
        plan["starts_at"] = (world.server.now + timedelta(hours=1)).isoformat()
        plan["repeat"] = world.pick([None, "daily", "weekly"])
    return plan


async def _fill(world, event):
    for person in world.sample(world.players(), world.pick([2, 3, 4, 4, 5])):
        await world.ask(person, "tournament_join", tournament=event["tournament"])


@step(3)
async def tournament_create(world):
    if len(unfinished(world)) >= MOST_UNFINISHED:
        raise Skip
    latest = [event for event in world.tournaments() if not event["next_edition"]]
    if latest and world.chance(0.5):
        earlier = world.recent(latest)
        made = await world.ask(
            world.player(ids(earlier["organisers"])), "tournament_create", after=earlier["tournament"]
        )
    else:
        made = await world.ask(world.player(), "tournament_create", name="Club night", **_some_plan(world))
    if made and world.chance(0.8):
        await _fill(world, made)


@step(2)
async def tournament_join(world):
    event = world.pick(unfinished(world))
    code = world.pick([event["tournament"], event["lasting"] or event["tournament"]])
    await world.ask(world.player(), "tournament_join", tournament=code, ask_first=world.chance(0.2))


def club_night(world):
    return world.recent(event for event in world.tournaments() if event["options"]["drop_in"])


@step(1)
async def chat_of_club_night(world):
    await world.ask(world.player(), "chat", tournament=club_night(world)["tournament"], text="Good luck")


def open_rooms(world, event):
    own = (room for room in world.facts.rooms.values() if room.tournament and room.tournament[0] == event["tournament"])
    return [room for room in own if room.phase != "finished"]


async def _attempt(world, room):
    for person in world.players(room.seated):
        await world.ask(person, "join", room=room.code)
        await world.ask(person, "start")
        await play(world, person, room.code)


async def _play_round(world, event):
    rooms = open_rooms(world, event)
    playable = [room for room in rooms if world.players(room.seated if room.phase == "lobby" else room.racing)]
    if not playable or world.chance(0.1):
        await organise(world, event, "tournament_close")
    for room in playable if world.chance(0.6) else playable[:1]:
        await (_attempt(world, room) if event["options"]["window"] else play_out(world, room.code))


@step(14)
async def carry_on(world):
    """Whatever brings a tournament nearer to its end."""
    event = world.pick(unfinished(world))
    if event["paused"]:
        await organise(world, event, "tournament_pause", paused=False)
    elif event["step"] == "racing":
        await _play_round(world, event)
    elif event["step"] == "check_in":
        await organise(world, event, "tournament_start")
    elif not await organise(world, event, "tournament_next"):
        for applicant in ids(event["applicants"]):
            await organise(world, event, "tournament_admit", player=applicant)
        await _fill(world, event)


def _some_link(world):
    code = world.recent(world.memory.links)
    return code, *world.memory.links[code]


@step(1.5)
async def personal_link(world):
    await world.ask(world.anyone(), "personal_link", code=_some_link(world)[0])


@step(1.5)
async def open_personal_link(world):
    code, _, player = _some_link(world)
    await sign_in(world, world.people[player], code=code)


@step(1.5)
async def tournament_claim(world):
    (code, tournament, made_for), person = _some_link(world), world.player()
    if await world.ask(person, "tournament_claim", tournament=tournament, code=code):
        world.pass_names(made_for, person.id)


def note_links(world, reply):
    for link in reply["invitations"] if reply else ():
        person = world.people.setdefault(link["id"], Person(link["name"], link["id"]))
        person.token = None
        world.secrets.add(link["code"])
        world.memory.links[link["code"]] = reply["tournament"], link["id"]
        world.note_name(link["id"], link["name"])


@step(0.2)
async def roster_read(world):
    await world.ask(world.player(), "roster_read", file=base64.b64encode(b"Name\nAnn Lee\nBob Ray\n").decode())


@step(0.2)
async def qr_codes(world):
    await world.ask(world.player(), "qr_codes", links=["http://localhost/t/ABCDEF"])


@step(0.3)
async def tournaments(world):
    await world.ask(world.player(), "tournaments")


@step(0.7)
async def tournament_export(world):
    format, code = world.pick(["json", "json", "csv", "markdown"]), some_event(world)["tournament"]
    fields = {"tournament": code, "format": format, "season": format != "json" and world.chance(0.4)}
    part = await world.ask(world.anyone(), "tournament_export", **fields)
    if format == "json" and not part["more"]:
        json.loads(part["text"])


def _reading(type):
    async def read(world):
        await world.ask(world.anyone(), type, tournament=some_event(world)["tournament"])

    return read


for _type in ("tournament_watch", "tournament_report", "tournament_rooms", "tournament_season"):
    step(0.5, _type)(_reading(_type))


@step(0.7)
async def tournament_round(world):
    event = some_event(world)
    number = world.pick(range(1, event["round"] + 1))
    await world.ask(world.anyone(), "tournament_round", tournament=event["tournament"], round=number)
