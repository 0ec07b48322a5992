"""Answered challenges, the daily deal's standing, the first screen and profiles."""

import json
from datetime import UTC, datetime

import pytest

from tests.server.modes.test_quick import quick
from tests.support.admin import admin
from tests.support.programs import eventually
from tests.support.wire import finish, finished_race, lobby, race

pytestmark = pytest.mark.usefixtures("hurried")


async def played(peer, request, home, **fields):
    room = await peer.ok(request, **fields)
    await peer.ok("start")
    await peer.board()
    await finish((peer, home))
    return room


async def challenge_of(peer, home, **settings):
    return {"challenge": (await peer.ok("challenge", race=await finished_race((peer, home), **settings)))["challenge"]}


async def again(site, *peers, **settings):
    await site.restart(**settings)
    return [await site.player(token=peer.token) for peer in peers]


async def test_the_sender_of_a_challenge_is_told_once_at_their_next_visit(site):
    ann, bob = await site.players("Ann", "Bob")
    about = await challenge_of(ann, 4)
    await played(bob, "accept", 5, **about)
    (ann,) = await again(site, ann)
    (row,) = (await ann.ok("overview"))["challenges"]
    assert (row["challenge"], row["unseen"]) == (about["challenge"], 1)
    assert [(one["name"], one["home"], one["place"], one["race"]) for one in row["attempts"]] == [
        ("Bob", 5, 1, bob.race)
    ]
    await ann.ok("challenge_info", **about)
    assert (await ann.ok("overview"))["challenges"][0]["unseen"] == 0


async def test_only_a_first_attempt_counts_and_it_outlives_its_room(site):
    await site.start(room_expiry=1)
    ann, bob = await site.players("Ann", "Bob")
    about = await challenge_of(ann, 4)
    first = await played(bob, "accept", 2, **about)
    second = await played(bob, "accept", 6, **about)
    await eventually(lambda: site.nodes[0].room(first["room"]).state is None)
    (bob,) = await again(site, bob)
    state = await bob.ok("challenge_info", **about)
    assert (first["retry"], second["retry"], state["own"]["home"], state["attempt_count"]) == (False, True, 2, 1)
    assert [row["retry"] for row in (await bob.ok("history"))["races"]] == [True, False]


async def test_a_friend_sees_the_score_to_beat_and_no_race_that_would_show_the_deal(sqlite_site):
    ann, bob, cat = await sqlite_site.players("Ann", "Bob", "Cat")
    about = await challenge_of(ann, 4, time_limit=300)
    await played(bob, "accept", 2, **about)
    state, room = await cat.ok("challenge_info", **about), await cat.ok("accept", **about)
    assert (state["challenger"]["home"], state["attempts"], room["mode"]) == (4, [], "sprint")
    assert not any(race_id in json.dumps(cat.frames) for race_id in (ann.race, bob.race))


async def test_a_challenge_back_is_a_new_deal_that_waits_on_the_challengers_first_screen(site):
    ann, bob = await site.players("Ann", "Bob")
    about = await challenge_of(ann, 4)
    assert await bob.refusal("challenge_back", **about) == "wrong_phase"
    await played(bob, "accept", 5, **about)
    await played(bob, "challenge_back", 3, **about)
    assert await bob.refusal("challenge_back", **about) == "played"
    assert len({frame["seed"] for frame in bob.of_type("result")}) == 2
    ann, bob = await again(site, ann, bob)
    (back,) = (await ann.ok("overview"))["challenged"]
    await played(ann, "accept", 1, challenge=back["challenge"])
    assert (await ann.ok("overview"))["challenged"] == []
    assert [one["name"] for one in (await bob.ok("overview"))["challenges"][0]["attempts"]] == ["Ann"]


@pytest.mark.parametrize("act", ["erase", "strike"])
async def test_an_attempt_goes_with_its_player_or_its_race(sqlite_site, act):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    about = await challenge_of(ann, 4)
    await played(bob, "accept", 5, **about)
    await admin(sqlite_site, act, "Bob" if act == "erase" else bob.race)
    assert (await ann.ok("challenge_info", **about))["attempts"] == []


async def test_the_daily_gives_places_the_spread_and_a_streak_and_opens_its_deal_next_day(site):
    now = [datetime(2030, 5, 1, 23, 50, tzinfo=UTC)]
    settings = {"wall": lambda: now[0], "solver_queue": 0}
    await site.start(**settings)
    ann, bob = await site.players("Ann", "Bob")
    before = await ann.ok("daily_info")
    assert (before["day"], before["time_limit_ms"], before["own"], before["streak"]) == ("2030-05-01", 600_000, None, 0)
    await played(ann, "daily", 2)
    await played(bob, "daily", 12)
    ann, bob = await again(site, ann, bob, **settings)
    today = await ann.ok("daily_info")
    assert (today["own"]["place"], today["players"], today["spread"][:3], today["seed"]) == (2, 2, [1, 1, 0], None)
    now[0] = datetime(2030, 5, 2, 8, tzinfo=UTC)
    await played(ann, "daily", 1)
    assert [(await peer.ok("overview"))["daily"]["streak"] for peer in (ann, bob)] == [2, 1]
    past = await bob.ok("daily_info", day="2030-05-01")
    assert past["seed"] == (await bob.ok("race", race=past["own"]["race"]))["result"]["seed"] is not None


@pytest.mark.parametrize(("day", "code"), [("9999-12-31", "sealed"), ("2020-02-30", "bad_frame")])
async def test_a_day_that_has_not_been_is_refused(sqlite_site, day, code):
    assert await (await sqlite_site.player("Ann")).refusal("daily_info", day=day) == code


async def test_the_first_screen_has_ones_own_rooms_and_tournaments_and_nobody_elses(site):
    ann, bob, cat, stranger = await site.players("Ann", "Bob", "Cat", "Stranger")
    waiting, racing = await lobby(ann), await race(ann, bob, time_limit=300)
    about = {"tournament": (await ann.ok("tournament_create", name="Cup"))["tournament"]}
    await bob.ok("tournament_join", **about)
    await ann.ok("tournament_organiser", **about, player="Cat")
    views = [await peer.ok("overview") for peer in await again(site, ann, bob, cat, stranger)]
    rooms = [
        (row["room"], row["phase"], row["mode"], [one["name"] for one in row["rivals"]]) for row in views[0]["rooms"]
    ]
    assert sorted(rooms) == sorted([(racing, "running", "sprint", ["Bob"]), (waiting, "lobby", "standard", [])])
    parts = [[(row["name"], row["organises"], row["plays"]) for row in view["tournaments"]] for view in views]
    assert parts == [[("Cup", True, False)], [("Cup", False, True)], [("Cup", True, False)], []]


async def test_a_profile_adds_up_races_as_they_come_and_forgets_a_struck_one(site):
    ann, bob = await site.players("Ann", "Bob")
    first = await finished_race((ann, 3), (bob, 2))
    await bob.ok("profile", player="Ann")
    await finished_race((ann, 1), (bob, 2), time_limit=300)
    await finished_race((ann, 4), (bob, 2), time_limit=300)
    ann, bob = await again(site, ann, bob)
    profile = await bob.ok("profile", player="Ann")
    modes = [(row["mode"], row["races"], row["wins"], row["best"]) for row in profile["modes"]]
    assert (profile["score"], modes) == (
        {"wins": 1, "losses": 2, "ties": 0},
        [("sprint", 2, 1, 4), ("standard", 1, 1, 3)],
    )
    assert [point["rating"] for point in profile["ratings"]][::2] == [1138, profile["stats"]["rating"]]
    await admin(site, "strike", first)
    assert (await ann.ok("profile", player="Bob"))["score"] == {"wins": 1, "losses": 1, "ties": 0}


async def test_a_row_of_history_says_what_against_whom_and_how_it_ended(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await finished_race((ann, 3), (bob, 2), time_limit=300)
    (row,) = (await bob.ok("history"))["races"]
    assert (row["kind"], row["mode"], row["rivals"][0]["name"], row["outcome"]) == ("casual", "sprint", "Ann", "lost")
    assert row["rating"]["before"] == 1000


async def test_a_profile_leads_a_stranger_into_no_unlisted_room_that_is_still_open(sqlite_site):
    await sqlite_site.start(room_expiry=1)
    ann, bob, stranger = await sqlite_site.players("Ann", "Bob", "Stranger")
    race_id = await finished_race((ann, 3), (bob, 2))
    code = ann.of_type("result")[0]["room"]
    assert code not in json.dumps(await stranger.ok("profile", player="Ann"))
    assert (await bob.ok("profile", player="Ann"))["races"][0]["race"] == race_id
    for peer in (ann, bob):
        await peer.ok("leave")
    await eventually(lambda: sqlite_site.nodes[0].room(code).state is None)
    assert (await stranger.ok("profile", player="Ann"))["races"][0]["race"] == race_id


@pytest.mark.parametrize("way", ["host", "configure", "rematch", "quick"])
async def test_a_results_link_leads_a_stranger_into_no_unlisted_room(sqlite_site, way):
    ann, bob, stranger = await sqlite_site.players("Ann", "Bob", "Stranger")
    if way == "quick":
        await quick(ann, bob)
    else:
        await (finished_race((ann, 2), (bob, 1)) if way == "rematch" else lobby(ann, bob))
        fields = {"host": {"ready": True}, "configure": {"settings": {"target": 90}}, "rematch": {}}[way]
        await ann.ok("ready" if way == "host" else way, **fields)
        await (bob.ok("rematch", ready=True) if way == "rematch" else bob.ok("ready", ready=True))
        coming = (await ann.ok("start"))["race"]
        for peer in (ann, bob):
            await peer.board(lambda board: board["race"] == coming)
    assert await stranger.refusal("record", race=ann.race, player=ann.id) == "sealed"
    await finish((ann, 2), (bob, 1))
    code = (await bob.ok("race", race=ann.race))["result"]["room"]
    assert code and code not in json.dumps(await stranger.ok("race", race=ann.race))


@pytest.mark.parametrize("way", ["practice", "daily", "accept", "challenge_player"])
async def test_a_results_link_leads_a_stranger_into_no_room_of_ones_own(sqlite_site, way):
    await sqlite_site.start(solver_queue=0)
    ann, bob, stranger = await sqlite_site.players("Ann", "Bob", "Stranger")
    challenge = (await bob.ok("challenge", race=await finished_race((bob, 2))))["challenge"]
    room = await ann.ok(way, **{"accept": {"challenge": challenge}, "challenge_player": {"player": "Bob"}}.get(way, {}))
    if way != "practice":
        await ann.ok("start")
    await ann.board()
    await ann.ok("stop")
    await ann.next("result")
    assert room["room"] not in json.dumps(await stranger.ok("race", race=room["race"]))


async def test_a_profile_leads_a_stranger_into_no_tournament(sqlite_site):
    ann, bob, stranger = await sqlite_site.players("Ann", "Bob", "Stranger")
    created = await ann.ok("tournament_create", name="Cup", rounds=2, settings={"countdown": 0})
    about = {"tournament": created["tournament"]}
    for peer in (ann, bob):
        await peer.ok("tournament_join", **about)
    code = (await ann.ok("tournament_next", **about))["room"]
    for peer in (ann, bob):
        await peer.ok("join", room=code)
        await peer.ok("ready", ready=True)
    for peer in (ann, bob):
        await peer.board()
    await finish((ann, 2), (bob, 1))
    shown = await stranger.ok("profile", player="Ann")
    assert shown["races"][0]["title"] == "Cup" and not any(
        secret in json.dumps(shown) for secret in (code, *about.values())
    )
    await ann.ok("tournament_cancel", **about)
    assert (await stranger.ok("profile", player="Ann"))["races"][0]["race"] is None
    assert (await bob.ok("profile", player="Ann"))["races"][0]["race"] == ann.race


async def test_an_attempt_by_somebody_who_has_had_the_deal_is_practice(site):
    ann, bob = await site.players("Ann", "Bob")
    code = (await ann.ok("challenge", race=await finished_race((ann, 3), (bob, 2))))["challenge"]
    assert (await played(bob, "accept", 5, challenge=code))["retry"]
    assert (await ann.ok("challenge_info", challenge=code))["attempts"] == []


async def test_a_profile_that_hides_a_race_hides_its_seed(sqlite_site):
    ann, stranger = await sqlite_site.players("Ann", "Stranger")
    await finished_race((ann, 3))
    assert (await stranger.ok("profile", player="Ann"))["races"][0]["seed"] is None


async def test_a_challenge_back_with_no_card_home_is_not_sent_and_can_be_made_again(site):
    ann, bob = await site.players("Ann", "Bob")
    about = await challenge_of(ann, 4)
    await played(bob, "accept", 5, **about)
    await played(bob, "challenge_back", 0, **about)
    assert (await ann.ok("overview"))["challenged"] == []
    await played(bob, "challenge_back", 2, **about)
    assert [back["challenger"]["home"] for back in (await ann.ok("overview"))["challenged"]] == [2]


@pytest.mark.parametrize("act", ["ban", "strike"])
async def test_a_challenge_falls_with_its_sender_or_its_race(sqlite_site, act):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    about = await challenge_of(ann, 4)
    await admin(sqlite_site, act, "Ann" if act == "ban" else ann.race)
    assert await bob.refusal("accept", **about) == "no_such_challenge"


async def test_after_a_strike_the_line_of_ratings_ends_at_the_rating_shown(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    struck = await finished_race((ann, 3), (bob, 2))
    await finished_race((bob, 3), (ann, 2))
    await admin(sqlite_site, "strike", struck)
    profile = await bob.ok("profile", player="Ann")
    assert profile["ratings"][-1]["rating"] == profile["stats"]["rating"]


async def test_yesterdays_daily_run_is_still_found_after_todays(sqlite_site):
    now = [datetime(2030, 5, 1, 12, tzinfo=UTC)]
    await sqlite_site.start(wall=lambda: now[0], solver_queue=0)
    ann = await sqlite_site.player("Ann")
    yesterday = (await played(ann, "daily", 1))["race"]
    now[0] = datetime(2030, 5, 2, 12, tzinfo=UTC)
    await played(ann, "daily", 1)
    assert (await ann.ok("daily_info", day="2030-05-01"))["own"]["race"] == yesterday
