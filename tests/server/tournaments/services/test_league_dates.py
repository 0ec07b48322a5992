"""A league keeps its dates: across a change of the clocks, early play, outages and pauses."""

import asyncio
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from tests.server.tournaments.services.test_leagues import MONDAY, WEEK, WINDOW, League
from tests.support.events import attempt, begin_attempt, table
from tests.support.lines import line_to
from tests.support.programs import eventually, http_get

BERLIN = ZoneInfo("Europe/Berlin")
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
FIRST = MONDAY + WEEK


async def feed(league):
    status, _, body = await asyncio.to_thread(http_get, f"{league.site.url}/t/{league.code}/calendar.ics")
    assert status == 200
    return body


async def dates(league):
    return [at for at, _ in await league.calendar()]


async def sequences(league):
    return [event["sequence"] for event in Calendar.from_ical(await feed(league)).walk("VEVENT")]


async def deadline(league, **fields):
    return datetime.fromisoformat((await league.until(step="racing", **fields))["deadline"])


async def all_play(league):
    for player in league.people[1:]:
        await attempt(player, league.code, 1)


def about(when):
    """Service time goes on while the test's calendar stands."""
    return pytest.approx(when.timestamp(), abs=60)


@pytest.fixture
async def league(sqlite_site):
    league = await League(sqlite_site).open(rounds=3, auto_advance=0)
    await league.ok("next")
    return league


@pytest.mark.parametrize(
    ("start", "window", "expected"),
    [
        ("2030-10-13T23:30+02:00", WEEK, ["10-20 23:30 CEST", "10-27 23:30 CET", "11-03 23:30 CET"]),
        ("2030-10-20T02:30+02:00", WEEK, ["10-27 02:30 CEST", "11-03 02:30 CET", "11-10 02:30 CET"]),
        ("2031-03-23T02:30+01:00", WEEK, ["03-30 03:30 CEST", "04-06 02:30 CEST", "04-13 02:30 CEST"]),
        ("2030-10-25T08:00+02:00", 36 * HOUR, ["10-26 20:00 CEST", "10-28 08:00 CET", "10-29 20:00 CET"]),
        ("2030-10-27T01:30+02:00", HOUR, ["10-27 02:30 CEST", "10-27 02:30 CET", "10-27 03:30 CET"]),
    ],
    ids=["autumn", "an hour that comes twice", "an hour that is skipped", "a day and a half", "short rounds"],
)
async def test_rounds_close_as_announced_by_the_zones_clocks(sqlite_site, start, window, expected):
    plan = {"starts_at": start, "window": int(window.total_seconds()), "zone": "Europe/Berlin"}
    league = await League(sqlite_site).open(rounds=3, auto_advance=0, **plan)
    announced = await dates(league)
    assert [at.astimezone(BERLIN).strftime("%m-%d %H:%M %Z") for at in announced[1:]] == expected
    for number in (1, 2, 3):
        league.now = announced[number - 1]
        await league.ok("announce", text="Any change makes the node look at the calendar")
        assert await deadline(league, round=number) == announced[number]
        await attempt(league.ann, league.code, 1)


async def test_early_play_moves_no_date(league):
    league.now += 2 * DAY
    await all_play(league)
    assert await deadline(league, round=2) == FIRST + WEEK
    assert (await dates(league), await sequences(league)) == ([FIRST + WEEK, FIRST + 2 * WEEK], [0, 0])


async def test_the_dates_stay_in_a_break(sqlite_site):
    league = await League(sqlite_site).open(rounds=2, window=WINDOW - 86_400, auto_advance=86_400)
    await league.ok("next")
    await league.ok("close")
    assert await dates(league) == [FIRST + WEEK - DAY]
    await league.ok("next")
    assert await deadline(league, round=2) == FIRST + WEEK - DAY


async def test_a_round_that_is_opened_by_hand_has_its_whole_window(sqlite_site):
    league = await League(sqlite_site).open(rounds=2)
    await league.ok("next")
    await league.ok("close")
    league.now += 10 * DAY
    await league.ok("next")
    assert await deadline(league, round=2) == league.now + WEEK


async def test_an_extension_moves_one_date_and_raises_its_sequence(league):
    await league.ok("extend", seconds=86_400)
    assert (await dates(league), await sequences(league)) == ([FIRST + DAY, FIRST + WEEK, FIRST + 2 * WEEK], [1, 0, 0])


async def test_an_extension_over_the_next_round_moves_each_to_the_next_date(league):
    await league.ok("extend", seconds=WINDOW - 3600)
    assert await dates(league) == [FIRST + WEEK - HOUR, FIRST + 2 * WEEK, FIRST + 3 * WEEK]
    assert await sequences(league) == [1, 1, 1]


@pytest.mark.parametrize(("after", "expected"), [(DAY, FIRST), (6 * DAY, FIRST + WEEK)])
async def test_a_rerun_keeps_its_date_while_half_the_window_is_left(league, after, expected):
    league.now += after
    await league.ok("rerun")
    assert await dates(league) == [expected, expected + WEEK, expected + 2 * WEEK]


async def test_a_new_window_counts_from_the_open_rounds_deadline(league):
    await league.ok("configure", window=86_400)
    assert (await dates(league), await sequences(league)) == ([FIRST, FIRST + DAY, FIRST + 2 * DAY], [0, 1, 1])


async def test_a_moved_start_has_a_higher_sequence(sqlite_site):
    league = await League(sqlite_site).open(window=None, starts_at=FIRST.isoformat())
    await league.ok("configure", starts_at=None)
    await league.ok("configure", starts_at=(FIRST + DAY).isoformat())
    assert await sequences(league) == [1]


async def test_an_outage_over_the_deadline_gives_the_lost_time_back(site):
    league = await League(site).open(rounds=2, auto_advance=0)
    await league.ok("next")
    await league.restart(down_for=WEEK - HOUR)
    assert await deadline(league) == FIRST
    await league.restart(down_for=5 * HOUR)
    moved = await deadline(league, round=1)
    assert moved.timestamp() == about(FIRST + 5 * HOUR)
    assert (await dates(league), await sequences(league)) == ([moved, FIRST + WEEK], [1, 0])
    await attempt(league.ann, league.code, 1)
    await league.ok("close")
    assert table(await league.until(round=2, step="racing"))[0] == ("Ann", 3)
    assert await deadline(league) == FIRST + WEEK


@pytest.mark.parametrize("late", [timedelta(seconds=1), DAY])
async def test_a_pause_over_the_deadline_gives_the_lost_time_back(league, late):
    league.now = FIRST - HOUR
    await league.ok("watch")  # to the server, a jump of the calendar is an outage
    await league.ok("pause")
    league.now = FIRST + late
    assert (await league.ok("watch"))["round"] == 1
    event = await league.ok("pause", paused=False)
    assert datetime.fromisoformat(event["deadline"]).timestamp() == about(league.now + HOUR)
    assert "got the lost time back" in (await league.ok("report"))["log"][-1]["text"]
    await attempt(league.ann, league.code, 1)


async def test_an_outage_that_ends_just_after_the_deadline_gives_the_lost_time_back(league):
    await league.restart(down_for=WEEK + timedelta(milliseconds=100))
    assert (await deadline(league, round=1)).timestamp() == about(league.now + WEEK)


async def test_an_earlier_outage_moves_no_deadline_although_nobody_looked(league):
    """The node has not read the league since the outage, until the calendar wakes it."""
    await league.restart(down_for=WEEK - timedelta(seconds=1))
    hosted = league.site.nodes[0].tournament(league.code)
    await eventually(lambda: hosted.state and hosted.state.open_round.leg.looked_at)
    league.now += timedelta(seconds=1.1)
    assert await deadline(league, round=2) == FIRST + WEEK


async def test_a_pause_that_ends_before_the_deadline_leaves_it(league):
    await league.ok("pause")
    league.now += DAY
    assert (await league.ok("pause", paused=False))["deadline"] == FIRST.isoformat()
    league.now = FIRST
    assert await deadline(league, round=2) == FIRST + WEEK


async def test_a_player_who_waits_in_their_room_is_told_of_a_new_deadline(league):
    await league.ann.ok("join", room=(await league.until(league.ann))["room"])
    await league.ok("extend", seconds=86_400)
    await league.ann.next("room", deadline=(FIRST + DAY).isoformat())


async def test_a_run_goes_on_after_an_outage_over_the_deadline(league):
    league.now = FIRST - timedelta(minutes=10)
    await begin_attempt(league.ann, league.code)
    room = league.ann.room
    await league.restart(down_for=DAY)
    moved = await deadline(league, round=1)
    await league.ann.ok("join", room=room)
    await eventually(lambda: league.ann.of_type("room")[-1]["deadline"] == moved.isoformat())
    assert league.ann.of_type("room")[-1]["remaining_ms"] == pytest.approx(600_000, abs=60_000)
    await league.ann.board()
    await league.ann.play(line_to(league.ann.game, 1))
    assert table(await league.ok("close"))[0] == ("Ann", 3)


async def test_the_deadline_ends_a_run_with_its_score(league):
    league.now = FIRST - timedelta(minutes=1)
    await begin_attempt(league.ann, league.code)
    await league.ann.play(line_to(league.ann.game, 2))
    league.now = FIRST
    (row,) = (await league.ann.next("result"))["standings"]
    assert (row["state"], row["home"]) == ("timed_out", 2)


async def test_the_next_edition_inherits_the_zone(sqlite_site):
    league = await League(sqlite_site).open(zone="Asia/Tokyo")
    assert (await league.boss.ok("tournament_create", after=league.code))["options"]["zone"] == "Asia/Tokyo"


async def test_an_unknown_zone_is_refused(league):
    for zone in ("Mars/Olympus", "", "Europe", "localtime", "CEST", 2):
        assert await league.boss.refusal("tournament_create", name="X", zone=zone) == "bad_settings"


async def test_a_feed_with_no_dates_still_has_a_component(sqlite_site):
    league = await League(sqlite_site).open()
    assert [part.name for part in Calendar.from_ical(await feed(league)).subcomponents] == ["VTIMEZONE"]


async def test_the_feeds_title_is_escaped(sqlite_site):
    league = await League(sqlite_site).open(name=r"Tea, cake; a\new cup")
    assert rb"X-WR-CALNAME:Tea\, cake\; a\\new cup" in await feed(league)
