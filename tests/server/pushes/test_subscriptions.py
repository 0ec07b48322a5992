"""How a subscription begins and ends, and who can read it."""

import json
import logging

import pytest

from crescent_server.pushes.subscription import MOST_A_PLAYER
from crescent_server.pushes.web_push import operators_address
from tests.support.admin import admin
from tests.support.pushes import PushService
from tests.support.wire import lobby


async def devices(peer):
    return (await peer.ok("pushes"))["devices"]


async def test_subscribing_twice_makes_one_subscription_and_unsubscribing_ends_it(scene):
    ann, phone = await scene.site.player("Ann"), scene.service.device()
    assert [(await ann.ok("push_subscribe", **phone.fields))["devices"] for _ in range(2)] == [1, 1]
    assert (await ann.ok("push_unsubscribe", endpoint=phone.endpoint))["devices"] == 0


async def test_nobody_can_end_anothers_subscription(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    await bob.ok("push_unsubscribe", endpoint=(await scene.service.subscribe(ann)).endpoint)
    assert await devices(ann) == 1


async def test_a_host_that_is_not_listed_is_refused(scene):
    async with PushService() as other:
        assert await (await scene.site.player("Ann")).refusal("push_subscribe", **other.device().fields) == "bad_frame"


@pytest.mark.parametrize("wrong", [{"p256dh": "B" + "A" * 86}, {"p256dh": "A"}, {"auth": "AAAA"}, {"auth": "é"}])
async def test_keys_that_could_encrypt_nothing_are_refused(scene, wrong):
    ann = await scene.site.player("Ann")
    assert await ann.refusal("push_subscribe", **scene.service.device().fields | wrong) == "bad_frame"


async def test_the_oldest_subscription_makes_room_for_one_too_many(scene):
    ann, bob = await scene.site.players("Ann", "Bob")
    phones = [await scene.service.subscribe(ann) for _ in range(MOST_A_PLAYER + 1)]
    await lobby(ann, bob)
    await scene.rest()
    assert [len(phone.pushes) for phone in phones] == [0, *[1] * MOST_A_PLAYER]


@pytest.mark.parametrize("request_type", ["sign_out", "sign_out_others"])
async def test_a_subscription_ends_with_its_own_token(scene, request_type):
    ann, bob = await scene.site.players("Ann", "Bob")
    elsewhere = await scene.site.player(code=(await ann.ok("link"))["code"])
    kept, ended = await scene.service.subscribe(ann), await scene.service.subscribe(elsewhere)
    await (elsewhere if request_type == "sign_out" else ann).ok(request_type)
    await lobby(ann, bob)
    await scene.rest()
    assert (len(kept.pushes), ended.tries, await devices(ann)) == (1, [], 1)


@pytest.mark.parametrize("act", ["ban", "erase"])
async def test_a_ban_or_a_deletion_leaves_no_endpoint_in_the_store(scene, act):
    phone = await scene.service.subscribe(await scene.site.player("Ann"))
    await admin(scene.site, act, "Ann")
    assert phone.endpoint not in json.dumps([row async for row in scene.site.store.dump()])


async def test_a_player_finds_their_subscriptions_in_their_data(scene):
    phone = await scene.service.subscribe(ann := await scene.site.player("Ann"))
    assert json.loads((await ann.ok("own_data"))["text"])["pushes"] == [{"endpoint": phone.endpoint, "language": "en"}]


async def test_an_endpoint_is_in_no_log_and_no_reply(scene, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.CRITICAL, "websockets")  # as the server has it
    caplog.handler.setLevel(logging.DEBUG)
    ann, bob = await scene.site.players("Ann", "Bob")
    phone = await scene.service.subscribe(ann, 403)
    await lobby(ann, bob)
    await scene.rest()
    await bob.ok("profile", player=ann.id)
    assert f"A push to {scene.service.host} failed: 403." in caplog.text
    assert phone.endpoint.rpartition("/")[2] not in caplog.text + json.dumps([ann.frames, bob.frames])


async def test_a_restore_keeps_subscriptions_and_brings_back_none_that_has_ended(scene, tmp_path):
    ann, bob = await scene.site.players("Ann", "Bob")
    kept, ended = await scene.service.subscribe(ann), await scene.service.subscribe(ann)
    await admin(scene.site, "backup", tmp_path / "copy")
    await ann.ok("push_unsubscribe", endpoint=ended.endpoint)
    await scene.site.stack.aclose()
    await admin(scene.site, "restore", tmp_path / "copy", "--replace")
    await lobby(*await scene.restart(ann, bob))
    await scene.rest()
    assert (len(kept.pushes), ended.tries) == (1, [])


async def test_a_restore_keeps_the_key_and_the_choices_of_a_later_subscriber(scene, tmp_path):
    ann = await scene.site.player("Ann")
    await admin(scene.site, "backup", tmp_path / "copy")
    before = await ann.ok("pushes", off=["challenge"])
    await scene.site.stack.aclose()
    await admin(scene.site, "restore", tmp_path / "copy", "--replace")
    (ann,) = await scene.restart(ann)
    after = await ann.ok("pushes")
    assert (after["key"], after["off"]) == (before["key"], ["challenge"])


async def test_a_server_with_no_outbound_hosts_says_that_it_sends_none(sqlite_site):
    await sqlite_site.start(outbound_hosts="")
    assert (await sqlite_site.player("Ann")).welcome["pushes"] is False


@pytest.mark.parametrize(
    ("contact", "public_url", "address"),
    [
        ("Write to ann@club.example.", None, "ann@club.example"),
        ("Ask Ann", "https://race.club.example:8443", "postmaster@race.club.example"),
        (None, "http://localhost:8765", "postmaster@example.org"),
    ],
)
def test_push_services_are_given_the_operators_address(contact, public_url, address):
    assert operators_address(contact, public_url) == address
