"""`sign_out` voids one token."""

from tests.support.wire import race


async def test_the_token_is_void_and_the_others_are_not(sqlite_site):
    ann = await sqlite_site.player("Ann")
    phone = await sqlite_site.player(code=(await ann.ok("link"))["code"])
    await ann.ok("sign_out")
    assert await (await sqlite_site.connect()).refusal("hello", protocol=1, token=ann.token) == "bad_token"
    assert (await phone.ok("account"))["devices"] == 1


async def test_the_key_still_signs_in_and_does_not_bring_the_token_back(sqlite_site):
    key = (await (await sqlite_site.player("Ann")).ok("recovery"))["key"]
    first = await sqlite_site.player(key=key, nonce="same")
    await first.ok("sign_out")
    assert (await sqlite_site.player(key=key, nonce="same")).token != first.token


async def test_a_copy_of_the_token_on_another_node_loses_its_seat(cluster):
    ann, bob = await cluster.players("Ann", "Bob")
    copy = await cluster.player(node=1, token=ann.token)
    await race(copy, bob)
    await ann.ok("sign_out")
    await copy.next("unseated")
    assert await copy.refusal("move", seq=1, move="*") == "not_seated"


async def test_the_sender_can_move_no_more(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await race(ann, bob)
    await ann.ok("sign_out")
    assert await ann.refusal("move", seq=1, move="*") == "not_seated"


async def test_another_device_races_on(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    phone = await sqlite_site.player(code=(await ann.ok("link"))["code"])
    await race(phone, bob)
    await ann.ok("sign_out")
    assert await phone.play(["*"]) and not phone.of_type("unseated")
