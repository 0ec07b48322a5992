"""What a player is told: the operator's notices, each race's board, and links worth scanning."""

import pytest
from websockets.asyncio.server import serve

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Server
from crescent_cli.home.screens.home import HomeScreen
from crescent_cli.options import options
from crescent_cli.players.actions.servers import connect
from crescent_cli.rooms.plain import narrator
from crescent_cli.rooms.screens.room import RoomScreen
from crescent_cli.rooms.text import qr_lines
from crescent_cli.tournaments.text.link_sheet import link_sheet
from crescent_cli.ui.screens import ticker
from crescent_shared.protocol import requests
from tests.client_cli.driver import showing
from tests.client_cli.later_server import WELCOME, board, room
from tests.support.programs import eventually

pytestmark = pytest.mark.usefixtures("home")


def notice(text, number=1):
    return {"type": "notice", "number": number, "text": text, "remaining_ms": 60_000}


@pytest.fixture
async def racing(later):
    later.script["join"] = [room(phase="running"), board()]
    connection = await connect(Server.parse(later.url), name="Ann")
    await connection.send(requests.Join(room="FHK"))
    await connection.until(lambda: connection.playing)
    yield connection
    await connection.__aexit__()


async def test_a_notice_is_narrated_once_as_plain_text(later, racing, capsys):
    racing.listeners.append(narrator.Narrator(racing))
    await later.announce(notice("Back\x1b[2J soon"), notice("Back\x1b[2J soon"), notice("Last", 2))
    await racing.until(lambda: racing.notice and racing.notice.number == 2)
    assert capsys.readouterr().out.count("operator: Back[2J soon") == 1


async def test_a_notice_stays_out_of_a_commands_json(later, crescent):
    later.script |= {"hello": [WELCOME, notice("Back soon")], "rooms": {"type": "rooms", "rooms": []}}
    done = await crescent("rooms", "--json", "--server", later.url, "--name", "Ann")
    assert "Back soon" in done.err and "Back soon" not in done.out


async def test_a_notice_outlasts_the_keys_of_a_race_until_it_is_withdrawn(later, racing):
    async with showing(lambda: RoomScreen(racing)) as screen:
        await later.announce(notice("[b]Back soon"))
        await screen.answer(("[b]Back soon", "a\x1b"), ("[b]Back soon", ""))
        await later.announce(notice(""))
        await eventually(lambda: "Back soon" not in screen.text)


async def test_a_long_notice_is_shown_a_part_at_a_time_and_then_no_more(later, monkeypatch):
    now = 0
    monkeypatch.setattr(ticker, "monotonic", lambda: now)
    later.script["visit"] = [{"type": "visit"}, notice("word " * 35 + "Finis")]
    later.script["overview"] = {"type": "error", "code": "limit", "message": "Later."}
    options.server = later.url
    async with showing(HomeScreen) as screen:
        await screen.see("operator: word")
        now += ticker.READ_SECONDS
        await screen.see("Finis")
        now += ticker.READ_SECONDS
        assert "word" not in screen.text


async def test_each_rematch_prints_its_board_though_its_run_has_the_address_of_the_last(
    later, racing, monkeypatch, capsys
):
    monkeypatch.setattr(narrator, "id", lambda _: 1, raising=False)
    racing.listeners.append(narrator.Narrator(racing))
    for race in ("r2", "r3"):
        await later.announce(room(race=race), room(race=race, phase="running"), board(race=race))
    await racing.until(lambda: racing.run and racing.run.race == "r3")
    assert capsys.readouterr().out.count("Time left") == 2


async def test_a_move_that_is_piped_in_before_the_start_says_that_it_waits(sqlite_site, crescent):
    flags = ["--server", (await sqlite_site.start(solver_queue=0)).url, "--name", "Ann", "--countdown", 1]
    said = (await crescent("host", *flags, typed="start\n*\n*\nstop")).out
    assert said.count("Waiting for the race") == 1 and said.index("Waiting for") < said.index("Time left")


@pytest.mark.parametrize(
    ("host", "is_drawn"), [("localhost", False), ("127.0.0.1", False), ("[::1]", False), ("192.168.1.5", True)]
)
def test_a_qr_code_is_drawn_only_for_a_link_that_a_phone_can_open(host, is_drawn):
    link = f"http://{host}:8765/t/FHK#LMQ"
    assert (bool(qr_lines(link)), "<svg" in link_sheet("Cup", [("Ann", link)])) == (is_drawn, is_drawn)


async def test_a_token_does_not_follow_a_redirect_to_another_address(later):
    def redirect(socket, _request):
        response = socket.respond(302, "")
        response.headers["Location"] = Server.parse(later.url).socket_url
        return response

    async with serve(None, "127.0.0.1", 0, process_request=redirect) as old:
        with pytest.raises(ConnectionError, match="has moved"):
            await Connection(f"127.0.0.1:{old.sockets[0].getsockname()[1]}", token="secret").__aenter__()
    assert later.received == []


@pytest.mark.parametrize(("reason", "words"), [("banned", "has banned you"), ("closed", "has closed")])
async def test_being_put_out_by_the_operator_is_narrated(later, racing, capsys, reason, words):
    racing.listeners.append(narrator.Narrator(racing))
    await later.announce({"type": "unseated", "room": "FHK", "reason": reason})
    await racing.until(lambda: racing.unseated)
    assert words in capsys.readouterr().out
