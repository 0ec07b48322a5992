"""`room.you.may` is exact: what it lists is not refused for who asks or when, and the rest is, or changes nothing."""

from tests.walker.table import step
from tests.walker.world import is_ok

ABOUT_WHO_OR_WHEN = {"hello_first", "not_host", "not_seated", "muted", "wrong_phase", "sealed", "race_over", "run_over"}


def _requests(world, room):
    """With fields that give no cause for a refusal."""
    you = room["you"]
    anyone = world.pick(room["players"] or [{"id": "nobody"}])["id"]
    plain = ("stop", "end", "rematch", "result_seen", "leave", "peek_stop", "own_run")
    return {type: {} for type in plain} | {
        "join": {"room": room["room"]},
        "ready": {"ready": world.chance(0.5)},
        "start": {"force": True},
        "configure": {"settings": {"grace": world.pick(range(30, 600))}},
        "add_bot": {"level": "beginner"},
        "kick": {"player": world.pick(you["removable"] or [anyone])},
        "chat": {"text": "Good luck"},
        "peek": {"player": room["may_peek"] or anyone},
        "move": {"seq": 4000, "move": "*"},  # out of order, so it is never made
    }


async def _look(world):
    """Mostly somebody who has been there a while, so that it is a `room` which was pushed that is tried."""
    looking = [one for one in world.connected() if one.client.room and one.client.room["room"] in world.facts.rooms]
    if looking and world.chance(0.6):
        return world.pick(looking)
    room = world.recent(world.facts.rooms.values())
    person = world.player(room.seated) if world.chance(0.6) else world.anyone()
    await world.ask(person, "join" if person.id and world.chance(0.7) else "watch", room=room.code)
    return person


@step(5)
async def try_a_right(world):
    person = await _look(world)
    await world.hear_all(person)
    room = person.client.room or world.pick([])
    may, requests = room["you"]["may"], _requests(world, room)
    for type in [type for type in requests if type not in may]:
        before = world.facts.version_of(room["room"])
        reply = await world.look(person, type, **requests[type])
        is_unchanged = world.facts.version_of(room["room"]) == before
        assert not is_ok(reply) or is_unchanged, f"{type} is not listed in {may}, and was done"
    type = world.pick(type for type in requests if type in may)
    (reply,) = await world.ask_all(person, type, [requests[type]])
    assert reply.get("code") not in ABOUT_WHO_OR_WHEN, f"{type} is listed in {may}, and refused: {reply}"
