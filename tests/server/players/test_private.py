"""A server that takes only those who are invited."""

import asyncio
import re
from datetime import UTC, datetime, timedelta

import pytest

from crescent_shared.protocol.requests import REQUESTS
from tests.support.admin import admin, listed

FIELDS = {"room": "X", "race": "X", "player": "X", "tournament": "X", "challenge": "X", "board": "wins"}
FIELDS |= {"puzzle": "X", "moves": []}


async def invitation(site, *flags):
    return re.search(r"/invite#(\w+)", await admin(site, "invite", *flags))[1]


async def sign_up(site, name, node=0, **fields):
    reply = await (await site.connect(node)).ask("hello", protocol=1, name=name, **fields)
    return reply.get("code", reply["type"])


@pytest.fixture
async def private(sqlite_site):
    return await sqlite_site.start(private=True)


async def test_a_visitor_reads_nothing(private):
    visitor = await private.connect()
    assert (await visitor.ok("visit", protocol=1))["private"]
    ways_in = ("visit", "personal_link")
    open_types = [name for name, request in REQUESTS.items() if request.for_visitors and name not in ways_in]
    assert {await visitor.refusal(name, **FIELDS) for name in open_types} == {"hello_first"}


async def test_a_stranger_cannot_even_learn_that_a_name_is_taken(private):
    await private.player("Ann", invitation=await invitation(private))
    assert [await sign_up(private, "Ann"), await sign_up(private, "Ann", invitation="WRONG")] == ["no_invitation"] * 2


async def test_a_taken_name_and_a_lost_reply_do_not_spend_an_invitation(private):
    code = await invitation(private, "--uses", "2")
    asked = [("Ann", "a"), ("Ann", "x"), ("Bob", "b"), ("Bob", "b"), ("Cat", "c")]
    answers = [await sign_up(private, name, invitation=code.lower(), nonce=nonce) for name, nonce in asked]
    assert answers == ["welcome", "name_taken", "welcome", "welcome", "no_invitation"]


async def test_a_crowd_gets_no_more_names_than_it_allows(site):
    await site.start(private=True)
    code = await invitation(site, "--uses", "3")
    answers = await asyncio.gather(*(sign_up(site, f"Guest {n}", invitation=code) for n in range(8)))
    assert answers.count("welcome") == 3


async def test_it_expires(sqlite_site):
    await sqlite_site.start(private=True, wall=lambda: datetime.now(UTC) + timedelta(days=2))
    codes = [await invitation(sqlite_site, "--days", days) for days in "13"]
    assert [await sign_up(sqlite_site, "Ann", invitation=code) for code in codes] == ["no_invitation", "welcome"]


async def test_it_can_be_withdrawn_by_its_tag(private):
    code = await invitation(private)
    await admin(private, "uninvite", (await listed(private, "invitations"))[0]["tag"])
    assert await sign_up(private, "Ann", invitation=code) == "no_invitation"


async def test_a_banned_watcher_is_told_nothing_more(private):
    code = await invitation(private, "--uses", "2")
    ann, bob = [await private.player(name, invitation=code) for name in ("Ann", "Bob")]
    await bob.ok("watch", room=(await ann.ok("create"))["room"])
    await admin(private, "ban", "Bob")
    await bob.next("unseated", reason="banned")
    await ann.ok("chat", text="secret")
    await bob.ok("ping")
    assert not bob.of_type("chat")


async def test_a_notice_waits_until_one_has_signed_in(private):
    code = await invitation(private, "--uses", "2")
    ann, visitor = await private.player("Ann", invitation=code), await private.connect()
    await visitor.ok("visit", protocol=1)
    await admin(private, "notice", "We meet at my house")
    await ann.next("notice")
    await visitor.ok("ping")
    assert not visitor.of_type("notice")
    await visitor.ok("hello", protocol=1, name="Bob", invitation=code)
    await visitor.next("notice", text="We meet at my house")
