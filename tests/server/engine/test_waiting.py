"""Somebody who waits on a log is always answered."""

import asyncio

from crescent_server.engine import logs
from tests.support.events import create
from tests.support.programs import eventually


async def test_a_repeated_next_on_a_second_node_outlasts_a_long_search_for_the_deal(cluster, monkeypatch):
    found, searching, second = asyncio.Event(), asyncio.Event(), cluster.nodes[1]

    async def slow_search(_player, _rules, _target):
        searching.set()
        await found.wait()
        return "a seed"

    for node in cluster.nodes:
        monkeypatch.setattr(node.dealer, "winnable", slow_search)
    boss, ann, bob = [await cluster.player(name) for name in ("Boss", "Ann", "Bob")]
    code = await create(boss, ann, bob, settings={"winnable": True})
    await boss.send("tournament_next", tournament=code, round=1)
    await searching.wait()
    again = await cluster.player(node=1, token=boss.token)
    asking = asyncio.create_task(again.ok("tournament_next", tournament=code, round=1))
    await eventually(lambda: any(hosted.state and not hosted.busy for hosted in second.logs))
    monkeypatch.setattr(logs, "EVICT_SECONDS", -1)
    list(second.logs.evicting_idle())
    monkeypatch.setattr(logs, "EVICT_SECONDS", 10)
    assert second.tournament(code).state is not None
    found.set()
    assert (await asking)["step"] == "check_in"
