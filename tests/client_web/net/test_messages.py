"""The page takes its own server's frames as they come, with no reader in between."""

import json

import pytest

from crescent_shared.protocol.replies import SERVER_MESSAGE
from tests.support.lines import SEED, known_win
from tests.support.programs import eventually
from tests.support.wire import lobby, race

pytestmark = pytest.mark.asyncio(loop_scope="module")
SENT_ONLY_IF_SET = {
    "progress": {"near": None},
    "ack": {"position": None},
    "error": {"suggestion": None},
}  # as scripts/message_types.js has it


async def test_frames_that_the_server_writes_by_hand_have_every_field_of_their_models(cup):
    ann, bob = await cup.enter("Ann", "Bob")
    await cup.act("next")
    await cup.play_match(ann, bob, 1)
    await ann.next("result")
    await ann.ok("tournament_report", tournament=cup.code)
    assert {"ack", "progress", "room", "tournament"} <= {frame["type"] for frame in ann.frames}
    for frame in ann.frames:
        frame.pop("ref", None)
        whole = SERVER_MESSAGE.validate_python(frame).model_dump(mode="json")
        assert SENT_ONLY_IF_SET.get(frame["type"], {}) | frame == whole


async def with_extra_frames(tab, extra):
    """After each of the server's frames, the page also gets those that `extra` makes of it."""

    def relay(socket):
        def pass_on(text):
            for frame in (json.loads(text), *extra(json.loads(text))):
                socket.send(json.dumps(frame))

        socket.connect_to_server().on_message(pass_on)

    await tab.page.route_web_socket("**/ws*", relay)
    return tab


async def test_a_message_of_an_unknown_type_is_ignored(new_tab, new_peer, own):
    ann = await new_peer(own("Ann"))
    tab = await with_extra_frames(await new_tab(player=ann), lambda _: [{"type": "hologram", "room": 1}])
    await tab.open(f"/r/{await race(ann, seed=SEED)}")
    await tab.labels()
    await tab.play(known_win()[:1])
    await tab.stop_run()
    await tab.page.locator(".chart").wait_for()


@pytest.mark.parametrize(
    ("reason", "words"),
    [("banned", "operator has banned this player"), ("kicked", "host has removed you"), ("closed", "room has closed")],
)
async def test_a_player_is_told_why_the_seat_is_gone(new_tab, new_peer, own, reason, words):
    def unseating(frame):
        return [{"type": "unseated", "room": frame["room"], "reason": reason}] if frame["type"] == "room" else []

    ann = await new_peer(own("Ann"))
    tab = await with_extra_frames(await new_tab(player=ann), unseating)
    await tab.open(f"/r/{await lobby(ann)}")
    await tab.see(words)


async def test_a_daily_lobby_that_has_closed_offers_todays_deal(new_tab, new_peer, own):
    def closing(frame):
        return [{"type": "unseated", "room": frame["room"], "reason": "closed"}] if frame["type"] == "room" else []

    ann = await new_peer(own("Ann"))
    tab = await with_extra_frames(await new_tab(player=ann), closing)
    await tab.open(f"/r/{(await ann.ok('daily'))['room']}")
    await tab.press("Play today's deal")
    await eventually(lambda: "daily" in tab.sent)
