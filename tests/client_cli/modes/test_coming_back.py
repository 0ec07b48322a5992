"""Race now, challenges, the daily deal and the first screen, in the terminal."""

import json
from asyncio import to_thread

import pytest

from crescent_cli.connection import Connection
from crescent_cli.home.screens.home import HomeScreen
from crescent_cli.options import options
from crescent_cli.players.actions.sign_in import signed_in
from tests.client_cli.driver import showing
from tests.support.programs import PlainClient, eventually, run
from tests.support.proxy import Proxy
from tests.support.wire import finish, finish_elsewhere, finished_race, until_reply


@pytest.fixture(autouse=True)
async def ann(home, sqlite_site, hurried):
    """A peer with the identity that the terminal has."""
    options.server, options.name = (await sqlite_site.start(solver_queue=0)).url, "Ann"
    async with signed_in(None) as connection:
        return await sqlite_site.player(token=connection.token)


@pytest.fixture
async def bob(sqlite_site):
    return await sqlite_site.player("Bob")


async def at_home(screen):
    await eventually(lambda: isinstance(screen.app.screen, HomeScreen) and not screen.app.screen._busy)


async def test_a_player_practises_until_a_rival_comes_and_then_asks_for_the_next(bob):
    async with showing(HomeScreen) as screen:
        await screen.answer(("Online:", "r"), ("Sprint.", "2"), ("Looking for a rival", "s"), ("hint", ""))
        await bob.ok("quick", mode="sprint", wait=0)
        await bob.board()
        await screen.answer(("Bob", "r xy"))
        await finish((bob, 1))
        await screen.answer(("Rating: 927 (-73)", ""), ("race again", "n"), ("Looking for a rival at Sprint", "q"))
        await at_home(screen)


async def test_the_first_screen_leads_from_an_answered_challenge_to_both_replays(ann, bob):
    code = (await ann.ok("challenge", race=await finished_race((ann, 2))))["challenge"]
    await bob.ok("accept", challenge=code)
    await bob.ok("start")
    await bob.board()
    await finish((bob, 3))
    async with showing(HomeScreen, (170, 40)) as screen:
        await screen.answer(("has been answered", "1"), ("beat it", "1"), ("Bob: move 0", "c"))
        assert "Ann (ghost): move 0" in screen.text


async def test_a_challenge_shows_the_score_to_beat_and_one_key_sends_one_back(ann, bob):
    code = (await bob.ok("challenge", race=await finished_race((bob, 2))))["challenge"]
    async with showing(HomeScreen) as screen:
        await screen.answer(("Join by", "j"), ("Invitation or code", f"{code}\n"), ("To beat: 2/96", "\n"))
        await screen.answer(("Home 0/96", "xy"), ("challenge back", "\n"), ("Home 0/96", ""))
        await finish_elsewhere(ann, "challenge_back", challenge=code)
    assert (await bob.ok("overview"))["challenged"][0]["challenger"]["name"] == "Ann"


async def test_the_daily_says_what_is_coming_and_then_the_place_among_todays_players(bob):
    await bob.ok("daily")
    await bob.ok("start")
    await bob.board()
    await finish((bob, 2))
    async with showing(HomeScreen) as screen:
        await screen.answer(("no result yet", "d"), ("You have one attempt", "\n"), ("Home 0/96", "xy"))
        await screen.answer(("Place 2 of 2, streak: 1", "q"))
        await at_home(screen)
        await screen.see("Daily deal: 0/96")


async def test_a_leaderboard_leads_to_a_profile_with_the_score_and_a_challenge(ann, bob):
    await finished_race((bob, 3), (ann, 2))
    async with showing(HomeScreen) as screen:
        await screen.answer(("Leaderboards", "l"), ("Fastest", "1"), ("1138", "1"), ("won 0, lost 1", "c"))
        await screen.answer(("How do you want to play?", "2"), ("This run goes to your rival", ""))


async def test_quick_in_a_pipe_waits_for_its_race_and_prints_the_result(home, bob):
    with PlainClient(home, "quick", "--person") as plain:
        plain.type("*", "stop")
        plain.process.stdin.close()
        await plain.see("Waiting for a person who wants to play Easy")
        await bob.ok("quick", mode="easy")
        await bob.board()
        await finish((bob, 1))
        await eventually(lambda: plain.process.poll() == 0)
        assert "Rating: 927 (-73)" in plain.text


async def test_the_commands_print_what_the_screens_show(home, ann, bob):
    await finished_race((ann, 3), (bob, 2), time_limit=300)
    bare, history = [
        (await to_thread(run, "crescent", *words, home=home)).stdout for words in ([], ["history", "--json"])
    ]
    (row,) = json.loads(history)["races"]
    assert "Daily deal: no result yet" in bare and (row["mode"], row["outcome"]) == ("sprint", "won")


async def test_one_key_joins_whoever_is_waiting(bob):
    async with showing(HomeScreen) as screen:
        await screen.see("Online:")
        await bob.ok("quick", mode="sprint", wait=None)
        await screen.answer(("Somebody is waiting to play Sprint", "w"), ("Home 0/96", ""))


async def test_the_first_screen_is_told_of_changes_after_a_lost_line(ann, sqlite_site):
    async with Proxy(int(sqlite_site.url.rpartition(":")[2])) as line, Connection(line.url, token=ann.token) as home:
        await home.request("overview", follow=True)
        line.cut()
        await home.until(lambda: not home.online)
        await home.until(lambda: home.online)
        await ann.ok("create")
        await eventually(lambda: home.overview.calls)


@pytest.fixture
async def answered(ann, bob):
    code = (await bob.ok("challenge", race=await finished_race((bob, 2))))["challenge"]
    await ann.ok("accept", challenge=code)
    await ann.ok("start")
    await ann.board()
    await finish((ann, 1))
    await until_reply(ann, "overview", lambda reply: reply["answered"])
    return code


@pytest.mark.parametrize(("key", "row", "choice"), [("g", "your 1 to their 2", "2"), ("p", "Bob (ghost)", "1")])
async def test_the_first_screen_leads_from_an_answered_challenge_to_one_back(answered, key, row, choice):
    async with showing(HomeScreen) as screen:
        await screen.type(key)
        await screen.see("Esc: cancel")
        await screen.answer((row, choice), ("Challenge back", "1"), ("This run goes to your rival", ""))


async def test_a_command_leads_from_an_answered_challenge_to_one_back(answered, crescent):
    flags = ["--server", options.server, "--name", "Ann"]
    assert f"crescent challenge --back {answered}" in (await crescent("challenges", *flags)).out
    assert "This run goes to your rival" in (await crescent("challenge", "--back", answered, *flags)).out


@pytest.fixture
async def waiting(ann, bob):
    await bob.ok("challenge_player", player="Ann", mode="easy")
    await bob.ok("start")
    await bob.board()
    await finish((bob, 1))
    return (await until_reply(ann, "overview", lambda reply: reply["challenged"]))["challenged"][0]["challenge"]


async def test_the_first_screen_declines_a_challenge(waiting, ann):
    async with showing(HomeScreen) as screen:
        await screen.type("g")
        await screen.answer(("Decline a challenge", "3"), ("1  To beat", "1"))
        await until_reply(ann, "overview", lambda reply: not reply["challenged"])


async def test_a_command_declines_a_challenge(waiting, ann, crescent):
    await crescent("challenge", "--decline", waiting, "--server", options.server, "--name", "Ann")
    assert (await ann.ok("overview"))["challenged"] == []


@pytest.mark.parametrize("command", [["record", "--player", "Bob"], ["replay"]])
async def test_a_command_warns_before_it_shows_a_deal_that_is_out_as_a_challenge(waiting, bob, crescent, command):
    shown = await crescent(*command, bob.race, "--server", options.server, "--name", "Ann")
    assert "you can only practise it" in shown.err


async def test_a_command_challenges_a_player_by_name(ann, bob, crescent):
    await crescent("challenge", "--player", "bob", "--mode", "sprint", "--server", options.server, typed="start")
    await finish_elsewhere(ann, "challenge_player", player="Bob", mode="sprint")
    await until_reply(bob, "overview", lambda reply: reply["challenged"])
