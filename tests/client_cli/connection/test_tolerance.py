"""The client against a later server, which sends what this release has never met."""

import asyncio
import json

import pytest

from crescent_cli.connection import Connection, Refusal
from crescent_cli.rooms.screens.room import RoomScreen
from crescent_cli.tournaments.screens.tournament import TournamentScreen
from crescent_shared.codes import LocalCode
from crescent_shared.protocol import REVISION, requests
from tests.client_cli.driver import showing
from tests.client_cli.later_server import ANN, RESULT, RULES, SETTINGS, STANDING, START, board, report, room, tournament
from tests.support.programs import PlainClient, run

pytestmark = pytest.mark.usefixtures("home")
CANNOT_READ = "cannot read the server's answer"
ACK = {"type": "ack", "race": "r1", "seq": 1, "home": 0, "state": "playing"}


async def racing(later, ann):
    later.script["join"] = [room(phase="running"), board()]
    await ann.send(requests.Join(room="FHK"))
    await ann.until(lambda: ann.playing)


async def fails_as_unreadable(awaitable):
    with pytest.raises(Refusal) as raised:
        await awaitable
    return raised.value.code == LocalCode.UNREADABLE


@pytest.fixture
def crescent(later, home):
    return lambda *words: asyncio.to_thread(run, "crescent", *words, "--server", later.url, "--name", "Ann", home=home)


async def test_hello_gives_the_revision(later, ann):
    assert later.of_type("hello")[0]["revision"] == REVISION


@pytest.mark.parametrize("frame", [{"type": "fireworks"}, {"type": "progress"}, {"type": [], "ref": {}}, "[1]", "{"])
async def test_an_announcement_that_cannot_be_read_is_skipped(later, ann, frame):
    await later.announce(frame, room())
    await ann.until(lambda: ann.room)
    assert len(later.of_type("hello")) == 1


async def test_rules_beyond_todays_bounds_are_played(later, ann):
    later.script["move"] = ACK | {"state": "on_a_roll"}
    await racing(later, ann)
    ann.play("*")
    await ann.flush()
    assert (ann.run.seq, ann.game.position.reshuffles) == (1, 98)


async def test_ids_go_back_as_they_came(later, ann):
    later.script["join"] = [room(room="a.b", phase="running", race="r/1"), board(race="r/1")]
    later.script["move"] = ACK | {"race": "r/1"}
    await ann.request("join", room="a.b")
    await ann.until(lambda: ann.playing)
    await later.hang_up()
    ann.play("*")
    await ann.flush()
    assert (later.of_type("join")[-1]["room"], later.of_type("move")[-1]["race"]) == ("a.b", "r/1")


@pytest.mark.parametrize("reply", [{"type": "rooms", "rooms": 7}, {"type": "halls"}, {"type": "error"}, {}])
async def test_a_reply_that_cannot_be_read_fails_its_request(later, ann, reply):
    later.script["rooms"] = reply
    assert await fails_as_unreadable(ann.send(requests.Rooms()))
    assert await fails_as_unreadable(ann.request("rooms"))


async def test_a_reply_of_another_type_fails_a_typed_request(later, ann):
    later.script["rooms"] = {"type": "pong"}
    assert await fails_as_unreadable(ann.send(requests.Rooms()))


async def test_the_connection_outlives_a_reply_that_cannot_be_read(later, ann):
    later.script |= {"rooms": {"type": "rooms"}, "ping": {"type": "pong"}}
    await fails_as_unreadable(ann.send(requests.Rooms()))
    assert await ann.send(requests.Ping()) and len(later.of_type("hello")) == 1


async def test_a_welcome_that_cannot_be_read_fails_the_entry(later):
    later.script["hello"] = {"type": "welcome"}
    assert await fails_as_unreadable(Connection(later.url, name="Ann").__aenter__())


async def test_a_welcome_that_cannot_be_read_ends_reconnecting(later, ann):
    later.script["hello"] = {"type": "welcome"}
    await later.hang_up()
    assert await fails_as_unreadable(ann.until(lambda: ann.room))


@pytest.mark.parametrize("ack", [{"type": "ack"}, ACK | {"position": {"piles": ["JOKER"]}}])
async def test_after_an_ack_that_cannot_be_read_a_fresh_board_confirms_the_move(later, ann, ack):
    await racing(later, ann)
    later.script |= {"move": ack, "join": [room(phase="running"), board("*")]}
    ann.play("*")
    await ann.flush()
    assert (ann.run.seq, ann.game.position) == (1, START.play("*").position) and len(later.of_type("move")) == 1


async def test_after_a_refusal_that_cannot_be_read_the_move_is_taken_back(later, ann):
    later.script["move"] = {"type": "refused"}
    await racing(later, ann)
    ann.play("*")
    await ann.until(lambda: len(later.of_type("join")) == 2)
    assert (ann.run.pending, ann.game.position) == ([], START.position)


async def test_a_move_refused_with_a_new_code_is_taken_back(later, ann):
    later.script["move"] = {"type": "refused", "race": "r1", "seq": 1, "code": "cursed", "message": "No."}
    await racing(later, ann)
    ann.play("*")
    await ann.flush()
    assert ann.game.position == START.position


@pytest.mark.parametrize(
    "frame",
    [
        {"type": "board"},
        {"type": "result"},
        board(position={}),
        board(position=START.position.to_json() | {"piles": ["AS"] * 20}),
        board(moves=["teleport"]),
    ],
)
async def test_nobody_waits_for_a_board_or_result_that_cannot_be_read(later, ann, frame):
    await later.announce(room(phase="running"), frame)
    assert await fails_as_unreadable(ann.until(lambda: ann.playing or ann.result))


@pytest.mark.parametrize(
    ("frames", "words"),
    [
        ([room()], "reshuffles: 99"),
        ([room(phase="half_time")], "Room FHK · half time"),
        ([room(you={"stage": "voting", "headline": "Vote now", "offers": ["vote"]})], "Vote now"),
        ([room(phase="running"), board()], "on hold"),
        ([room(phase="finished"), RESULT], "1  Ann     5"),
        ([room(), {"type": "unseated", "room": "FHK", "reason": "banned"}], "operator has banned you"),
        ([room(), {"type": "unseated", "room": "FHK", "reason": "idle"}], "no longer in this room"),
        ([room(phase="running"), {"type": "board"}], CANNOT_READ),
    ],
)
async def test_the_rooms_screen_shows_what_it_does_not_know(later, ann, frames, words):
    async with showing(lambda: RoomScreen(ann)) as screen:
        await later.announce(*frames)
        await screen.see(words)


@pytest.mark.parametrize(
    ("phase", "key", "words"),
    [
        ("suspended", "escape", "double knockout · round 1 of 999 · counting votes"),
        ("open", "escape", "Ann (on leave)"),
        ("suspended", "tab", "Bob — ?"),
        ("suspended", "t", "head to head: 1 = 1"),
    ],
)
async def test_the_tournaments_screen_shows_what_it_does_not_know(later, ann, phase, key, words):
    later.script |= {"tournament_watch": tournament(phase=phase), "tournament_report": report()}
    await ann.send(requests.TournamentWatch(tournament="LMQ"))
    async with showing(lambda: TournamentScreen(ann)) as screen:
        await screen.pilot.press(key)
        await screen.see(words)


async def test_plain_mode_tells_of_a_room_that_it_does_not_know(later, home):
    later.script["join"] = room()
    with PlainClient(home, "join", f"{later.url}/r/FHK", "--name", "Ann") as ann:
        await ann.see("(?s)reshuffles: 99.*Type leave\\.")
        await later.announce({"type": "fireworks"}, room(phase="half_time"), room(phase="running"), board())
        await ann.see("Bob: 0/96 home, on hold")
        await later.announce(room(phase="finished"), RESULT)
        await ann.see("1 +Ann +5")


async def test_plain_mode_tells_of_a_ban(later, crescent):
    later.script["watch"] = [room(), {"type": "unseated", "room": "FHK", "reason": "banned"}]
    assert "operator has banned you" in (await crescent("watch", "FHK")).stdout


async def test_plain_mode_tells_of_a_tournament_that_it_does_not_know(later, crescent):
    later.script["tournament_watch"] = [tournament(), tournament(phase="finished", step="over")]
    output = (await crescent("tournament", "watch", "LMQ")).stdout
    assert "double knockout" in output and "Ann (on leave)" in output


OPEN_ROOM = {"room": "FHK", "host": "Bob", "phase": "half_time", "player_count": 2, "settings": SETTINGS}
PAST_RACE = {"race": "r1", "finished": "", "kind": "relay", "ranked": True, "seed": None, "player_count": 2}


@pytest.mark.parametrize(
    ("command", "reply", "value"),
    [
        ("rooms", {"type": "rooms", "rooms": [OPEN_ROOM]}, "half_time"),
        (
            "leaderboard",
            {"type": "leaderboard", "board": "all_time", "rows": [ANN | {"rank": 1, "value": 3}]},
            "all_time",
        ),
        ("history", {"type": "history", "races": [PAST_RACE | {"rules": RULES, "standing": STANDING}]}, "r1"),
        ("tournament standings LMQ", report(), "head_to_head"),
    ],
)
async def test_a_lookup_prints_a_value_that_it_does_not_know(later, crescent, command, reply, value):
    later.script[reply["type"]] = reply
    as_text, as_json = await crescent(*command.split()), await crescent(*command.split(), "--json")
    assert value.replace("_", " ") in as_text.stdout
    assert value in json.dumps(json.loads(as_json.stdout)) and not as_json.stderr


async def test_a_command_explains_a_reply_that_cannot_be_read(later, crescent):
    later.script["rooms"] = {"type": "rooms"}
    done = await crescent("rooms", "--json")
    assert (done.returncode, done.stdout) == (1, "") and CANNOT_READ in done.stderr
