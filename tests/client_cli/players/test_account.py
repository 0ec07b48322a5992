"""Keeping one's name, and looking after one's account, from the command line and the screens."""

import asyncio
import json
import re
import shutil
import subprocess
from contextlib import asynccontextmanager

import pytest

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Server
from crescent_cli.home.screens.home import HomeScreen
from crescent_cli.options import options
from crescent_cli.players.actions.sign_in import signed_in
from crescent_cli.rooms.actions.entrance import create_room
from crescent_cli.rooms.screens.room import RoomScreen
from crescent_cli.ui.actions.notices import notices
from tests.client_cli.driver import showing
from tests.client_cli.later_server import HANG_UP, WELCOME
from tests.support import programs
from tests.support.programs import BIN, ENVIRONMENT
from tests.support.proxy import Proxy

KEY = r"\w{4}(?:-\w{4}){5}"
RACE = ("host", "--countdown", 0, "--no-winnable")
PLAYED = "start\n*\nstop\n"


@pytest.fixture
async def url(sqlite_site, crescent):
    """Of a server on which this computer is Ann."""
    await sqlite_site.start(solver_queue=0)
    await crescent("stats", "--server", sqlite_site.url, "--name", "Ann")
    return sqlite_site.url


@pytest.fixture
async def key(url, crescent):
    return re.search(KEY, (await crescent("recovery")).out)[0]


@pytest.fixture
async def laptop(url, key, crescent):
    await crescent("recover", key, "--server", url, on="laptop")


@pytest.fixture
def wrong_data(tmp_path):
    with programs.Server(tmp_path / "wrong", None, "--solver-queue", 0) as server:
        yield server


@asynccontextmanager
async def hosting():
    async with signed_in(None) as connection:
        await create_room(connection, {"countdown": 0})
        async with showing(lambda: RoomScreen(connection)) as screen:
            yield screen


async def account(crescent, *flags, on="home"):
    return json.loads((await crescent("account", "--json", *flags, on=on)).out)


async def is_free(site, name):
    return (await (await site.connect()).ask("hello", protocol=1, name=name))["type"] == "welcome"


@pytest.mark.parametrize("command", ["recover KEY", "link KEY", "recover", "recover -"])
async def test_a_key_signs_in_on_another_computer(url, key, crescent, command):
    sloppy = key.lower().replace("-", " ")
    await crescent(*(word.replace("KEY", sloppy) for word in command.split()), "--server", url, on="new", typed=sloppy)
    assert (await account(crescent, on="new"))["player"]["name"] == "Ann"


async def test_a_key_is_not_replaced_without_a_yes(url, key, crescent):
    await crescent("recovery", status=1)
    await crescent("recover", key, "--server", url, on="new")


async def test_a_replaced_key_stops_working(url, key, crescent):
    await crescent("recovery", typed="y")
    assert "replaced" in (await crescent("recover", key, "--server", url, on="new", status=1)).err


async def test_the_key_is_offered_after_the_first_race_only_and_not_in_the_output(url, crescent):
    first, second = [await crescent(*RACE, typed=PLAYED) for _ in range(2)]
    assert "recovery" in first.err and "recovery" not in first.out + second.out + second.err


async def test_the_key_is_offered_after_a_tournaments_last_race(url, sqlite_site, crescent):
    bob = await sqlite_site.player("Bob")
    settings = {"countdown": 0, "winnable": False}
    cup = (await bob.ok("tournament_create", name="Cup", rounds=1, check_in=0, settings=settings))["tournament"]
    async with signed_in(None) as ann:
        await ann.request("tournament_join", tournament=cup)
    await bob.ok("tournament_join", tournament=cup)
    await bob.ok("join", room=(await bob.ok("tournament_next", tournament=cup))["room"])
    await bob.ok("ready", ready=True)
    await bob.board()
    await bob.ok("stop")
    done = await crescent("join", cup, typed="*\nstop")
    assert "Result" in done.out and "recovery" in done.err


async def test_the_screen_offers_the_key_at_the_result(url):
    async with hosting() as screen:
        await screen.answer(("Enter start", "\n"), ("Home 0/96", "xy"), ("press k", ""), ("Enter rematch", "k"))
        await screen.see("It is not shown again")
        assert re.search(KEY, screen.text)


async def test_a_taken_name_says_how_to_get_it_back(url, crescent):
    assert "crescent recover" in (await crescent("stats", "--server", url, "--name", "Ann", on="new", status=1)).err


async def test_a_server_that_has_moved_takes_the_key_where_it_says_that_the_name_is_taken(sqlite_site, key, crescent):
    await sqlite_site.restart()
    done = await crescent("link", "--server", sqlite_site.url, typed=key, at_terminal=True)
    assert "is taken" in done.err and (await account(crescent))["devices"] == 2


async def test_a_key_with_a_slip_does_not_become_a_name(url, key, crescent):
    done = await crescent("link", "--server", url, on="new", typed=f"{key[:-1]}O", at_terminal=True, status=1)
    assert "recovery key is wrong" in done.err


async def test_no_token_goes_to_another_address(url, later, crescent):
    later.script["hello"] = {"type": "error", "code": "name_taken", "message": "Taken."}
    await crescent("link", "--server", later.url, status=1)
    assert [hello.get("token") for hello in later.of_type("hello")] == [None]


@pytest.mark.parametrize("on", ["home", "laptop"])
async def test_every_device_follows_a_new_name(laptop, crescent, on):
    await crescent("account", "rename", "Anna")
    await crescent("rooms", on=on)
    for flags in ([], ["--name", "Anna"], ["--name", "Ann"]):
        assert (await account(crescent, *flags, on=on))["player"]["name"] == "Anna"


async def test_a_name_can_be_changed_back(url, crescent):
    for name in ("Anna", "Ann", "ANN"):
        await crescent("account", "rename", name)
    assert (await account(crescent))["player"]["name"] == "ANN"


async def test_signing_others_out_also_voids_a_copy_of_this_computers_token(laptop, home, crescent):
    shutil.copytree(home, home.with_name("thief"))
    await crescent("account", "sign-out-others", "--yes")
    for other in ("thief", "laptop"):
        assert "no longer knows this computer as Ann" in (await crescent("account", on=other, status=1)).err
    assert (await account(crescent))["devices"] == 1


async def test_signing_others_out_warns_of_a_terminal_that_is_playing(url, crescent):
    async with signed_in(None, to_play=True):
        assert "join again" in (await crescent("account", "sign-out-others", status=1)).err


async def test_the_fresh_token_is_saved_though_the_reply_to_signing_out_is_lost(later, crescent):
    def hello(request):
        return WELCOME | {"has_key": False, "token": request.get("token") or ("fresh" if request["code"] else "old")}

    answers = iter([HANG_UP, {"type": "error", "code": "limit", "message": "Later."}])
    later.script |= {"hello": hello, "link": {"type": "link", "code": "FHK", "remaining_ms": 1}}
    later.script |= {"sign_out_others": lambda _: next(answers)}
    await crescent("link", "--server", later.url, "--name", "Ann")
    await crescent("account", "sign-out-others", "--yes", status=1)
    await crescent("link")
    assert later.of_type("hello")[-1]["token"] == "fresh"


async def test_signing_out_voids_every_token_of_this_computer_and_no_other(key, laptop, home, crescent):
    await crescent("recover", key)
    shutil.copytree(home, home.with_name("thief"))
    await crescent("account", "sign-out", "--yes")
    await crescent("account", on="thief", status=1)
    assert not list(home.glob("identities/*.json")) and (await account(crescent, on="laptop"))["devices"] == 1


async def test_signing_out_names_whoever_is_still_signed_in_here(key, crescent):
    await crescent("stats", "--name", "Bob")
    assert "Signed in here: Ann" in (await crescent("account", "sign-out", "--yes", "--name", "Bob")).out


async def test_signing_out_warns_of_a_missing_key_and_waits_for_a_yes(url, crescent):
    assert "you will lose Ann" in (await crescent("account", "sign-out", status=1)).err
    await crescent("account")


@pytest.mark.parametrize("meanwhile", ["delete", "sign-out"])
async def test_a_player_is_their_old_self_once_the_right_data_is_back(sqlite_site, wrong_data, crescent, meanwhile):
    right_port = Server.parse((await sqlite_site.start(solver_queue=0)).url).port
    async with Proxy(right_port) as line:
        ann = ["--server", line.url, "--name", "Ann"]
        await crescent("stats", *ann)
        before = await account(crescent)
        line.target_port = wrong_data.port
        assert "now a new player" in (await crescent("history", *ann)).err
        await crescent("account", meanwhile, "--yes")
        line.target_port = right_port
        assert await account(crescent, *ann) == before


async def test_an_open_terminal_shows_and_saves_a_name_that_another_device_gives(url, sqlite_site, home):
    async with hosting() as screen:
        connection = screen.app.screen._connection
        phone = await sqlite_site.player(code=(await connection.request("link")).code)
        await phone.ok("rename", name="Anna")
        await connection.until(lambda: connection.player.name == "Anna")
        assert notices.first() == "Ann is now called Anna." and '"Ann"' not in (home / "settings.json").read_text()


async def test_the_data_is_saved_for_its_owner_alone(url, crescent, tmp_path):
    await crescent("account", "download", path := tmp_path / "mine.json")
    assert "Ann" in str(json.loads(path.read_bytes())) and path.stat().st_mode & 0o077 == 0


async def test_nothing_is_deleted_without_a_yes(url, crescent):
    await crescent("account", "delete", status=1)
    await crescent("account")


async def test_a_deleted_account_leaves_nothing_on_this_computer(url, home, crescent):
    await crescent("account", "rename", "Anna")
    await crescent("account", "delete", "--yes")
    assert not list(home.glob("identities/*.json")) and "Ann" not in (home / "settings.json").read_text()


@pytest.mark.parametrize(("command", "status"), [("history", 1), ("rooms", 0), ("account", 1)])
async def test_another_device_says_what_happened_and_registers_nobody(sqlite_site, laptop, crescent, command, status):
    await crescent("account", "delete", "--yes")
    done = await crescent(command, on="laptop", typed="start", status=status)
    assert done.err.count("has been deleted") == 1 and "recovery key" not in done.err
    assert await is_free(sqlite_site, "Ann")


async def test_an_open_connection_gives_up_once_its_account_is_deleted(sqlite_site):
    phone = await sqlite_site.player("Ann")
    async with Proxy(Server.parse(sqlite_site.url).port) as line, Connection(line.url, token=phone.token) as laptop:
        await phone.ok("erase", player=phone.id)
        line.cut()
        assert (await programs.eventually(lambda: laptop.failure)).code == "deleted"


async def test_a_name_that_is_given_starts_afresh_and_says_so(laptop, crescent):
    await crescent("account", "delete", "--yes")
    assert "Ann is now a new player" in (await crescent("history", "--name", "Ann", on="laptop")).err


async def test_a_name_that_is_typed_after_being_signed_out_becomes_the_usual_one(laptop, crescent):
    await crescent("account", "delete", "--yes")
    await crescent("history", on="laptop", typed="Bea", at_terminal=True)
    assert (await account(crescent, on="laptop"))["player"]["name"] == "Bea"


async def test_a_device_that_is_signed_out_can_forget_the_player(laptop, crescent):
    await crescent("account", "delete", "--yes")
    await crescent("account", "delete", "--yes", on="laptop")
    assert (await crescent("rooms", on="laptop")).err == ""


async def test_a_block_is_listed_until_it_is_lifted(url, sqlite_site, crescent):
    await sqlite_site.player("Bob")
    await crescent("block", "bob")
    assert "Blocked: Bob" in (await crescent("account")).out
    await crescent("unblock", "Bob")
    assert (await account(crescent))["blocked"] == []


async def test_a_rooms_chat_reports_and_blocks(url, sqlite_site):
    bob = await sqlite_site.player("Big Bob")
    async with hosting() as screen:
        await bob.ok("join", room=screen.app.screen._connection.room.room)
        await bob.ok("chat", text="you oaf")
        await screen.answer(("you oaf", "t/report big bob so rude\n"), ("has gone to", "t/block Big Bob\n"))
        await screen.see("Big Bob is blocked")
        assert "you oaf" not in screen.text
        cat = await sqlite_site.player("Cat")
        await cat.ok("join", room=screen.app.screen._connection.room.room)
        await cat.ok("chat", text="still here")
        await screen.see("still here")  # above that notice, which takes two rows


async def test_the_home_screen_renames(url):
    async with showing(HomeScreen) as screen:
        await screen.answer(("Your account", "a"), ("/privacy", "2"), ("Your new name", "Anna\n"))
        await screen.see("You are now Anna")


async def test_the_home_screen_takes_a_key(url, key, monkeypatch, tmp_path):
    monkeypatch.setenv("CRESCENT_HOME", str(tmp_path / "new"))
    options.server = url
    async with showing(HomeScreen) as screen:
        await screen.answer(("Your account", "a"), ("no name on", "1"), ("Your recovery key:", f"{key}\n"))
        await screen.see("You are now Ann")


async def test_a_rosters_player_takes_a_name_of_their_own_and_keeps_the_entry(url, sqlite_site, crescent):
    boss = await sqlite_site.player("Boss")
    cup = (await boss.ok("tournament_create", name="Cup"))["tournament"]
    (entry,) = (await boss.ok("tournament_roster", tournament=cup, names=["Cy"]))["invitations"]
    await crescent("join", f"{url}/t/{cup}#{entry['code']}", on="new", typed="quit")
    await crescent("account", "rename", "Cyril", on="new")
    assert "Cyril" in (await crescent("tournament", "join", cup, on="new", typed="players\nquit")).out
    assert len((await boss.ok("tournament_watch", tournament=cup))["standings"]) == 1


async def with_a_full_disk(home, *words):
    command = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", BIN / "crescent", *words]
    environment = ENVIRONMENT | {"CRESCENT_HOME": str(home)}
    return await asyncio.to_thread(subprocess.run, command, input="", capture_output=True, text=True, env=environment)


async def test_a_download_that_fails_leaves_the_one_before(url, home, tmp_path):
    (path := tmp_path / "mine.json").write_text("old")
    done = await with_a_full_disk(home, "account", "download", path)
    assert path.read_text() == "old" and str(path) in done.stderr and not list(tmp_path.glob(".*.tmp"))


async def test_a_deletion_that_cannot_be_noted_here_is_said_to_be_done(url, home):
    assert "The server has done it" in (await with_a_full_disk(home, "account", "delete", "--yes")).stderr


async def test_somebody_elses_damaged_file_does_not_stop_a_sign_out(url, home, crescent):
    (home / "identities" / "other.json").write_text("{")
    await crescent("account", "sign-out", "--yes")
