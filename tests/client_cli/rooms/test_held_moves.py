"""Moves made offline, while another device takes the seat."""

import signal

import pytest

from crescent_cli.connection import Connection
from crescent_cli.home.screens.home import HomeScreen
from crescent_cli.local import files, identities
from crescent_cli.rooms.actions.move_keeper import MoveKeeper
from crescent_cli.rooms.plain.narrator import Narrator
from crescent_cli.rooms.screens.room import RoomScreen
from crescent_cli.ui.actions.notices import notices
from crescent_shared.protocol import requests
from tests.client_cli.driver import showing
from tests.client_cli.fronts import in_plain
from tests.support.lines import SEED, known_win
from tests.support.programs import PlainClient, eventually
from tests.support.proxy import Proxy
from tests.support.wire import race


@pytest.fixture
async def laptop(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    ann.room_code, ann.rival = await race(ann, bob, seed=SEED), bob
    return ann


@pytest.fixture
async def line(sqlite_site, laptop):
    async with Proxy(int(sqlite_site.url.rpartition(":")[2])) as proxy:
        yield proxy


async def test_the_screen_tells_of_moves_that_the_other_device_has_overtaken(laptop, line):
    async with Connection(line.url, token=laptop.token) as ann:
        await ann.send(requests.Join(room=laptop.room_code))
        async with showing(lambda: RoomScreen(ann)) as screen:
            await ann.until(lambda: ann.playing)
            line.go_down()
            for move in known_win()[:8]:
                ann.play(move)
            await laptop.ok("join", room=laptop.room_code)
            await laptop.play(["*"])
            line.is_down = False
            await screen.answer(("moves made here", "\n"), ("8 unsent moves were dropped", ""))


async def test_a_player_whose_line_is_lost_is_told_to_play_on(laptop, line):
    async with Connection(line.url, token=laptop.token) as ann:
        await ann.send(requests.Join(room=laptop.room_code))
        async with showing(lambda: RoomScreen(ann)) as screen:
            await screen.see("Home 0/96")
            line.go_down()
            await screen.see("Play on")


async def test_plain_stops_promising_once_the_clock_has_run_out(laptop, line, capsys, monkeypatch):
    async with Connection(line.url, token=laptop.token) as ann:
        await ann.send(requests.Join(room=laptop.room_code))
        await ann.until(lambda: ann.playing)
        ann.listeners.append(narrate := Narrator(ann))
        line.go_down()
        await ann.until(lambda: not ann.online)
        assert "time may be up" not in capsys.readouterr().out
        monkeypatch.setattr(Connection, "remaining_ms", 0)
        narrate()
        assert "time may be up" in capsys.readouterr().out


async def test_plain_stays_to_send_them(laptop, line, home, crescent):
    await crescent("link", (await laptop.ok("link"))["code"], "--server", line.url)
    with PlainClient(home, "join", laptop.room_code) as terminal:
        await terminal.see("Time left")
        line.go_down()
        await terminal.see("Connection lost. Play on")
        terminal.type(*known_win()[:8], "players")
        await terminal.see(r"(?s)Connection lost.*Bob")
        await laptop.ok("join", room=laptop.room_code)
        line.is_down = False
        await terminal.see("8 moves made here are not sent yet")
        terminal.type("here")
        await laptop.rival.next(where=lambda frame: any(row["moves"] == 8 for row in frame.get("players", [])))


@pytest.fixture
async def killed_with_moves_unsent(laptop, line, home, crescent):
    await crescent("link", (await laptop.ok("link"))["code"], "--server", line.url)
    with PlainClient(home, "join", laptop.room_code) as terminal:
        await terminal.see("Time left")
        terminal.type(*known_win()[:2])
        await laptop.rival.next(where=lambda frame: any(row["moves"] == 2 for row in frame.get("players", [])))
        line.go_down()
        await terminal.see("Connection lost. Play on")
        terminal.type(*known_win()[2:8], "players")
        await terminal.see(r"(?s)Connection lost.*Bob")
        terminal.process.kill()
    line.is_down = False


async def test_the_next_terminal_sends_the_moves_of_one_that_was_killed(killed_with_moves_unsent, laptop, home):
    with PlainClient(home, "join", laptop.room_code):
        await laptop.rival.next(where=lambda frame: any(row["moves"] == 8 for row in frame.get("players", [])))
        await eventually(lambda: not any(home.rglob("*.unsent")))


async def test_the_home_screen_calls_for_saved_moves(killed_with_moves_unsent, laptop):
    async with showing(HomeScreen) as screen:
        await screen.answer(("Your last moves are not sent yet", "1"), ("Home", ""))
        await laptop.rival.next(where=lambda frame: any(row["moves"] == 8 for row in frame.get("players", [])))


async def test_playing_in_another_room_costs_no_saved_move(killed_with_moves_unsent, laptop, home, sqlite_site):
    cat = await sqlite_site.player("Cat")
    with PlainClient(home, "join", await race(laptop, cat, seed=SEED)) as terminal:
        await terminal.see("Time left")
        terminal.type(known_win()[0])
        await cat.next(where=lambda frame: any(row["moves"] == 1 for row in frame.get("players", [])))
    with PlainClient(home, "join", laptop.room_code):
        await laptop.rival.next(where=lambda frame: any(row["moves"] == 8 for row in frame.get("players", [])))


@pytest.mark.parametrize("has_moved_on", [False, True])
async def test_the_next_terminal_tells_of_moves_that_it_is_too_late_for(
    killed_with_moves_unsent, laptop, home, has_moved_on
):
    await laptop.ok("join", room=laptop.room_code)
    for racer in (laptop, laptop.rival):
        await racer.ok("stop")
    if has_moved_on:
        await laptop.next("result")
        await laptop.ok("rematch")
    with PlainClient(home, "join", laptop.room_code) as terminal:
        await terminal.see("Your last 6 moves did not reach the server in time")


@pytest.fixture
async def next_room(killed_with_moves_unsent, laptop):
    """The race with the saved moves is over, and its players have gone on to another."""
    await laptop.ok("join", room=laptop.room_code)
    for racer in (laptop, laptop.rival):
        await racer.ok("stop")
    await laptop.next("result")
    return await race(laptop, laptop.rival)


async def test_plain_tells_of_moves_that_another_rooms_race_never_got(next_room, home):
    with PlainClient(home, "join", next_room) as terminal:
        await terminal.see("Your last 6 moves did not reach the server in time")
    assert not any(home.rglob("*.unsent"))


async def test_the_screen_tells_of_moves_that_another_rooms_race_never_got(next_room, laptop, line):
    async with Connection(line.url, token=laptop.token) as ann:
        await ann.send(requests.Join(room=next_room))
        async with showing(lambda: RoomScreen(ann)) as screen:
            await screen.see("Your last 6 moves")


async def test_plain_reads_one_board_on_its_return_with_saved_moves(killed_with_moves_unsent, laptop, line, capsys):
    async with Connection(line.url, token=laptop.token) as ann:
        ann.listeners += [MoveKeeper(ann).hear, Narrator(ann)]
        await ann.send(requests.Join(room=laptop.room_code))
        await ann.until(lambda: ann.playing)
        assert capsys.readouterr().out.count("Time left") == 1


@pytest.fixture
def interruptible():
    """A shell's background job ignores Ctrl-C, and passes that on to the programs that it starts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


async def test_plain_says_that_moves_are_unsent_when_it_is_interrupted(laptop, line, home, crescent, interruptible):
    await crescent("link", (await laptop.ok("link"))["code"], "--server", line.url)
    with PlainClient(home, "join", laptop.room_code) as terminal:
        await terminal.see("Time left")
        line.go_down()
        await terminal.see("Connection lost. Play on")
        terminal.type(known_win()[0], "players")
        await terminal.see(r"(?s)Connection lost.*Bob")
        terminal.process.send_signal(signal.SIGINT)
        await terminal.see("Join again to send them")


async def test_signing_out_forgets_unsent_moves(killed_with_moves_unsent, crescent, home):
    assert "has not reached the server" in (await crescent("account", "sign-out", status=1)).err
    assert any(home.rglob("*.unsent"))
    await crescent("account", "sign-out", "--yes")
    assert not any(home.rglob("*.unsent"))


async def test_a_screen_that_has_lost_its_seat_shows_no_clock_and_no_rival(laptop, line):
    async with Connection(line.url, token=laptop.token) as ann:
        await ann.send(requests.Join(room=laptop.room_code))
        async with showing(lambda: RoomScreen(ann)) as screen:
            await screen.see("Bob")
            await laptop.ok("join", room=laptop.room_code)
            await screen.see("playing somewhere else")
            assert "Bob" not in screen.text and " left" not in screen.text


async def test_a_room_frame_renames_a_player_in_the_chat(laptop, line):
    async with Connection(line.url, token=laptop.token) as ann:
        await ann.send(requests.Join(room=laptop.room_code))
        await laptop.rival.ok("chat", text="Hello")
        await ann.until(lambda: ann.chat)
        await laptop.rival.ok("rename", name="Rob")
        await ann.until(lambda: any(row.name == "Rob" for row in ann.room.players))
        assert [said.player.name for said in ann.chat] == ["Rob"]


async def test_plain_plays_on_after_a_line_of_chat_that_cannot_be_sent(laptop, line, capsys):
    async with Connection(line.url, token=laptop.token) as ann:
        await ann.send(requests.Join(room=laptop.room_code))
        async with in_plain(ann, capsys) as terminal:
            await terminal.see("Time left")
            line.go_down()
            await terminal.see("Connection lost")
            terminal.type("say are you there")
            terminal.type("*")
            await terminal.see("that was not done")
            await ann.until(lambda: ann.unsent_moves)


async def test_the_player_is_told_if_moves_cannot_be_saved(laptop, line, home):
    async with Connection(line.url, token=laptop.token) as ann:
        ann.listeners.append(MoveKeeper(ann).hear)
        await ann.send(requests.Join(room=laptop.room_code))
        await ann.until(lambda: ann.playing)
        home.mkdir(exist_ok=True)
        (home / "identities").write_text("no folder")
        ann.play(known_win()[0])
        await eventually(lambda: "cannot save your moves" in notices.first())


async def test_the_player_is_told_if_saved_moves_are_damaged(laptop, line, home):
    files.save(identities.unsent_file(laptop.id, laptop.room_code), {"race": 1})
    async with Connection(line.url, token=laptop.token) as ann:
        ann.listeners.append(MoveKeeper(ann).hear)
        await ann.send(requests.Join(room=laptop.room_code))
        await eventually(lambda: "cannot be read" in notices.first())
