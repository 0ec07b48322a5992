import asyncio

import pytest

from crescent_shared.language import Refusal
from crescent_shared.names.typed import clean_name, name_key


async def test_a_lost_welcome_does_not_cost_the_name(site):
    first = await site.player(" Zoe\u0308 ", nonce="n1")
    again = await site.player("Zoë", nonce="n1")
    assert (again.id, again.token, again.name) == (first.id, first.token, "Zoë")
    stranger = await site.connect()
    error = await stranger.ask("hello", protocol=1, name="ZOË", nonce="n2")
    assert error["code"] == "name_taken"
    assert (await stranger.hello(name=error["suggestion"])).id != first.id
    assert first.token not in str([row async for row in site.store.dump()])


async def test_one_of_a_crowd_gets_a_name(site):
    peers = [await site.connect() for _ in range(20)]
    replies = await asyncio.gather(*(peer.ask("hello", protocol=1, name="Ann") for peer in peers))
    assert sorted(reply["type"] for reply in replies) == ["error"] * 19 + ["welcome"]


async def test_bad_hellos(site):
    peer = await site.connect()
    assert await peer.refusal("rooms") == await peer.refusal("move", seq=1, move="*") == "hello_first"
    assert await peer.refusal("hello", protocol=2, name="Ann") == "bad_protocol"
    assert (
        await peer.refusal("hello", protocol=True, name="Ann") == await peer.refusal("hello", protocol=1) == "bad_frame"
    )
    assert await peer.refusal("hello", protocol=1, token="wrong") == "bad_token"
    assert await peer.refusal("hello", protocol=1, name="x" * 33) == "bad_name"
    assert "символ" in (await peer.ask("hello", protocol=1, name="", language="ru"))["message"]


async def test_a_one_time_code_carries_an_identity_once(site):
    ann = await site.player("Ann")
    code = (await ann.ok("link"))["code"]
    assert (
        (await site.player(code=code.lower(), nonce="n")).id == (await site.player(code=code, nonce="n")).id == ann.id
    )
    assert await (await site.connect()).refusal("hello", protocol=1, code=code) == "bad_token"
    await ann.ok("stats")


@pytest.mark.parametrize(
    "name", ["", "  ", "a\x1bb", "a\u200bb", "\u202eabc", "\u3164", "a\nb", "\u2800", "\u0301", "a\ufe0f"]
)
def test_bad_names(name):
    with pytest.raises(Refusal):
        clean_name(name)


@pytest.mark.parametrize("name", ["Анна", "李小龙", "مريم", "O'Brien [x]", "=1+1", "❤️", "🌙" * 32])
def test_names_of_any_script(name):
    assert clean_name(name) == name


def test_names_that_differ_only_in_case_or_width_are_one():
    assert name_key("STRASSE  Ann") == name_key("straße Ａｎｎ")
