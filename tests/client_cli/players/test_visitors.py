"""Reading with no name, lasting links, and private servers."""

import re
from types import SimpleNamespace

import pytest

from crescent_cli.connection import Connection
from crescent_cli.tournaments.screens.tournament import screen_for
from crescent_shared.protocol import requests
from tests.client_cli.driver import showing
from tests.support.admin import admin
from tests.support.wire import finished_race, lobby, race

FAR_AHEAD = 2**50


@pytest.fixture
async def club(sqlite_site):
    """Ann has beaten Bob, and runs a cup."""
    await sqlite_site.start(solver_queue=0)
    ann, bob = await sqlite_site.players("Ann", "Bob")
    finished = await finished_race((ann, 2), (bob, 1))
    cup = (await ann.ok("tournament_create", name="Cup"))["tournament"]
    await bob.ok("tournament_join", tournament=cup)
    return SimpleNamespace(site=sqlite_site, url=sqlite_site.url, ann=ann, bob=bob, race=finished, cup=cup)


async def test_what_is_public_is_read_with_no_name(club, crescent, home, tmp_path):
    url, cup = club.url, club.cup
    for command, expected in {
        f"leaderboard wins --server {url}": "Ann",
        "rooms": "No rooms",
        "stats Bob": "Bob",
        "profile Ann": f"{url}/u/{club.ann.id}",
        f"stats {url}/u/{club.bob.id}": "Bob",
        f"replay {url}/v/{club.race}": "Ann",
        f"record {url}/v/{club.race}?lang=ru --player {url}/u/{club.bob.id}": '"moves"',
        f"tournament standings {cup}": f"{url}/t/{cup}",
        f"tournament standings {url}/s/{cup} --markdown": "| Bob |",
        f"tournament season {cup}": f"{url}/s/{cup}",
        f"tournament season {cup} --markdown": "|",
        f"tournament log {cup}": "",
        f"tournament export {cup} {tmp_path}/cup.md": "Saved",
    }.items():
        done = await crescent(*command.split())
        assert expected in done.out and done.err == "", command
    assert not (home / "identities").exists()


async def test_a_command_that_reads_ones_own_things_takes_no_name(club, crescent, home):
    for command in ("history", "stats", "challenges", f"record {club.race}", f"tournament links {club.cup}"):
        assert "no name" in (await crescent(*command.split(), "--server", club.url, typed="Cy", status=1)).err
    assert "calendar.ics" in (await crescent("tournament", "calendar", club.cup, typed="Cy")).out
    assert not (home / "identities").exists()


async def test_a_name_that_is_given_to_a_reading_command_is_taken_and_then_used(club, crescent):
    await crescent("rooms", "--server", club.url, "--name", "Cy")
    assert "Cy" in (await crescent("profile")).out


async def test_a_visitor_watches_a_result_and_gets_its_link(club, crescent):
    done = await crescent("watch", f"{club.url}/r/{club.ann.of_type('result')[0]['room']}", typed="say hello\nplayers")
    assert re.search(r"1 +Ann", done.out) and "without a name" in done.out and f"/v/{club.race}" in done.out


@pytest.mark.parametrize("stage", [lobby, race, None])
async def test_a_visitor_sees_a_lobby_a_race_or_a_tournament_on_the_screen(club, home, stage):
    async with Connection(club.url, visit=True) as visitor:
        if stage:
            await visitor.send(requests.Watch(room=await stage(club.ann, club.bob)))
        else:
            await visitor.send(requests.TournamentWatch(tournament=club.cup))
        async with showing(lambda: screen_for(visitor)) as screen:
            await screen.see("Bob")


@pytest.fixture
async def invitation(sqlite_site):
    await sqlite_site.start(private=True, contact="ask Olga", solver_queue=0)
    return (await sqlite_site.nodes[0].ledger.invitations.issue(1, FAR_AHEAD))[0]


@pytest.mark.parametrize("command", ["leaderboard", "history --name Ann"])
async def test_a_private_server_says_so_and_what_to_do(sqlite_site, invitation, crescent, command):
    said = (await crescent(*command.split(), "--server", sqlite_site.url, status=1)).err
    assert "private" in said and "--invitation" in said


@pytest.mark.parametrize(
    ("command", "typed"),
    [
        ("join {url}/invite#{code}", "Ann"),
        ("rooms --server {url} --name Ann --invitation {code}", ""),
        ("link --server {url}", "Ann\nwrong\n{url}/invite#{code}"),
    ],
)
async def test_an_invitation_lets_a_new_name_in(sqlite_site, invitation, crescent, command, typed):
    parts = {"url": sqlite_site.url, "code": invitation.lower()}
    await crescent(*command.format(**parts).split(), typed=typed.format(**parts), at_terminal=True)
    assert "Ann" in (await crescent("profile")).out


async def test_a_private_server_offers_no_calendar(sqlite_site, invitation, crescent):
    who = ("--server", sqlite_site.url, "--name", "Ann", "--invitation", invitation)
    code = re.search(r"/t/(\w+)", (await crescent("tournament", "create", "Cup", "--window", "1d", *who)).out)[1]
    assert "calendar" not in (await crescent("join", code, typed="quit")).out
    assert "no calendars" in (await crescent("tournament", "calendar", code, status=1)).err


async def test_the_library_takes_an_invitation_and_a_key(sqlite_site, invitation):
    async with Connection(sqlite_site.url, name="Bot", invitation=invitation) as first:
        key = (await first.send(requests.Recovery())).key
    async with Connection(sqlite_site.url, key=key) as second:
        assert second.player == first.player


async def test_a_race_whose_players_have_all_gone_has_no_replay(club, crescent):
    cat, dan = await club.site.players("Cat", "Dan")
    shared = await finished_race((cat, 1), (dan, 2))
    for name in ("Cat", "Dan"):
        await admin(club.site, "erase", name)
    assert "no run left" in (await crescent("replay", f"{club.url}/v/{shared}", status=1)).err


@pytest.mark.parametrize("words", ["wins --mode dash", "best --rules easy", "rating --day 2020-01-01"])
async def test_an_option_of_another_leaderboard_is_refused(crescent, words):
    assert "Only these boards" in (await crescent("leaderboard", *words.split(), status=2)).err
