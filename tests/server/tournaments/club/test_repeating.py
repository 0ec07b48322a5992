"""Each edition makes the next, with nobody at hand."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.server.gateway.api.web import get
from tests.support.admin import admin
from tests.support.club import Club
from tests.support.events import finish, table
from tests.support.wire import until_reply

HOUR = timedelta(hours=1)


def in_berlin(event):
    return (
        datetime.fromisoformat(event["options"]["starts_at"])
        .astimezone(ZoneInfo("Europe/Berlin"))
        .strftime("%m-%d %H:%M %Z")
    )


async def one_night(club, *runs):
    await club.begin(*(player for player, _ in runs))
    await club.play(1, *runs)
    return await club.go_to_next_edition()


async def empty_night(club):
    await club.begin()
    club.now += HOUR
    return await club.until(phase="finished")


@pytest.fixture
async def club(sqlite_site):
    return await Club(sqlite_site).open(rounds=1, repeat="weekly")


async def test_three_weeks_with_a_change_of_the_clocks_and_a_restart(site):
    club = await Club(site).open(rounds=2, repeat="weekly")

    # Cat comes late, and Bob goes home after one round.
    await club.begin(club.ann, club.bob)
    await club.sit(club.ann, 1)
    await club.ok("join", by=club.cat)
    await club.play(1, (club.bob, 3), (club.cat, 1))
    await club.bob.ok("leave")
    await finish(club.ann, 2)
    await club.play(2, (club.ann, 2), (club.cat, 1))
    second = await club.go_to_next_edition()
    assert in_berlin(second) == "10-31 19:00 CET" and len(second["invited"]) == 3

    # The server stops in mid-round.
    await club.begin(club.bob, club.cat)
    await club.play(1, (club.bob, 2), (club.cat, 1))
    for player in (club.bob, club.cat):
        await club.sit(player, 2)
        await player.play(["*"])
    await club.restart(down_for=timedelta(minutes=1))
    await club.play(2, (club.bob, 2), (club.cat, 1))
    assert in_berlin(await club.go_to_next_edition()) == "11-07 19:00 CET"

    # Ann misses the first round, and comes back.
    await club.begin(club.ann, club.bob)
    await club.play(1, (club.bob, 1))
    await club.sit(club.bob, 2)
    await club.ok("join", by=club.ann)
    await club.play(2, (club.ann, 1))
    await finish(club.bob, 2)
    assert in_berlin(await club.go_to_next_edition()) == "11-14 19:00 CET"

    assert (await club.cat.ok("tournament_watch", tournament=club.lasting))["tournament"] == club.code
    season = await club.cat.ok("tournament_season", tournament=club.lasting)
    assert table(season) == [("Bob", 6), ("Ann", 4), ("Cat", 2)]
    assert [[one["name"] for one in won] for won in season["winners"]] == [["Ann"], ["Bob"], ["Bob"], []]
    logs = [(await club.cat.ok("tournament_report", tournament=code))["log"] for code in season["editions"]]
    assert {line["by"] for log in logs for line in log} == {""}


async def test_an_hour_that_the_clocks_skip_moves_one_date_only(sqlite_site):
    club = await Club(sqlite_site).open(repeat="weekly", starts_at="2031-03-23T02:30+01:00")
    assert [in_berlin(await club.ok("skip")) for _ in range(2)] == ["03-30 03:30 CEST", "04-06 02:30 CEST"]


async def test_members_are_called_shortly_before_the_start(club):
    starts_at = datetime.fromisoformat((await one_night(club, (club.ann, 1)))["options"]["starts_at"])
    assert "Thursdays starts soon" not in [call["text"] for call in (await club.ann.ok("overview"))["calls"]]
    club.now = starts_at - timedelta(minutes=20)
    await until_reply(
        club.ann, "overview", lambda reply: "Thursdays starts soon" in [call["text"] for call in reply["calls"]]
    )


async def test_a_member_who_leaves_is_invited_no_more(club):
    await one_night(club, (club.ann, 1), (club.bob, 2))
    await club.ok("withdraw", by=club.bob)
    assert [one["name"] for one in (await one_night(club, (club.ann, 1)))["invited"]] == ["Ann"]


async def test_somebody_who_cannot_come_this_time_stays_a_member(club):
    for act in ("join", "withdraw"):
        event = await club.ok(act, by=club.bob)
    assert event["standings"] == [] and [one["name"] for one in event["invited"]] == ["Bob"]


async def test_somebody_who_was_disqualified_is_invited_no_more(club):
    await club.begin(club.ann, club.bob)
    await club.sit(club.ann, 1)
    await club.ok("disqualify", player="Bob")
    await finish(club.ann, 1)
    assert [one["name"] for one in (await club.go_to_next_edition())["invited"]] == ["Ann"]


async def test_no_edition_is_made_by_hand_while_one_is_to_come(club):
    assert await club.boss.refusal("tournament_create", after=club.code) == "wrong_phase"


async def test_the_lasting_code_takes_an_organisers_act_to_the_next_edition(club):
    await one_night(club, (club.ann, 1))
    assert in_berlin(await club.boss.ok("tournament_skip", tournament=club.lasting)) == "11-07 19:00 CET"


async def test_a_new_start_time_holds_for_later_editions(club):
    await club.ok("configure", starts_at="2030-10-25T20:00+02:00")
    assert in_berlin(await one_night(club, (club.ann, 1))) == "11-01 20:00 CET"


@pytest.mark.parametrize(
    ("words", "outcome"), [(["cancel"], {"cancelled": True}), (["retitle", "Tea"], {"name": "Tea"})]
)
async def test_the_operator_reaches_the_latest_edition_by_the_lasting_code(club, words, outcome):
    second = await one_night(club, (club.ann, 1))
    await admin(club.site, words[0], second["lasting"], *words[1:])
    assert club.code == second["tournament"]
    await club.until(**outcome)


@pytest.mark.parametrize("how", ["configure", "cancel", "ban"])
async def test_it_ends_with_its_organisers_wish_or_their_ban(club, how):
    await club.begin(club.ann)
    await club.sit(club.ann, 1)
    await (
        admin(club.site, "ban", "Boss")
        if how == "ban"
        else club.ok(how, **{"repeat": None} if how == "configure" else {})
    )
    if how != "cancel":
        await finish(club.ann, 1)
    await club.until(by=club.ann, where=lambda event: event["cancelled"] or not event["lasting"], phase="finished")
    await club.site.restart()
    ann = await club.site.player(token=club.ann.token)
    assert (await ann.ok("tournament_watch", tournament=club.lasting))["tournament"] == club.code


async def test_it_stops_after_three_empty_nights_in_a_row(club):
    await empty_night(club)
    await club.go_to_next_edition()
    await one_night(club, (club.ann, 1))
    for _ in range(2):
        await empty_night(club)
        await club.go_to_next_edition()
    await empty_night(club)
    last = await club.until(where=lambda event: not event["lasting"])
    assert last["next_edition"] is None and "three times in a row" in last["you"]["notices"][-1]


async def test_a_night_that_the_server_slept_through_is_not_begun_weeks_late(club):
    await club.ok("join", by=club.ann)
    await club.restart(down_for=timedelta(days=17))
    assert in_berlin(await club.go_to_next_edition()) == "11-14 19:00 CET"


async def test_a_full_season_starts_the_next_under_the_same_link(club, monkeypatch):
    monkeypatch.setattr("crescent_server.tournaments.seasons.MOST_EDITIONS", 2)
    for _ in range(2):
        last, third = club.code, await one_night(club, (club.ann, 1))
    season = await club.bob.ok("tournament_season", tournament=club.lasting)
    assert (season["editions"], season["earlier_season"], third["lasting"]) == ([club.code], last, club.lasting)
    assert table(await club.bob.ok("tournament_season", tournament=last)) == [("Ann", 2)]


async def test_a_swiss_repeats_too(sqlite_site):
    club = await Club(sqlite_site).open(drop_in=False, format="swiss", rounds=1, repeat="daily")
    assert in_berlin(await one_night(club, (club.ann, 2), (club.bob, 1))) == "10-25 19:00 CEST"


async def test_its_players_are_told_when_it_ends_for_want_of_an_organiser(club):
    await club.begin(club.ann)
    await club.sit(club.ann, 1)
    await admin(club.site, "ban", "Boss")
    await finish(club.ann, 1)
    await club.until(by=club.ann, where=lambda event: "organisers could sign in" in str(event["you"]["notices"]))


async def test_an_embed_of_the_lasting_code_keeps_a_nights_table_until_the_next_begins(club):
    first = club.code
    await one_night(club, (club.ann, 1))
    assert f'href="/t/{first}"' in (await get(club.site, f"/embed/t/{club.lasting}")).body.decode()
    await club.begin(club.ann)
    await club.sit(club.ann, 1)
    assert f'href="/t/{club.code}"' in (await get(club.site, f"/embed/t/{club.lasting}")).body.decode()


async def test_an_answer_to_a_question_that_is_no_longer_true_is_asked_anew(club):
    stale = await club.ask("skip", ask_first=True)
    await club.ok("skip")
    fresh = await club.ask("skip", ask_first=True, agreed=stale["tag"])
    assert fresh["code"] == "confirm" and fresh["message"] != stale["message"]
    assert in_berlin(await club.ok("skip", ask_first=True, agreed=fresh["tag"])) == "11-07 19:00 CET"


async def test_undoing_a_rerun_takes_out_whoever_dropped_in_only_to_that(sqlite_site):
    club = await Club(sqlite_site).open(rounds=2, auto_advance=None)
    await club.begin(club.ann, club.bob)
    await club.play(1, (club.ann, 2), (club.bob, 1))
    await club.until(step="break")
    await club.ok("rerun")
    await club.ok("join", by=club.cat)
    await club.until(by=club.cat, where=lambda event: event["you"]["to_play"])
    await club.ok("undo")
    assert "has no finished match" in (await club.ask("correct", round=1, player="Cat", place=1))["message"]


async def test_a_yes_to_an_early_start_opens_no_later_round(sqlite_site):
    club = await Club(sqlite_site).open(rounds=2, auto_advance=None)
    await club.ok("join", by=club.ann)
    question = await club.ask("next", ask_first=True)
    await club.begin()
    await club.play(1, (club.ann, 1))
    await club.until(step="break")
    assert (await club.ask("next", ask_first=True, agreed=question["tag"]))["code"] == "wrong_phase"
