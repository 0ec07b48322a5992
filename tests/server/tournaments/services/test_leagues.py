"""Leagues and seasons, on a calendar that the test turns."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from tests.support.events import Event, attempt, begin_attempt, create, export, table
from tests.support.lines import line_to
from tests.support.programs import eventually, http_get

MONDAY, WEEK = datetime(2030, 5, 6, 18, tzinfo=UTC), timedelta(weeks=1)
WINDOW = int(WEEK.total_seconds())


class League(Event):
    """Boss organises for Ann, Bob and Cat."""

    def __init__(self, site):
        self.site, self.now = site, MONDAY

    async def open(self, **options):
        await self.site.start(wall=lambda: self.now)
        self.people = [await self.site.player(name) for name in ("Boss", "Ann", "Bob", "Cat")]
        self.boss, self.ann, self.bob, self.cat = self.people
        self.code = await create(*self.people, **{"window": WINDOW, "seeding": "roster"} | options)
        return self

    async def restart(self, down_for=timedelta()):
        await self.site.stack.aclose()
        self.now += down_for
        await self.site.restart(wall=lambda: self.now)
        self.people = [await self.site.player(token=peer.token) for peer in self.people]
        self.boss, self.ann, self.bob, self.cat = self.people

    async def calendar(self, query=""):
        status, _, body = await asyncio.to_thread(http_get, f"{self.site.url}/t/{self.code}/calendar.ics{query}")
        assert status == 200
        return [(event["dtstart"].dt, len(event.walk("VALARM"))) for event in Calendar.from_ical(body).walk("VEVENT")]


@pytest.fixture
async def league(sqlite_site):
    """The first of two rounds is open."""
    league = await League(sqlite_site).open(rounds=2, auto_advance=0)
    await league.ok("next")
    return league


async def test_four_weeks_with_restarts(site):
    league = await League(site).open(rounds=4, auto_advance=0, starts_at="2030-05-06T21:00+02:00")
    first = MONDAY + timedelta(hours=1)

    league.now = first
    assert (await league.until(round=1, step="racing"))["deadline"] == (first + WEEK).isoformat()
    await attempt(league.ann, league.code, 3)
    await league.restart(down_for=timedelta(days=3))
    await attempt(league.bob, league.code, 2)
    league.now = first + WEEK
    assert table(await league.until(round=2, step="racing")) == [("Ann", 3), ("Bob", 2), ("Cat", 0)]

    # An outage until the deadline: a run that it interrupts keeps its score.
    await begin_attempt(league.cat, league.code)
    await league.cat.play(line_to(league.cat.game, 1))
    await league.restart(down_for=WEEK)
    assert table(await league.until(round=3, step="racing")) == [("Ann", 3), ("Cat", 3), ("Bob", 2)]

    # Once all have played, nobody waits for the deadline.
    for home, player in enumerate((league.cat, league.bob, league.ann), 1):
        await attempt(player, league.code, home)
    await league.until(round=4, step="racing")

    await attempt(league.bob, league.code, 1)
    league.now = first + 4 * WEEK
    final = await league.until(phase="finished")
    assert (table(final), final["champions"]) == ([("Bob", 7), ("Ann", 6), ("Cat", 4)], [league.bob.id])


async def test_a_season_of_three_editions_with_restarts(site):
    league = await League(site).open(rounds=1)
    await league.ok("configure", registration=False)
    codes = []
    for homes in ({"ann": 3, "bob": 2, "cat": 1}, {"bob": 2, "cat": 1}, {"bob": 1, "cat": 2}):
        if codes:
            league.code = (await league.boss.ok("tournament_create", after=league.code))["tournament"]
            await league.restart(down_for=4 * WEEK)
            for player in league.people[1:]:
                assert (await player.ok("overview"))["tournaments"][0]["tournament"] == league.code
                await league.ok("join", player)
        codes.append(league.code)
        await league.ok("next")
        for name, home in homes.items():
            await attempt(getattr(league, name), league.code, home)
        await league.ok("close", round=1)
        await league.until(phase="finished")
    season = await league.boss.ok("tournament_season", tournament=codes[0])
    assert (season["editions"], table(season)) == (codes, [("Bob", 7), ("Cat", 6), ("Ann", 3)])
    assert table(await league.ok("season", best=1)) == [("Ann", 3), ("Bob", 3), ("Cat", 3)]


async def test_only_an_organiser_of_the_latest_edition_makes_the_next(league):
    assert await league.ann.refusal("tournament_create", after=league.code) == "not_host"
    await league.boss.ok("tournament_create", after=league.code)
    assert await league.boss.refusal("tournament_create", after=league.code) == "wrong_phase"


async def test_no_request_shows_a_score_to_somebody_who_has_not_played(sqlite_site, league):
    ann = league.ann
    readings = [("stats", {"player": ann.id}), ("profile", {"player": ann.id}), ("leaderboard", {"board": "wins"})]
    readings += [("tournament_export", {"tournament": league.code, "format": "csv"})]

    async def everything(peer):
        event, report = await league.ok("watch", peer), await league.ok("report", peer)
        shown = [await peer.ok(request, **fields) | {"ref": None} for request, fields in readings]
        shown += [event[key] for key in ("standings", "scores", "matches")] + [report["tie_breaks"], report["log"]]
        homes = [player["home"] for room in (await league.ok("rooms", peer))["rooms"] for player in room["players"]]
        return shown, homes, (await export(peer, league.code))["runs"]

    onlookers = [league.boss, league.bob, await sqlite_site.player("Stranger")]
    before = [await everything(peer) for peer in onlookers]
    await attempt(ann, league.code, 2)
    await begin_attempt(league.bob, league.code)
    assert [await everything(peer) for peer in onlookers] == before
    for peer in onlookers:
        for request in ("watch", "race", "record", "challenge", "review", "practice_again"):
            assert await peer.refusal(request, room=ann.room, race=ann.race, player=ann.id) == "sealed"


async def test_somebody_who_has_played_sees_the_scores_but_not_the_deal(league):
    ann, bob = league.ann, league.bob
    await attempt(ann, league.code, 2)
    await attempt(bob, league.code, 1)
    scores = (await league.ok("watch", bob))["scores"]
    assert [(score["id"], score["home"]) for score in scores] == [(ann.id, 2), (bob.id, 1)]
    result = (await bob.ok("race", race=ann.race))["result"]
    assert (result["seed"], result["ranked"]) == (None, False)
    assert await bob.refusal("record", race=ann.race, player=ann.id) == "sealed"


async def test_scores_are_public_once_the_round_closes(league):
    await attempt(league.ann, league.code, 2)
    await league.ok("close", round=1)
    profile = await league.cat.ok("profile", player=league.ann.id)
    assert (profile["stats"]["cards_home"], len(profile["races"]), profile["modes"][0]["races"]) == (2, 1, 1)


async def test_there_is_one_attempt(league):
    await attempt(league.ann, league.code, 1)
    assert [await league.ann.refusal(request) for request in ("start", "rematch")] == ["wrong_phase"] * 2


async def test_a_late_attempt_is_shown_the_time_to_the_deadline(league):
    league.now += WEEK - timedelta(minutes=1)
    await begin_attempt(league.ann, league.code)
    assert (await league.ann.ok("join", room=league.ann.room))["remaining_ms"] <= 60_000


async def test_an_extension_moves_the_deadline(league):
    await league.ok("extend", seconds=WINDOW)
    league.now += WEEK + timedelta(days=1)
    await league.ann.ok("join", room=(await league.until(league.ann))["room"])
    await eventually(lambda: league.ann.of_type("room")[-1]["deadline"] == (MONDAY + 2 * WEEK).isoformat())
    await attempt(league.ann, league.code, 1)


async def test_nobody_is_added_to_an_open_round(sqlite_site, league):
    late = await sqlite_site.player("Late")
    await league.ok("admit", player="Late")
    assert (await league.ok("join", late))["room"] is None
    await league.ok("close", round=1)
    assert (await league.until(late, round=2, step="racing"))["you"]["to_play"]


async def test_each_match_has_its_own_deal(sqlite_site):
    league = await League(sqlite_site).open(format="swiss")
    await league.ok("join", league.boss)
    matches = (await league.ok("next"))["matches"]
    for player in league.people:
        await begin_attempt(player, league.code)
    deals = {player.id: player.game.position for player in league.people}
    (a, b), (c, d) = ([deals[player] for player in match["players"]] for match in matches)
    assert a == b != c == d


async def test_a_moved_entry_has_no_second_attempt_and_keeps_its_season(sqlite_site, league):
    await attempt(league.ann, league.code, 1)
    (link,) = (await league.ok("invite", player="Ann"))["invitations"]
    phone = await sqlite_site.player(code=link["code"])
    assert not (await league.ok("join", phone))["you"]["to_play"]
    for number in (1, 2):
        await league.until(round=number, step="racing")
        await league.ok("close", round=number)
    league.code = (await league.boss.ok("tournament_create", after=league.code))["tournament"]
    assert table(await league.ok("join", phone)) == [("Ann", 0)]
    best = (await league.ok("season"))["standings"][0]
    assert (best["id"], best["points"]) == (phone.id, 3)


async def test_somebody_taken_back_in_an_open_round_still_has_their_attempt(league):
    await league.ok("disqualify", player="Ann")
    await league.ann.ok("join", room=(await league.until(league.ann))["room"])
    hosted = league.site.nodes[0].room(league.ann.of_type("room")[-1]["room"])
    await eventually(lambda: hosted.current.record.origin.barred)
    assert await league.ann.refusal("start") == "not_seated"
    await league.ok("undo")
    await eventually(lambda: not hosted.current.record.origin.barred)
    await attempt(league.ann, league.code, 1)
    assert table(await league.ok("close", round=1))[0] == ("Ann", 3)


async def test_a_player_sees_what_they_owe(league):
    await attempt(league.ann, league.code, 1)
    rows = [(await player.ok("overview"))["tournaments"][0] for player in (league.ann, league.bob)]
    deadline = (MONDAY + WEEK).isoformat()
    assert [(row["to_play"], row["deadline"]) for row in rows] == [(False, deadline), (True, deadline)]


async def test_the_calendar_has_alarms_for_what_is_still_owed(league):
    await attempt(league.ann, league.code, 1)
    assert await league.calendar(f"?player={league.bob.id}") == [(MONDAY + WEEK, 2), (MONDAY + 2 * WEEK, 2)]
    assert await league.calendar(f"?player={league.ann.id}") == [(MONDAY + WEEK, 0), (MONDAY + 2 * WEEK, 2)]


@pytest.mark.parametrize(
    "plan", [{"format": "knockout"}, {"starts_at": "2030-05-07T10:00"}, {"starts_at": "2030-05-01T10:00Z"}]
)
async def test_a_bad_plan_is_refused(sqlite_site, plan):
    league = await League(sqlite_site).open()
    assert await league.boss.refusal("tournament_create", name="X", window=WINDOW, **plan) == "bad_settings"


async def test_a_start_time_with_too_few_players_is_left_to_the_organiser(sqlite_site):
    league = await League(sqlite_site).open()
    league.code = await create(league.boss, league.ann, starts_at=(MONDAY + WEEK).isoformat())
    league.now += WEEK
    event = await league.until(where=lambda event: event["you"]["notices"])
    assert (event["phase"], event["options"]["starts_at"]) == ("open", None)
