"""An organiser's acts."""

from tests.walker.steps.tournaments import (
    DAY,
    club_night,
    ids,
    note_links,
    open_rooms,
    organise,
    some_event,
    unfinished,
)
from tests.walker.table import step

UNDOABLE = ("withdraw", "disqualify", "correct", "rerun", "cancel", "invite", "organiser_remove", "roster")


def _entrant(world, event):
    return world.pick(ids(event["standings"]))


def _started(world):
    return world.recent(event for event in world.tournaments() if event["round"])


def _at(world, *steps):
    return world.pick(event for event in unfinished(world) if event["step"] in steps)


@step(1)
async def tournament_next(world):
    await organise(world, _at(world, "registration", "break"), "tournament_next", ask_first=world.chance(0.2))


@step(0.5)
async def tournament_start(world):
    await organise(world, _at(world, "check_in"), "tournament_start")


@step(0.7)
async def tournament_close(world):
    await organise(world, _at(world, "racing"), "tournament_close", ask_first=world.chance(0.2))


@step(1)
async def tournament_roster(world):
    names = [world.new_name("Roster") for _ in range(world.pick([1, 1, 2]))]
    event = _at(world, "registration", "break")
    listed = [row["name"] for row in event["standings"][:1] if world.chance(0.3)]  # as in an updated roster
    note_links(world, await organise(world, event, "tournament_roster", names=[*listed, *names]))


@step(1.2)
async def tournament_invite(world):
    event = some_event(world)
    player = world.pick(ids(event["standings"] + event["invited"]))
    reply = await organise(world, event, "tournament_invite", player=player)
    if reply and reply["invitations"][0]["id"] == player:  # its devices are signed out
        await world.hang_up(world.people[player])
    elif reply:
        world.pass_names(player, reply["invitations"][0]["id"])
    note_links(world, reply)


@step(0.3)
async def tournament_invite_unused(world):
    note_links(world, await organise(world, some_event(world), "tournament_invite_unused"))


@step(0.2)
async def tournament_links(world):
    await organise(world, some_event(world), "tournament_links")


@step(0.6)
async def tournament_skip(world):
    await organise(world, world.pick(event for event in unfinished(world) if event["lasting"]), "tournament_skip")


@step(0.4)
async def tournament_mute(world):
    event, person = club_night(world), world.player()
    await world.ask(person, "chat", tournament=event["tournament"], text="Buy now")
    for muted in (True, False):
        await organise(world, event, "tournament_mute", player=person.id, muted=muted)


@step(0.2)
async def tournament_muted(world):
    await organise(world, club_night(world), "tournament_muted")


@step(0.6)
async def tournament_configure(world):
    changes = {
        "rounds": 2,
        "check_in": 30,
        "auto_advance": world.pick([None, 60]),
        "season_best": world.pick([1, None]),
    }
    changes |= {"registration": world.chance(0.7), "window": 2 * DAY, "starts_at": None, "repeat": None}
    await organise(world, some_event(world), "tournament_configure", **dict([world.pick(changes.items())]))


@step(0.6)
async def tournament_pause(world):
    event = world.pick(unfinished(world))
    await organise(world, event, "tournament_pause", paused=not event["paused"])


@step(0.5)
async def tournament_extend(world):
    event = _at(world, "check_in", "racing")
    room = world.pick([None, None, *(room.code for room in open_rooms(world, event))])
    await organise(world, event, "tournament_extend", seconds=world.pick([60, DAY]), room=room)


@step(1)
async def tournament_admit(world):
    event = some_event(world)
    out = [row for row in event["standings"] if row["status"] != "active"]
    await organise(
        world, event, "tournament_admit", player=world.pick([*ids(event["applicants"] + out), world.some_id()])
    )


@step(1.2)
async def tournament_withdraw(world):
    event = world.pick(unfinished(world))
    player = _entrant(world, event)
    if world.chance(0.3):
        await world.ask(world.player([player]), "tournament_withdraw", tournament=event["tournament"])
    else:
        await organise(world, event, "tournament_withdraw", player=player)


@step(0.7)
async def tournament_disqualify(world):
    event = some_event(world)
    await organise(world, event, "tournament_disqualify", player=_entrant(world, event), reason="Seen cheating")


@step(3.5)
async def tournament_correct(world):
    event = _started(world)
    match = world.recent(one for one in event["matches"] if one["finished"] and one["race"] and not one["void"])
    place = world.pick([1, 1, 1, 2, 2, len(match["players"]), None])
    fields = {"round": match["round"], "player": world.pick(match["players"]), "place": place}
    await organise(world, event, "tournament_correct", **fields, tied=bool(place) and world.chance(0.2))


@step(0.9)
async def tournament_rerun(world):
    event = _started(world)
    await organise(world, event, "tournament_rerun", leg=world.pick([None, event["leg"], event["leg"], 0]))


@step(6)
async def tournament_undo(world):
    report = world.memory.reports[some_event(world)["tournament"]]
    line = world.recent(line["number"] for line in report["log"] if line["act"] in UNDOABLE and not line["undone"])
    await organise(world, report["tournament"], "tournament_undo", line=line if world.chance(0.7) else None)


@step(0.6)
async def tournament_organiser(world):
    await organise(world, some_event(world), "tournament_organiser", player=world.some_id())


@step(0.5)
async def tournament_organiser_remove(world):
    event = some_event(world)
    if len(event["organisers"]) == 1 and world.chance(0.7):  # the only one cannot go
        event = await organise(world, event, "tournament_organiser", player=world.player().id) or event
    await organise(world, event, "tournament_organiser_remove", player=world.pick(ids(event["organisers"])))


@step(0.2)
async def tournament_announce(world):
    await organise(world, some_event(world), "tournament_announce", text="Tea at nine")


@step(0.3)
async def tournament_cancel(world):
    await organise(world, world.pick(unfinished(world)), "tournament_cancel")
