"""The first release's commands, reading what today's server kept of a race."""

import asyncio
import json
import re

import pytest

from tests.support.admin import beat
from tests.support.programs import run
from tests.support.released import release
from tests.support.wire import Peer


@pytest.fixture(scope="module")
def ann(person, server):
    """She has beaten Bob in a ranked race, and then linked the released client to her identity."""

    async def win():
        ann, bob = [await (await Peer.open(server.url)).hello(name=name) for name in ("Ann", "Bob")]
        await beat(ann, bob)
        code = (await ann.ok("link"))["code"]
        await asyncio.gather(ann.close(), bob.close())
        return code

    ann = person("Ann")
    ann.run("link", asyncio.run(win()))
    return ann


async def test_rooms(ann, person):
    with person("Host").play("host", "--listed") as host:
        code = (await host.see(r"/r/(\w+)"))[1]
        assert code in ann.run("rooms")


def test_leaderboard(ann):
    assert re.search(r"(?s)1 +Ann.*2 +Bob", ann.run("leaderboard", "rating"))


def test_stats(ann):
    assert json.loads(ann.run("stats", "--json"))["rank"] == 1


def test_history(ann):
    assert "1/2" in ann.run("history")


def test_a_record_that_the_released_referee_accepts(ann):
    verdict = json.loads(run(release().crescent, "verify", "-", "--json", input=ann.run("record")).stdout)
    assert (verdict["valid"], verdict["home"]) == (True, 2)


async def test_a_challenge_is_made_and_raced(ann, person):
    link = re.search(r"http://\S+/c/\w+", ann.run("challenge"))[0]
    with person("Friend").play("join", link) as friend:
        friend.type("start", "*", "stop")
        await friend.see(r"(?s)Result.*1 +Ann.*2 +Friend")
