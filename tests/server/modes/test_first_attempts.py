"""Who has a first attempt at a challenge, whatever they met first."""

import json
from datetime import UTC, datetime

import pytest

from crescent_server.admin.migrations.format_2 import results as format_2_results
from crescent_server.store import keys
from crescent_server.store.interface import Change
from tests.server.gateway.api.web import api, bearer
from tests.server.modes.test_coming_back import played
from tests.server.modes.test_quick import EASY, quick, rival_of
from tests.support.admin import admin
from tests.support.events import Event, attempt, check_in, create
from tests.support.stores import contents
from tests.support.wire import finish, finished_race, lobby, race, until_reply

pytestmark = pytest.mark.usefixtures("hurried")


@pytest.fixture
async def people(sqlite_site):
    """Ann has beaten Bob, with a run that is fit to be a ghost."""
    await sqlite_site.start(solver_queue=0)
    ann, bob, cat = await sqlite_site.players("Ann", "Bob", "Cat")
    await finished_race((ann, 12), (bob, 2), listed=True, **EASY)
    return ann, bob, cat


async def challenge(peer):
    return {"challenge": (await peer.ok("challenge", race=peer.race))["challenge"]}


async def attempts(peer, about):
    return [(row["name"], row["home"], row["place"]) for row in (await peer.ok("challenge_info", **about))["attempts"]]


async def race_a_ghost(peer, home):
    (room,) = await quick(peer, wait=0)
    assert len(room["players"]) == 2
    return await finish((peer, home))


@pytest.mark.parametrize("sender", [0, 1])
async def test_race_now_deals_no_ghost_on_a_deal_that_is_out_as_a_challenge(people, sender):
    await challenge(people[sender])
    assert await rival_of(people[2]) is None


@pytest.mark.parametrize(("sender", "place"), [(0, 2), (1, 1)])
async def test_a_race_against_a_ghost_is_the_first_attempt_at_a_later_challenge_on_its_deal(people, sender, place):
    cat = people[2]
    await race_a_ghost(cat, 3)
    about = await challenge(people[sender])
    assert await attempts(people[sender], about) == [("Cat", 3, place)]
    assert (await cat.ok("challenge_info", **about))["own"]["home"] == 3
    assert (await cat.ok("accept", **about))["retry"]


async def test_such_an_attempt_goes_with_its_race(sqlite_site, people):
    ann, _, cat = people
    struck, about = await race_a_ghost(cat, 3), await challenge(ann)
    assert await attempts(ann, about)
    await admin(sqlite_site, "strike", struck)
    assert await attempts(ann, about) == []


async def test_one_attempt_answers_two_challenges_on_one_deal_once_both_are_opened(people):
    ann, bob, cat = people
    anns, bobs = await challenge(ann), await challenge(bob)
    await played(cat, "accept", 3, **anns)
    assert await attempts(bob, bobs) == []
    await cat.ok("challenge_info", **bobs)
    assert await attempts(bob, bobs) == [("Cat", 3, 1)]


SHOWINGS = {
    "record": lambda site, ann, cat, seed: cat.ok("record", race=ann.race, player=ann.id),
    "result": lambda site, ann, cat, seed: cat.ok("race", race=ann.race),
    "api": lambda site, ann, cat, seed: api(site, f"/races/{ann.race}/records/{ann.id}", **bearer(cat)),
    "practice": lambda site, ann, cat, seed: cat.ok("practice_again", race=ann.race),
    "watching": lambda site, ann, cat, seed: cat.ok("watch", room=ann.of_type("result")[0]["room"]),
    "choosing the seed": lambda site, ann, cat, seed: lobby(cat, seed=seed),
    "racing a chosen seed": lambda site, ann, cat, seed: race(ann, cat, seed=seed),
}


@pytest.mark.parametrize("how", SHOWINGS)
async def test_whoever_has_been_shown_the_deal_only_practises(sqlite_site, people, how):
    ann, _, cat = people
    about = await challenge(ann)
    await SHOWINGS[how](sqlite_site, ann, cat, ann.of_type("result")[0]["seed"])
    if how == "racing a chosen seed":
        await cat.ok("leave")
    assert (await cat.ok("accept", **about))["retry"]


async def test_whoever_has_watched_a_race_end_only_practises(sqlite_site):
    ann, cat = await sqlite_site.players("Ann", "Cat")
    await cat.ok("watch", room=await race(ann))
    await finish((ann, 2))
    await cat.next("result")
    assert (await cat.ok("accept", **await challenge(ann)))["retry"]


async def test_whoever_watches_a_match_as_its_round_closes_only_practises(sqlite_site):
    boss, *players = await sqlite_site.players("Boss", "Ann", "Bob", "Cat", "Dan")
    cup = Event(boss, await create(boss, *players, format="swiss", rounds=1))
    await cup.ok("next")
    await check_in(*players)
    ann, rival = [player for player in players if player.room == players[0].room]
    await finish((ann, 2), (rival, 1))
    await boss.ok("watch", room=ann.room)
    assert (await boss.next("result"))["seed"] is None
    await cup.ok("close")
    await boss.next("room", lambda room: room["last_result"]["seed"])
    assert (await boss.ok("accept", **await challenge(ann)))["retry"]


async def test_whoever_has_asked_for_a_review_only_practises(sqlite_site, people):
    ann, _, cat = people
    await cat.ask("review", race=ann.race, player=ann.id)
    assert (await cat.ok("accept", **await challenge(ann)))["retry"]


async def test_whoever_has_exported_the_tournament_only_practises(sqlite_site):
    boss, ann, bob = [await sqlite_site.player(name) for name in ("Boss", "Ann", "Bob")]
    cup = Event(boss, await create(boss, ann, bob, rounds=1, window=3600))
    await cup.ok("next")
    await attempt(ann, cup.code, 2)
    await attempt(bob, cup.code, 1)
    await cup.until(phase="finished")
    await cup.ok("export", format="json")
    assert (await boss.ok("accept", **await challenge(ann)))["retry"]


async def test_whoever_has_been_shown_a_past_days_seed_only_practises(sqlite_site):
    now = [datetime(2030, 5, 1, 12, tzinfo=UTC)]
    await sqlite_site.start(wall=lambda: now[0], solver_queue=0)
    ann, cat = await sqlite_site.players("Ann", "Cat")
    await played(ann, "daily", 1)
    now[0] = datetime(2030, 5, 2, 12, tzinfo=UTC)
    await cat.ok("daily_info", day="2030-05-01")
    assert (await cat.ok("accept", **await challenge(ann)))["retry"]


async def test_a_record_that_is_read_after_accepting_makes_the_attempt_practice(people):
    ann, _, cat = people
    about = await challenge(ann)
    await cat.ok("accept", **about)
    await cat.ok("record", race=ann.race, player=ann.id)
    await played(cat, "accept", 3, **about)
    assert await attempts(ann, about) == [] and (await cat.ok("history"))["races"][0]["retry"]


@pytest.mark.parametrize("looks_before", ["accept", "start", "stop"])
async def test_the_room_of_an_attempt_says_when_it_has_become_practice(people, looks_before):
    ann, _, cat = people
    await cat.ok("accept", **(about := await challenge(ann)))
    for request, fields in (("accept", about), ("start", {}), ("stop", {})):
        if request == looks_before:
            await cat.ok("race", race=ann.race)
        room = await cat.ok(request, **fields)
        if request == "start":
            await cat.board()
        if request == looks_before != "stop":
            assert room["retry"]
    room = await cat.next("room", phase="finished")
    assert room["retry"] and "challenge_back" not in room["you"]["offers"]


@pytest.mark.parametrize("has_played", [True, False])
async def test_on_a_new_connection_an_attempt_is_practice_only_if_the_deal_came_first(sqlite_site, people, has_played):
    ann, _, cat = people
    about = await challenge(ann)
    room = await (played(cat, "accept", 3, **about) if has_played else cat.ok("accept", **about))
    await cat.ok("race", race=ann.race)
    again = await sqlite_site.player(token=cat.token)
    assert (await again.ok("join", room=room["room"]))["retry"] != has_played


async def test_an_attempt_at_a_challenge_that_has_ended_promises_nothing(people):
    ann, _, cat = people
    await cat.ok("accept", **await challenge(ann))
    await cat.ok("start")
    await cat.board()
    await ann.ok("erase", player=ann.id)
    await cat.ok("stop")
    room = await cat.next("room", phase="finished")
    assert room["challenge"] is None and "challenge_back" not in room["you"]["offers"]


async def test_a_block_that_is_lifted_before_the_run_costs_the_attempt_nothing(sqlite_site, people):
    ann, _, cat = people
    room = await cat.ok("accept", **(about := await challenge(ann)))
    for blocked in (True, False):
        await ann.ok("block", player=cat.id, blocked=blocked)
        await (await sqlite_site.player(token=cat.token)).ok("join", room=room["room"])
    assert (await played(cat, "accept", 3, **about))["challenge"] == about["challenge"]


async def test_a_blocked_players_attempt_is_hidden_and_the_next_is_still_news(sqlite_site, people):
    ann, _, cat = people
    await played(cat, "accept", 3, **(about := await challenge(ann)))
    assert await attempts(ann, about) == [("Cat", 3, 2)]
    await ann.ok("block", player=cat.id)
    await played(await sqlite_site.player("Dan"), "accept", 2, **about)
    info = await ann.ok("challenge_info", **about)
    assert ([row["name"] for row in info["attempts"]], info["attempt_count"], info["unseen"]) == (["Dan"], 1, 1)


async def test_a_challenge_says_to_its_sender_alone_whom_it_went_to(people):
    ann, _, cat = people
    await played(ann, "challenge_player", 1, player="Cat")
    (sent,) = (await ann.ok("overview"))["challenges"]
    assert sent["to"]["name"] == "Cat"
    assert (await cat.ok("challenge_info", challenge=sent["challenge"]))["to"] is None


async def test_a_look_at_the_challenge_and_at_its_senders_profile_shows_no_seed_and_costs_nothing(sqlite_site, people):
    ann, _, cat = people
    await cat.ok("profile", player="Ann")
    about = await challenge(ann)
    await cat.ok("challenge_info", **about)
    shown = [cat.frames, await api(sqlite_site, "/players/Ann/races", **bearer(cat))]
    assert ann.of_type("result")[0]["seed"] not in json.dumps(shown)
    assert [row["sealed"] for row in shown[1]["races"]] == [False]
    await played(cat, "accept", 3, **about)
    assert await attempts(ann, about) == [("Cat", 3, 2)]


async def test_a_profile_leads_nobody_to_a_deal_that_is_out_as_a_challenge(sqlite_site, people):
    ann, bob, cat = people

    async def ids_and_seeds():
        lists = [await api(sqlite_site, "/players/Ann/races"), await cat.ok("profile", player="Ann")]
        return [(row["race"], row["seed"]) for listed in lists for row in listed["races"]]

    assert [race for race, _ in await ids_and_seeds()] == [ann.race] * 2
    await challenge(ann)
    assert await ids_and_seeds() == [(None, None)] * 2
    assert (await bob.ok("profile", player="Ann"))["races"][0]["race"] == ann.race


async def test_race_now_deals_no_ghost_whose_record_one_has_read(people):
    ann, _, cat = people
    await cat.ok("record", race=ann.race, player=ann.id)
    assert await rival_of(cat) is None


async def test_beating_ones_own_ghost_is_no_win_anywhere_in_a_profile(people):
    _, bob, _ = people
    await played(bob, "accept", 3, **await challenge(bob))
    profile = await bob.ok("profile")
    assert (profile["stats"]["wins"], sum(row["wins"] for row in profile["modes"])) == (0, 0)
    assert [row["outcome"] for row in profile["races"]] == ["alone", "lost"]


async def test_a_career_that_an_earlier_release_added_up_comes_right(sqlite_site, people):
    ann = people[0]
    stored = {"order": 2**40, "modes": {"easy": {"races": 1, "wins": 2}}}
    await sqlite_site.store.write(Change(put={keys.career(ann.id): json.dumps(stored)}))
    assert [row["wins"] for row in (await ann.ok("profile"))["modes"]] == [1]


async def test_the_upgrade_notes_the_deals_that_are_out_as_challenges(sqlite_site, people):
    await challenge(people[0])
    rows = await contents(sqlite_site.store)
    older = [row for row in rows if not row[1].startswith("challenged-deal:")]
    assert older != rows == sorted(row for row in format_2_results.upgraded(older) if row[1] != keys.RECOUNTS)


async def test_the_upgrade_has_histories_put_right_after_an_earlier_strike(sqlite_site, people):
    ann, bob, _ = people
    key = keys.race(ann.race)
    await finished_race((ann, 2), (bob, 1))
    doc = json.dumps(json.loads((await sqlite_site.store.get(key))[0]) | {"struck": True})
    _, (_, *request) = format_2_results.upgraded([["doc", key, doc]])
    await sqlite_site.store.write(Change(put={key: doc}, scores=[tuple(request)]))
    await until_reply(ann, "history", lambda reply: reply["races"][0]["rating"] == {"before": 1000, "after": 1138})


@pytest.mark.parametrize("way_in", ["join", "watch"])
async def test_a_room_asks_before_it_shows_a_deal_that_is_out_as_a_challenge(people, way_in):
    ann, bob, cat = people
    about, room = await challenge(ann), ann.of_type("result")[-1]["room"]
    await bob.ok(way_in, room=room, ask_first=True)
    assert await cat.refusal(way_in, room=room, ask_first=True) == "confirm"
    assert not (await cat.ok("accept", **about))["retry"]


async def test_a_challenger_hears_of_an_answer_that_follows_a_deleted_one(people, sqlite_site):
    (ann, _, cat), dan = people, await sqlite_site.player("Dan")
    about = await challenge(ann)
    await played(cat, "accept", 1, **about)
    await ann.ok("challenge_info", **about)
    await cat.ok("erase", player=cat.id)
    await played(dan, "accept", 1, **about)
    assert [(await ann.ok("challenge_info", **about))["unseen"] for _ in range(2)] == [1, 0]


async def test_a_blocked_players_challenges_hide_no_other(people, monkeypatch):
    monkeypatch.setattr("crescent_server.home.services.CHALLENGES", 2)
    ann, bob, cat = people
    await ann.ok("block", player=cat.id)
    for sender in (bob, cat, cat, cat):
        await played(sender, "challenge_player", 1, player=ann.id, mode="standard")
    assert [row["challenger"]["name"] for row in (await ann.ok("overview"))["challenged"]] == ["Bob"]
    await ann.ok("block", player=cat.id, blocked=False)
    assert [row["challenger"]["name"] for row in (await ann.ok("overview"))["challenged"]] == ["Bob", "Cat"]


async def test_a_declined_challenge_leaves_the_list_and_keeps_its_first_attempt(people):
    ann, _, cat = people
    await played(ann, "challenge_player", 1, player="Cat")
    about = {"challenge": (await cat.ok("overview"))["challenged"][0]["challenge"]}
    assert await cat.refusal("challenge_decline", challenge="FFFFFF") == "no_such_challenge"
    for _ in range(2):
        await cat.ok("challenge_decline", **about)
    assert (await cat.ok("overview"))["calls"] == []
    assert not (await cat.ok("accept", **about))["retry"]


async def test_a_race_says_whether_its_reader_may_send_it_as_a_challenge(sqlite_site, people):
    ann, _, cat = people

    async def answers(*readers):
        return [(await reader.ok("race", race=ann.race))["may_challenge"] for reader in readers]

    assert await answers(ann, cat) == [True, False]
    await admin(sqlite_site, "strike", ann.race)
    assert await answers(ann) == [False]


async def test_a_practice_is_not_offered_as_a_challenge(people):
    cat = people[2]
    await cat.ok("practice", settings={"winnable": False})
    await cat.board()
    await finish((cat, 1))
    assert not (await cat.ok("race", race=cat.race))["may_challenge"]
