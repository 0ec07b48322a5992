"""Each kind of push: when it comes, what it says and where it leads."""

import json
from datetime import timedelta

import pytest

from tests.support.events import Event, attempt, create
from tests.support.lines import line_to
from tests.support.wire import finish, finished_race, lobby, race

WEEK = 7 * 86_400


def gist(push):
    return push["kind"], push["text"], push["path"]


async def open_league(scene, *players):
    league = Event(boss := await scene.site.player("Boss"), await create(boss, *players, window=WEEK, rounds=2))
    await league.ok("next")
    return league


async def test_a_rival_is_found(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    phone = await scene.service.subscribe(ann)
    for peer in (ann, bob):
        await peer.ok("quick", mode="standard", wait=None)
    push, room = await phone.next(), await ann.next("room")
    assert gist(push) == ("rival", "You have a rival. Go to the race", f"/r/{room['room']}")
    assert (push["headers"]["urgency"], push["headers"]["ttl"]) == ("high", "60")


async def test_only_the_first_guest_calls_a_lobbys_host(scene):
    ann, bob, cat = await scene.site.players("Ann", "Bob", "Cat")
    phone = await scene.service.subscribe(ann)
    code = await lobby(ann, bob)
    assert gist(await phone.next()) == ("rival", "Bob is waiting in your lobby", f"/r/{code}")
    await bob.ok("leave")
    for guest in (bob, cat):
        await guest.ok("join", room=code)
    await scene.rest()
    assert len(phone.pushes) == 1


async def test_a_guest_who_called_nobody_does_not_use_the_call_up(scene):
    ann, bob, cat = await scene.site.players("Ann", "Bob", "Cat")
    phone = await scene.service.subscribe(ann)
    await ann.ok("block", player=bob.id)
    code = await lobby(ann, bob)
    await scene.rest()
    await cat.ok("join", room=code)
    assert (await phone.next())["text"] == "Cat is waiting in your lobby"


async def test_a_round_is_about_to_start(scene):
    boss, ann, bob = await scene.site.players("Boss", "Ann", "Bob")
    phone, organisers = await scene.service.subscribe(ann), await scene.service.subscribe(boss)
    event = Event(boss, await create(boss, ann, bob))
    await event.ok("next")
    assert gist(await phone.next()) == ("round", "Club night: round 1 is about to start", f"/t/{event.code}")
    await scene.rest()
    assert organisers.pushes == []


async def test_a_tournament_starts_soon(scene):
    boss, ann = await scene.site.players("Boss", "Ann")
    phone = await scene.service.subscribe(ann)
    code = await create(boss, ann, drop_in=True, starts_at=(scene.now + timedelta(days=1)).isoformat())
    await scene.rest()
    assert phone.pushes == []
    scene.wait(hours=23, minutes=40)
    assert gist(await phone.next()) == ("round", "Club night starts soon", f"/t/{code}")


async def test_a_leagues_round_opens(scene_on_each_store):
    scene = scene_on_each_store
    ann, bob = await scene.site.players("Ann", "Bob")
    phone = await scene.service.subscribe(ann)
    league = await open_league(scene, ann, bob)
    push = await phone.next()
    assert gist(push) == ("league", "Club night: round 1 is yours to play", f"/t/{league.code}")
    assert push["deadline"] == (scene.now + timedelta(weeks=1)).isoformat()


async def test_the_end_of_a_league_is_told_once(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    league = Event(boss := await scene.site.player("Boss"), await create(boss, ann, bob, window=WEEK, rounds=1))
    await league.ok("next")
    await attempt(ann, league.code, 2)
    await scene.rest()
    phone = await scene.service.subscribe(ann)
    await attempt(bob, league.code, 1)
    assert gist(await phone.next()) == ("result", "Club night is over. See the standings", f"/t/{league.code}")
    await scene.restart()
    await scene.rest()
    assert len(phone.pushes) == 1


async def test_a_day_before_the_deadline_only_those_who_owe_a_game_are_reminded(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    league = await open_league(scene, ann, bob)
    await attempt(bob, league.code, 2)
    await scene.rest()
    anns, bobs = [await scene.service.subscribe(peer) for peer in (ann, bob)]
    scene.wait(days=5, hours=23)
    await scene.rest()
    assert anns.pushes == []
    await scene.restart()
    scene.wait(hours=1)
    text = "Club night: round 1 closes soon, and you have not played"
    assert gist(await anns.next()) == ("deadline", text, f"/t/{league.code}")
    scene.wait(hours=2)
    await scene.rest()
    assert (len(anns.pushes), bobs.pushes) == (1, [])


async def test_the_reminder_follows_a_deadline_that_is_moved(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    league = await open_league(scene, ann, bob)
    await league.ok("extend", seconds=86_400)
    await scene.rest()
    phone = await scene.service.subscribe(ann)
    scene.wait(days=6, hours=1)
    await scene.rest()
    assert phone.pushes == []
    scene.wait(days=1)
    assert (await phone.next())["kind"] == "deadline"


async def test_a_challenge_comes(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    phone = await scene.service.subscribe(ann)
    await scene.challenge(bob, ann)
    (state,) = (await ann.ok("overview"))["challenged"]
    assert gist(await phone.next()) == ("challenge", "Bob challenges you", f"/c/{state['challenge']}")


async def test_a_blocked_players_challenge_calls_nobody(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    phone = await scene.service.subscribe(ann)
    await ann.ok("block", player=bob.id)
    await scene.challenge(bob, ann)
    await scene.rest()
    assert phone.tries == []


async def test_only_the_first_attempt_answers_a_challenge(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    code = (await ann.ok("challenge", race=await finished_race((ann, 2))))["challenge"]
    anns, bobs = [await scene.service.subscribe(peer) for peer in (ann, bob)]
    for _ in range(2):
        await bob.ok("accept", challenge=code)
        await bob.ok("start")
        await bob.board()
        await finish((bob, 3))
    await scene.rest()
    assert list(map(gist, anns.pushes)) == [("answer", "Bob has answered your challenge", f"/c/{code}")]
    assert bobs.pushes == []


@pytest.mark.parametrize("gives_up_seat", [False, True])
async def test_a_result_that_the_player_left_is_in(scene, gives_up_seat):
    ann, bob = await scene.site.players("Ann", "Bob")
    await race(bob, ann)
    phone = await scene.service.subscribe(ann)
    await ann.play(line_to(ann.game, 2))
    await ann.ok("leave" if gives_up_seat else "stop")
    await ann.close()
    await finish((bob, 1))
    push = await phone.next()
    assert gist(push) == ("result", "The result is in. See it", f"/v/{bob.race}")
    assert bob.of_type("result")[-1]["seed"] not in json.dumps(push)


async def test_each_device_is_called_in_its_own_language(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    english = await scene.service.subscribe(ann)
    russian = await scene.service.subscribe(await scene.site.player(token=ann.token, language="ru"))
    await lobby(ann, bob)
    assert [(await device.next())["text"] for device in (english, russian)] == [
        "Bob is waiting in your lobby",
        "Bob ждёт в вашем лобби",
    ]


async def test_a_kind_that_is_turned_off_stays_away_while_the_others_come(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    phone = await scene.service.subscribe(ann)
    assert (await ann.ok("pushes", off=["challenge"]))["off"] == ["challenge"]
    await scene.challenge(bob, ann)
    await lobby(ann, bob)
    await scene.rest()
    assert [push["kind"] for push in phone.pushes] == ["rival"]


async def test_a_deadline_that_moves_after_its_reminder_gets_another(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    league = await open_league(scene, ann, bob)
    await scene.rest()
    phone = await scene.service.subscribe(ann)
    scene.wait(days=6, hours=1)
    first = await phone.next()
    await league.ok("extend", seconds=3 * 86_400)
    scene.wait(days=3)
    second = await phone.next()
    assert (first["kind"], second["kind"]) == ("deadline", "deadline") and second["deadline"] > first["deadline"]


async def test_an_act_that_leaves_the_deadline_alone_brings_no_second_reminder(scene):
    ann, bob, cat = await scene.site.players("Ann", "Bob", "Cat")
    league = await open_league(scene, ann, bob, cat)
    await scene.rest()
    phone = await scene.service.subscribe(ann)
    scene.wait(days=6, hours=1)
    await phone.next()
    await league.ok("withdraw", player="Cat")
    await attempt(bob, league.code, 1)
    await scene.rest()
    assert len(phone.pushes) == 1


async def starts_soon(scene, boss, code):
    starts_at = (scene.now + timedelta(minutes=20)).isoformat()
    await boss.ok("tournament_configure", tournament=code, starts_at=starts_at)


async def test_a_stranger_whom_an_organiser_has_invited_is_not_called(scene):
    boss, ann, bob = await scene.site.players("Boss", "Ann", "Bob")
    anns, bobs = [await scene.service.subscribe(peer) for peer in (ann, bob)]
    code = await create(boss, bob)
    await boss.ok("tournament_admit", tournament=code, player="Ann")
    await starts_soon(scene, boss, code)
    await bobs.next()
    await scene.rest()
    assert anns.tries == []


async def test_a_tournament_whose_organisers_are_all_blocked_calls_nobody(scene):
    boss, ann, bob = await scene.site.players("Boss", "Ann", "Bob")
    anns, bobs = [await scene.service.subscribe(peer) for peer in (ann, bob)]
    code = await create(boss, ann, bob)
    await ann.ok("block", player=boss.id)
    await boss.ok("tournament_organiser", tournament=code, player="Ann")
    await starts_soon(scene, boss, code)
    await bobs.next()
    await scene.rest()
    assert anns.tries == []


async def test_a_blocked_organisers_invitation_is_not_on_the_first_screen(scene):
    boss, ann = await scene.site.players("Boss", "Ann")
    await boss.ok("tournament_admit", tournament=await create(boss), player="Ann")
    assert len((await ann.ok("overview"))["tournaments"]) == 1
    await ann.ok("block", player=boss.id)
    assert (await ann.ok("overview"))["tournaments"] == []
