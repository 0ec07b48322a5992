"""Once, to those who are not looking, whatever the push service does."""

import pytest

from crescent_server.outbound.hosted.courier import AT_ONCE_A_HOST
from crescent_server.store import keys
from tests.support.events import Event, create
from tests.support.lines import line_to
from tests.support.programs import eventually
from tests.support.pushes import DROP, ENDLESS, HANG, PushService, until
from tests.support.wire import lobby, until_reply


async def called(scene, *answers):
    """A device whose first try has been made."""
    ann, bob = scene.people = await scene.site.players("Ann", "Bob")
    phone = await scene.service.subscribe(ann, *answers)
    await lobby(ann, bob)
    await eventually(lambda: phone.tries)
    return phone


async def next_try_in(scene):
    """In seconds, once the try under way has been noted."""
    await eventually(lambda: not scene.site.nodes[0].courier._under_way)
    ((_, at),) = await scene.site.store.members(keys.ROUTES, 2)
    return at / 1000 - scene.now.timestamp()


async def test_nobody_is_called_while_they_look(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    phone = await scene.service.subscribe(ann)
    await scene.site.player(token=ann.token)
    await lobby(ann, bob)
    await scene.rest()
    assert phone.tries == []


async def test_a_look_on_another_node_counts_until_that_page_is_hidden(two_nodes):
    scene, site = two_nodes, two_nodes.site
    ann, bob = await site.player("Ann"), await site.player("Bob")
    phone = await scene.service.subscribe(ann)
    elsewhere = await site.player(token=ann.token, node=1)
    await until(lambda: site.nodes[0].lookers.has(ann.id))
    await lobby(ann, bob)
    await scene.rest()
    assert phone.tries == []
    await elsewhere.ok("looking", looking=False)
    await until(lambda: is_unseen(site, ann))
    await lobby(ann, bob)
    await phone.next()


async def is_unseen(site, peer):
    return not any([await node.lookers.has(peer.id) for node in site.nodes])


async def test_a_look_ends_with_its_node(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    phone = await scene.service.subscribe(ann)
    await ann.ok("looking", looking=True)
    await until(lambda: scene.site.store.members(keys.looks(ann.id), 1))
    await lobby(*await scene.restart(ann, bob))
    await phone.next()


async def test_two_nodes_and_a_restart_call_each_player_once(two_nodes):
    scene = two_nodes
    boss, *players = await scene.site.players(*(f"Player {letter}" for letter in "ABCDEFGHJKLM"))
    phones = [await scene.service.subscribe(player) for player in players]
    for player in players:
        await until(lambda player=player: is_unseen(scene.site, player))
    await Event(boss, await create(boss, *players, window=86_400)).ok("next")
    await phones[0].next()
    await scene.restart()
    await eventually(lambda: all(phone.pushes for phone in phones))
    await scene.rest()
    assert [len(phone.tries) for phone in phones] == [1] * len(phones)


@pytest.mark.parametrize("status", [404, 410])
async def test_a_subscription_that_is_gone_is_ended(scene, status):
    await called(scene, status)
    await until_reply(scene.people[0], "pushes", lambda reply: reply["devices"] == 0)


@pytest.mark.parametrize("answer", [400, 403, 413, ENDLESS])
async def test_a_push_that_is_answered_is_not_sent_again_and_the_subscription_stays(scene, answer):
    phone = await called(scene, answer)
    await scene.rest()
    assert (len(phone.tries), (await scene.people[0].ok("pushes"))["devices"]) == (1, 1)


@pytest.mark.parametrize("status", [302, 307])
async def test_a_redirect_is_not_followed_even_to_a_listed_host(scene, status):
    other = scene.service.device()
    await called(scene, (status, {"Location": other.endpoint}))
    await scene.rest()
    assert other.tries == []


async def test_a_busy_service_gets_the_pause_that_it_asks_for_even_across_a_restart(scene_on_each_store):
    scene = scene_on_each_store
    phone = await called(scene, (429, {"Retry-After": 120}))
    assert await next_try_in(scene) == 120
    await scene.restart()
    scene.wait(seconds=120)
    assert (await phone.next())["headers"]["ttl"] == str(600 - 120)


@pytest.mark.parametrize("answer", [503, DROP, HANG])
async def test_a_push_that_was_not_taken_goes_again_under_the_same_topic(scene, answer, monkeypatch):
    if answer == HANG:
        monkeypatch.setattr("crescent_server.outbound.hosted.client.PATIENCE_SECONDS", 1)
    phone = await called(scene, answer)
    scene.wait(seconds=await next_try_in(scene))
    assert (await phone.next())["headers"]["topic"] == phone.tries[0]["headers"]["topic"]


async def test_a_push_that_has_gone_stale_is_dropped(scene):
    phone = await called(scene, 503)
    await next_try_in(scene)
    scene.wait(minutes=10)
    await scene.rest()
    assert phone.pushes == []


@pytest.mark.parametrize("how", ["leaves", "is blocked", "is deleted", "is the host now"])
async def test_a_waiting_push_is_dropped_once_it_is_not_true(scene, how):
    phone = await called(scene, 503)
    (ann, bob), pause = scene.people, await next_try_in(scene)
    await {
        "leaves": lambda: bob.ok("leave"),
        "is blocked": lambda: ann.ok("block", player=bob.id),
        "is deleted": lambda: bob.ok("erase", player=bob.id),
        "is the host now": lambda: ann.ok("leave"),
    }[how]()
    scene.wait(seconds=pause)
    await scene.rest()
    assert phone.pushes == []


@pytest.mark.parametrize("comes_before_the_retry", [True, False])
async def test_a_guest_who_left_before_the_push_did_gives_way_to_another(scene, comes_before_the_retry):
    phone, cat = await called(scene, 503), await scene.site.player("Cat")
    pause, code = await next_try_in(scene), (await scene.people[1].ok("leave"))["room"]
    if comes_before_the_retry:
        await cat.ok("join", room=code)
    scene.wait(seconds=pause)
    await scene.rest()
    if not comes_before_the_retry:
        await cat.ok("join", room=code)
    assert (await phone.next())["text"] == "Cat is waiting in your lobby"


async def test_a_waiting_call_to_a_round_says_that_it_has_started(scene):
    boss, ann, bob = await scene.site.players("Boss", "Ann", "Bob")
    phone, event = await scene.service.subscribe(ann, 503), Event(boss, await create(boss, ann, bob))
    await event.ok("next")
    await eventually(lambda: phone.tries)
    pause = await next_try_in(scene)
    await event.ok("start")
    scene.wait(seconds=pause)
    assert (await phone.next())["text"] == "Club night: round 1 has started"


async def test_a_waiting_call_to_a_race_is_dropped_once_the_player_has_left_it(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    phone = await scene.service.subscribe(ann, 503)
    for peer in (ann, bob):
        await peer.ok("quick", mode="standard", wait=None)
    await ann.next("board")
    await eventually(lambda: phone.tries)
    pause = await next_try_in(scene)
    await ann.ok("leave")
    scene.wait(seconds=pause)
    await scene.rest()
    assert phone.pushes == []


async def test_a_waiting_reminder_moves_with_its_deadline(scene):
    boss, ann, bob = await scene.site.players("Boss", "Ann", "Bob")
    phone = await scene.service.subscribe(ann, 201, 503)
    league = Event(boss, await create(boss, ann, bob, format="swiss", window=7 * 86_400))
    await league.ok("next")
    await phone.next()
    await scene.rest()
    scene.wait(days=6, minutes=1)
    await eventually(lambda: len(phone.tries) == 2)
    pause = await next_try_in(scene)
    await league.ok("extend", seconds=3600)
    scene.wait(seconds=pause)
    await scene.rest()
    assert len(phone.tries) == 2
    scene.wait(hours=2)
    assert "closes soon" in (await phone.next())["text"]


async def test_a_waiting_push_is_dropped_once_its_player_looks(scene):
    phone = await called(scene, 503)
    await scene.people[0].ok("looking", looking=True)
    scene.wait(seconds=await next_try_in(scene))
    await scene.rest()
    assert phone.pushes == []


async def test_a_host_that_has_left_the_list_gets_nothing(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    phone = await scene.service.subscribe(ann)
    await lobby(*await scene.restart(ann, bob, outbound_hosts=[]))
    await scene.rest()
    assert phone.tries == []


async def test_a_host_that_hangs_holds_up_no_move_and_no_other_host(scene, monkeypatch):
    monkeypatch.setattr("crescent_server.outbound.hosted.client.PATIENCE_SECONDS", 3600)
    async with PushService() as sound:
        await scene.restart(outbound_hosts=[scene.service.host, sound.host])
        ann, bob, cat = await scene.site.players("Ann", "Bob", "Cat")
        for _ in range(AT_ONCE_A_HOST + 2):
            await scene.service.subscribe(ann, HANG)
        await lobby(ann, bob)
        await eventually(lambda: scene.service.hanging == AT_ONCE_A_HOST)
        await ann.ok("start")
        await ann.board()
        await ann.play(line_to(ann.game, 2))
        phone = await sound.subscribe(cat)
        await lobby(cat, bob)
        await phone.next()
        assert scene.service.hanging == AT_ONCE_A_HOST
