"""Typed and untyped requests: what is sent, what comes back, and what is repeated."""

import pytest

from crescent_cli.connection import Connection, Refusal, ServerError
from crescent_cli.ui.actions.typed_requests import checked
from crescent_shared.codes import Code
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.settings import Settings
from tests.client_cli.later_server import HANG_UP, RESULT, room, tournament


def after_one_loss(reply):
    answers = iter([HANG_UP, reply])
    return lambda _request: next(answers)


async def test_send_returns_the_typed_reply(sqlite_site):
    async with Connection((await sqlite_site.start()).url, name="Ann") as ann:
        reply = await ann.send(requests.Create())
        assert isinstance(reply, replies.Room) and reply.host == ann.player.id


async def test_send_raises_the_servers_error(sqlite_site):
    async with Connection((await sqlite_site.start()).url, name="Ann") as ann:
        with pytest.raises(ServerError) as raised:
            await ann.send(requests.Join(room="FHKLMQ"))
        assert raised.value.code == Code.NO_SUCH_ROOM


async def test_configure_changes_only_the_settings_that_it_names(sqlite_site):
    async with Connection((await sqlite_site.start()).url, name="Ann") as ann:
        await ann.send(requests.Create(settings=Settings(time_limit=77)))
        settings = (await ann.send(requests.Configure(settings=Settings(grace=5)))).settings
        assert (settings.time_limit, settings.grace) == (77, 5)


async def test_a_null_that_was_given_is_sent_and_defaults_are_not(later, ann):
    later.script["tournament_configure"] = tournament()
    await ann.send(requests.TournamentConfigure(tournament="LMQ", auto_advance=None))
    assert later.received[-1] == {"type": "tournament_configure", "tournament": "LMQ", "auto_advance": None}


async def test_request_sends_its_fields_unchecked(later, ann):
    later.script["create"] = room()
    await ann.request("create", settings={"time_limit": -1, "handicap": 3})
    assert later.received[-1] == {"type": "create", "settings": {"time_limit": -1, "handicap": 3}}


async def test_request_returns_the_reply_to_a_type_that_this_release_lacks(later, ann):
    later.script["weather"] = {"type": "forecast", "days": [{"rain": True}]}
    assert (await ann.request("weather", where="here")).days[0].rain


async def test_a_repeatable_request_is_sent_again_after_a_loss(later, ann):
    later.script["ping"] = after_one_loss({"type": "pong"})
    await ann.send(requests.Ping())
    assert len(later.of_type("ping")) == 2


@pytest.mark.parametrize("type", [*(name for name, model in requests.REQUESTS.items() if not model.repeatable), "new"])
async def test_a_request_that_may_act_twice_is_not_sent_again(later, ann, type):
    later.script[type] = HANG_UP
    with pytest.raises(Refusal) as raised:
        await ann.request(type)
    assert raised.value.code == "unavailable" and len(later.of_type(type)) == 1


@pytest.mark.parametrize(("entered_by", "returns_by"), [("daily", "join"), ("watch", "watch")])
async def test_only_a_request_that_takes_a_seat_returns_to_one(later, ann, entered_by, returns_by):
    later.script |= dict.fromkeys(("daily", "join", "watch"), room())
    await ann.request(entered_by)
    await later.hang_up()
    await ann.until(lambda: len(later.received) == 4)
    assert later.received[-1]["type"] == returns_by


@pytest.mark.parametrize(
    ("model", "fields"),
    [
        (requests.Create, {"settings": {"time_limit": 10**6}}),
        (requests.Create, {"settings": {"colour": "red"}}),
        (requests.Create, {"settings": {"rules": {"undo": True, "face_down": True}}}),
        (requests.Join, {"room": "привет"}),
        (requests.AddBot, {"level": "brutal"}),
    ],
)
async def test_a_typed_mistake_is_refused_in_the_servers_own_words(sqlite_site, model, fields):
    error = await (await sqlite_site.player("Ann")).ask(model.wire_type(), **fields)
    with pytest.raises(Refusal) as raised:
        checked(model, **fields)
    assert (raised.value.code, str(raised.value)) == (error["code"], error["message"])


def test_text_that_utf8_cannot_hold_is_sent_with_question_marks():
    assert checked(requests.Chat, text="caf\udce9").text == "caf?"


async def test_an_overview_that_is_no_longer_followed_is_not_asked_for_after_a_loss(later, ann):
    later.script["overview"] = answer = {"type": "rooms", "rooms": []}
    await ann.request("overview", follow=True)
    await ann.request("overview", follow=False)
    later.script["rooms"] = after_one_loss(answer)
    await ann.request("rooms")
    assert [frame["follow"] for frame in later.received if frame["type"] == "overview"] == [True, False]


async def test_a_ruling_reaches_a_result_that_is_still_shown_after_a_rivals_rematch(later, ann):
    lobby = room(race="r2", last_result=RESULT, you={"stage": "result"})
    later.script["join"] = [room(phase="finished"), RESULT, lobby]
    await ann.request("join", room="FHK")
    await ann.until(lambda: ann.room.race == "r2")
    await later.announce({"type": "ruling", "result": RESULT | {"void": True}}, {"type": "status", "available": False})
    await ann.until(lambda: not ann.available)
    assert ann.shown_result.void and ann.result is None
