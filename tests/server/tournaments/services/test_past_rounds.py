"""Any round that is over can be opened, with its pairings and scores."""

from tests.server.tournaments.services.test_leagues import League
from tests.support.events import attempt, check_in, finish


def scores(past):
    return [
        [(row["name"], row["place"], row["points"], [game and game["home"] for game in row["games"]]) for row in rows]
        for rows in (match["players"] for match in past["matches"])
    ]


async def after_ann_and_bob(site, **plan):
    league = await League(site).open(rounds=2, auto_advance=0, **plan)
    await league.ok("next")
    await attempt(league.ann, league.code, 1)
    await attempt(league.bob, league.code, 2)
    return league


async def test_a_stranger_reads_a_round_that_is_over(sqlite_site):
    league = await after_ann_and_bob(sqlite_site)
    await league.ok("close")
    assert (await league.until(round=2, step="racing"))["rounds_over"] == 1
    past = await league.ok("round", await sqlite_site.player("Stranger"))
    assert scores(past) == [[("Bob", 1, 3, [2]), ("Ann", 2, 2, [1]), ("Cat", None, 0, [None])]]


async def test_a_round_that_is_not_over_is_refused(sqlite_site):
    league = await after_ann_and_bob(sqlite_site)
    codes = [(await league.ask("round", league.cat, round=number))["code"] for number in (None, 1, 2)]
    assert codes == ["sealed", "sealed", "wrong_phase"]


async def test_a_round_that_is_run_again_is_sealed_and_forgets_its_void_games(sqlite_site):
    league = await after_ann_and_bob(sqlite_site)
    await league.ok("configure", auto_advance=None)
    await league.ok("close")
    await league.ok("round", round=1)
    await league.ok("rerun")
    assert (await league.ask("round", round=1))["code"] == "sealed"
    await attempt(league.ann, league.code, 3)
    await league.ok("close")
    assert [games for *_, games in scores(await league.ok("round"))[0]] == [[3], [None], [None]]


async def test_a_correction_changes_the_places_and_not_the_games(sqlite_site):
    league = await after_ann_and_bob(sqlite_site, format="swiss")
    await league.until(round=2, step="racing")
    await league.ok("correct", round=1, player="Ann", place=1)
    past = await league.ok("round", round=1)
    assert scores(past) == [[("Ann", 1, 1, [1]), ("Bob", 2, 0, [2])], [("Cat", 1, 1, [])]]
    assert [(match["corrected"], match["bye"]) for match in past["matches"]] == [(True, False), (False, True)]


async def test_a_moved_entry_is_shown_by_its_holder(sqlite_site):
    league = await after_ann_and_bob(sqlite_site)
    await league.ok("close")
    (link,) = (await league.ok("invite", player="Bob"))["invitations"]
    assert (await league.ok("round"))["matches"][0]["players"][0]["id"] == link["id"] != league.bob.id


async def test_a_knockout_match_shows_each_of_its_games(sqlite_site):
    cup = await League(sqlite_site).open(window=None, format="knockout", best_of=3)
    await cup.ok("withdraw", cup.cat)
    await cup.ok("next")
    for home in (2, 3):
        await check_in(cup.ann, cup.bob)
        await finish(cup.ann, 1)
        await finish(cup.bob, home)
    await cup.until(phase="finished")
    assert scores(await cup.ok("round")) == [[("Bob", 1, 1, [2, 3]), ("Ann", 2, 0, [1, 1])]]


async def test_whoever_is_removed_in_mid_round_forfeits_and_is_not_called_absent(sqlite_site):
    cup = await League(sqlite_site).open(window=None)
    await cup.ok("next")
    await check_in(cup.ann, cup.bob, cup.cat)
    await finish(cup.ann, 2)
    await cup.ok("disqualify", player="Ann")
    await finish(cup.bob, 1)
    await cup.cat.ok("stop")
    you = (await cup.bob.next("room", phase="finished"))["you"]
    await cup.until(rounds_over=1)
    (match,) = (await cup.ok("round"))["matches"]
    assert {row["name"]: row["forfeit"] for row in match["players"] if not row["place"]} == {"Ann": True, "Cat": False}
    assert "Ann is no longer in the tournament." in you["notes"]
