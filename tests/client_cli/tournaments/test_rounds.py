"""How a round finds its player: the library's connection, and the screens."""

import re
from contextlib import asynccontextmanager

import pytest

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Invitation
from crescent_cli.home.screens.home import HomeScreen
from crescent_cli.local.preferences import note_not_new
from crescent_cli.local.solo import Solo
from crescent_cli.modes.screens.solo import SoloScreen
from crescent_cli.players.actions.sign_in import signed_in
from crescent_cli.rooms.actions.entrance import enter, invitation_to
from crescent_cli.rooms.plain.narrator import Narrator
from crescent_cli.rooms.screens.room import RoomScreen
from crescent_cli.tournaments.screens.tournament import TournamentScreen
from crescent_shared.game.record import Record
from tests.client_cli.driver import showing
from tests.client_cli.fronts import in_plain
from tests.support.admin import admin
from tests.support.events import create
from tests.support.programs import eventually

pytestmark = pytest.mark.usefixtures("home")


class Event:
    def __init__(self, boss, code, links):
        self.boss, self.code, self.personal = boss, code, links[0].code

    def act(self, name, **fields):
        return self.boss.request(f"tournament_{name}", tournament=self.code, **fields)


@asynccontextmanager
async def event_for_ann(site, **options):
    """Ann and Bob are on its roster."""
    await site.start()
    async with Connection(site.url, name="Boss") as boss:
        created = await boss.request("tournament_create", name="Cup", check_in=0, settings={"countdown": 0}, **options)
        roster = await boss.request("tournament_roster", tournament=created.tournament, names=["Ann", "Bob"])
        yield Event(boss, created.tournament, roster.invitations)


async def test_a_bot_starts_its_league_attempt_by_itself(sqlite_site):
    async with event_for_ann(sqlite_site, window=3600) as cup, Connection(sqlite_site.url, code=cup.personal) as ann:
        await ann.request("tournament_join", tournament=cup.code)
        await cup.act("next")
        await eventually(lambda: ann.playing)


async def test_a_bot_starts_its_attempt_once_a_pause_is_over(sqlite_site):
    async with event_for_ann(sqlite_site, window=3600) as cup, Connection(sqlite_site.url, code=cup.personal) as ann:
        await cup.act("next")
        await cup.act("pause")
        await ann.request("tournament_join", tournament=cup.code)
        await eventually(lambda: ann.room)
        await cup.act("pause", paused=False)
        await eventually(lambda: ann.playing)


async def test_a_claim_follows_the_rounds(sqlite_site):
    async with event_for_ann(sqlite_site) as cup, Connection(sqlite_site.url, name="Annie") as ann:
        await ann.request("tournament_claim", tournament=cup.code, code=cup.personal)
        await cup.act("next")
        await eventually(lambda: ann.playing)


async def test_a_player_who_is_admitted_again_is_taken_to_their_room(sqlite_site):
    async with event_for_ann(sqlite_site) as cup, Connection(sqlite_site.url, code=cup.personal) as ann:
        await cup.act("roster", names=["Cy"])
        await cup.act("next")
        await cup.act("disqualify", player="Ann")
        await ann.request("tournament_join", tournament=cup.code)
        await cup.act("admit", player="Ann")
        await eventually(lambda: ann.playing)


async def test_the_screen_waits_for_enter_before_a_league_attempt(sqlite_site):
    async with event_for_ann(sqlite_site, window=3600) as cup:
        link = invitation_to(cup.boss, "t", cup.code, cup.personal)
        async with signed_in(None, link, as_entrant=True) as ann:
            await ann.request("tournament_join", tournament=cup.code)
            async with showing(lambda: TournamentScreen(ann)) as screen:
                await cup.act("next")
                await screen.answer(("You have one attempt", "\n"), ("Home 0/96", "r\nxy"))
                await screen.see("Played this round")


async def test_the_last_to_play_a_league_round_sees_its_result_and_can_open_it_later(sqlite_site):
    async with event_for_ann(sqlite_site, window=3600, auto_advance=0) as cup:
        await cup.act("next")
        await cup.act("withdraw", player="Bob")
        async with Connection(sqlite_site.url, code=cup.personal, start_attempts=False) as ann:
            await ann.request("tournament_join", tournament=cup.code)
            async with showing(lambda: TournamentScreen(ann)) as screen:
                await screen.answer(("You have one attempt", "\n"), ("Home 0/96", "r\nxy"))
                await screen.see("round 2 of 3")
                await screen.answer(("Results of round 1", "q"), ("past rounds", "p"))
                await screen.see("absent")


async def test_an_entrant_who_only_watches_is_offered_their_round(sqlite_site):
    async with event_for_ann(sqlite_site) as cup, Connection(sqlite_site.url, code=cup.personal) as ann:
        await ann.request("tournament_watch", tournament=cup.code)
        async with showing(lambda: TournamentScreen(ann)) as screen:
            await cup.act("next")
            await screen.answer(("Press Enter to play", "\n"))
            await screen.see("Home 0/96")


async def test_a_passing_notice_gives_way_to_a_withdrawal(sqlite_site):
    async with event_for_ann(sqlite_site) as cup, Connection(sqlite_site.url, code=cup.personal) as ann:
        await ann.request("tournament_join", tournament=cup.code)
        async with showing(lambda: TournamentScreen(ann)) as screen:
            screen.app.screen.tell("Nothing was changed.")
            await cup.act("withdraw", player="Ann")
            await screen.see("The organiser has")


async def play_one_move_and_close(cup, ann):
    await ann.request("tournament_join", tournament=cup.code)
    await cup.act("next")
    await eventually(lambda: ann.playing)
    ann.play("*")
    await ann.flush()
    await cup.act("close")
    await eventually(lambda: ann.result and not ann.room_to_play)


async def test_somebody_who_made_no_move_is_absent_and_has_no_place(sqlite_site, capsys):
    async with event_for_ann(sqlite_site) as cup, Connection(sqlite_site.url, code=cup.personal) as ann:
        await play_one_move_and_close(cup, ann)
        Narrator(ann)()
        assert "- Bob absent" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize("options", [{}, {"window": 3600}], ids=["live", "league"])
async def test_a_void_room_shows_no_result(sqlite_site, capsys, options):
    async with event_for_ann(sqlite_site, **options) as cup, Connection(sqlite_site.url, name="Cy") as cy:
        await play_one_move_and_close(cup, cy)
        await cup.act("rerun")
        await eventually(lambda: cy.playing)
        await cup.act("undo")
        await eventually(lambda: cy.result and not cy.room_to_play)
        Narrator(cy)()
        assert "This race is void" in capsys.readouterr().out
        async with showing(lambda: RoomScreen(cy)) as screen:
            assert "This race is void" in screen.text and "Moves" not in screen.text


@asynccontextmanager
async def round_open_for_this_computer(site):
    async with event_for_ann(site) as cup:
        async with signed_in(None, invitation_to(cup.boss, "t", cup.code, cup.personal), as_entrant=True):
            await cup.act("next")
        yield


async def test_the_home_screen_leads_a_roster_player_to_their_round(sqlite_site):
    async with round_open_for_this_computer(sqlite_site), showing(HomeScreen) as screen:
        await screen.answer(("Cup. Press 1.", "1"))
        await screen.see("Home 0/96")


async def test_solo_tells_of_an_open_round(sqlite_site):
    note_not_new()
    solo = Solo.begin(Record("1"))
    async with round_open_for_this_computer(sqlite_site), showing(lambda: SoloScreen(solo)) as screen:
        await screen.see("Cup: crescent tournament join")


async def test_another_room_tells_of_an_open_round(sqlite_site):
    async with round_open_for_this_computer(sqlite_site), signed_in(None) as ann:
        await ann.request("create")
        async with showing(lambda: RoomScreen(ann)) as screen:
            await screen.see("Cup: crescent tournament join")


async def test_the_last_result_leads_to_the_next_edition(sqlite_site):
    async with (
        event_for_ann(sqlite_site, format="knockout") as cup,
        Connection(sqlite_site.url, code=cup.personal) as ann,
    ):
        await ann.request("tournament_join", tournament=cup.code)
        async with showing(lambda: TournamentScreen(ann)) as screen:
            await cup.act("next")
            await screen.answer(("Home 0/96", "r\n"))
            await ann.flush()
            await cup.act("close")
            await screen.see("You are the champion")
            await cup.boss.request("tournament_create", name="Cup 2", after=cup.code)
            await screen.answer(("press q, then e", "q"), ("press e", "e"))
            await screen.see("Cup 2")


async def test_a_watcher_of_a_room_goes_on_to_the_next_round(sqlite_site, shown):
    async with event_for_ann(sqlite_site) as cup, Connection(sqlite_site.url, visit=True) as fan:
        await cup.act("next")
        first = (await cup.boss.until(lambda: cup.boss.tournament.matches))[0].room
        await enter(fan, Invitation(None, "r", first), watch=True)
        async with shown(fan):
            await cup.act("close")
            await eventually(lambda: fan.tournament.step == "break")
            await cup.act("next")
            await eventually(lambda: fan.room.room != first)


@asynccontextmanager
async def ann_in_a_round(site):
    async with event_for_ann(site) as cup, Connection(site.url, code=cup.personal) as ann:
        await ann.request("tournament_join", tournament=cup.code)
        await cup.act("next")
        await eventually(lambda: ann.playing)
        yield cup, ann


@pytest.mark.parametrize(("act", "fields"), [("rerun", {}), ("extend", {"seconds": 60})])
async def test_the_reason_for_a_rerun_or_an_extension_is_told(sqlite_site, shown, act, fields):
    async with ann_in_a_round(sqlite_site) as (cup, ann), shown(ann) as front:
        await front.see("Home 0/96")
        await cup.act(act, reason="power cut", **fields)
        await front.see("power cut")


async def test_news_leaves_the_screen_once_it_is_over(sqlite_site):
    async with ann_in_a_round(sqlite_site) as (cup, ann), showing(lambda: RoomScreen(ann)) as screen:
        await cup.act("extend", seconds=60, reason="power cut")
        await screen.see("power cut")
        await cup.act("close")
        await eventually(lambda: not ann.tournament.you.news)
        await screen.pilot.pause()
        assert "power cut" not in screen.text


async def test_a_reruns_reason_can_be_read_again_in_the_new_race(sqlite_site):
    async with ann_in_a_round(sqlite_site) as (cup, ann), showing(lambda: RoomScreen(ann)) as screen:
        race = ann.room.race
        await cup.act("rerun", reason="power cut")
        await eventually(lambda: ann.playing and ann.room.race != race)
        await screen.pilot.press("tab")
        assert "Any other key closes" in screen.text and "power cut" in screen.text


async def test_an_announcement_that_is_repeated_is_told_again(sqlite_site, shown):
    async with ann_in_a_round(sqlite_site) as (cup, ann), shown(ann) as front:
        await front.see("Home 0/96")
        for times in (1, 2):
            await cup.act("announce", text="Quiet, please")
            await eventually(lambda times=times: front.bells == times)
        await front.see("Quiet, please")


async def test_extending_one_match_leaves_the_main_clock_alone(sqlite_site):
    async with event_for_ann(sqlite_site, format="swiss") as cup:
        await cup.act("roster", names=["Cy", "Di"])
        await cup.act("next")
        await eventually(lambda: cup.boss.tournament.step == "racing")
        await cup.act("extend", seconds=3600, room=cup.boss.tournament.matches[0].room)
        async with showing(lambda: TournamentScreen(cup.boss)) as screen:
            await screen.pilot.press("tab")
            await screen.see("open, with 1:00:00 more")
            assert re.search(r"racing · (29|30):", screen.text)


@asynccontextmanager
async def organiser_with_their_menu_over_their_race(site):
    async with event_for_ann(site, auto_advance=0) as cup:
        await cup.boss.request("tournament_join", tournament=cup.code)
        await cup.act("next")
        async with showing(lambda: TournamentScreen(cup.boss)) as screen:
            await screen.answer(("Home 0/96", "!"), ("Who is where", "d"), ("absent", "o"))
            yield cup, screen


async def go_on_to_round_two(cup):
    await cup.act("close")
    await eventually(lambda: cup.boss.playing and cup.boss.tournament.round == 2)


async def test_an_organisers_half_typed_question_outlasts_the_round(sqlite_site):
    async with organiser_with_their_menu_over_their_race(sqlite_site) as (cup, screen):
        await screen.answer(("Announce", "2"), ("Text:", "Tea is "))
        await go_on_to_round_two(cup)
        await screen.answer(("Tea is _", "served\n"), ("Why?", "\n"))
        await eventually(lambda: cup.boss.tournament.announcement == "Tea is served")
        await screen.see("Home 0/96")


async def test_an_organisers_own_race_waits_between_two_questions(sqlite_site):
    async with organiser_with_their_menu_over_their_race(sqlite_site) as (cup, screen):
        await go_on_to_round_two(cup)
        await screen.answer(("Personal links", "7"), ("Issue an invitation again", "\x1b"))
        await screen.see("Home 0/96")


async def test_a_menu_that_a_late_reply_has_covered_keeps_no_organiser_from_their_race(sqlite_site):
    async with event_for_ann(sqlite_site) as cup:
        await cup.boss.request("tournament_join", tournament=cup.code)
        async with showing(lambda: TournamentScreen(cup.boss)) as screen:
            for key in "lo":
                screen.app.screen.press(key)
            await screen.answer(("Any other key closes", "\x1b"))
            await cup.act("next")
            await screen.see("Home 0/96")


async def test_plain_mode_hears_an_organiser_out_though_the_tournament_ends(sqlite_site, capsys):
    async with event_for_ann(sqlite_site, rounds=1) as cup, in_plain(cup.boss, capsys) as front:
        await cup.act("next")
        for line in ("organise", "19"):
            front.type(line)
        await cup.act("close")
        await front.see("finished")
        front.type(str(sqlite_site.folder / "out.csv"))
        await front.running
        assert "Saved" in front.text


async def test_a_player_who_is_banned_while_they_wait_is_told(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    code = await create(boss, ann)
    async with Connection(sqlite_site.url, token=ann.token) as connection:
        await connection.request("tournament_watch", tournament=code)
        await admin(sqlite_site, "ban", "Ann")
        assert (await eventually(lambda: connection.failure)).code == "banned"
