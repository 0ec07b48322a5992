"""The daily deal is ready before anybody asks."""

import asyncio
import json
from datetime import UTC, datetime

from crescent_server.admin import backup
from crescent_server.modes.daily.ledger import Dailies
from crescent_server.store.choice import open_store
from tests.support.admin import admin

SPARES = ("first spare", "second spare")


async def with_spares(site, **settings):
    """A server with no solver, so that a proven deal can only be a spare."""
    await site.start(solver_queue=0, **settings)
    dailies = site.nodes[0].ledger.dailies
    for seed in SPARES:
        await dailies.add_spare(seed)
    return dailies


async def test_the_spares_make_themselves_again_whoever_took_them(sqlite_site, monkeypatch):
    monkeypatch.setattr("crescent_server.workers.worker.BACKGROUND_NICENESS", 0)  # or the other tests would starve it
    monkeypatch.setattr("crescent_server.workers.dealer.RESTOCK_SECONDS", 0.05)
    await sqlite_site.start(pool_size=1)
    dailies = sqlite_site.nodes[0].ledger.dailies
    for day in ("2030-05-01", "2030-05-02"):
        while await dailies.lacks_spare():
            await asyncio.sleep(0.03)
        assert (await dailies.use_spare(day)).proven  # unknown to the node, as when another node takes one


async def test_today_and_tomorrow_need_no_search(site):
    now = [datetime(2030, 5, 1, 12, tzinfo=UTC)]
    dailies = await with_spares(site, wall=lambda: now[0])
    ann = await site.player("Ann")
    for day in (1, 2):
        now[0] = now[0].replace(day=day)
        assert (await ann.ok("daily"))["proven"]
    assert tuple([(await dailies.deal_of(f"2030-05-0{day}")).seed for day in (1, 2)]) == SPARES


async def test_a_crowd_at_midnight_uses_one_spare(site):
    dailies = await with_spares(site)
    deals = await asyncio.gather(*(dailies.use_spare("2030-05-01") for _ in range(5)))
    assert {deal.seed for deal in deals} == {SPARES[0]}
    assert (await dailies.use_spare("2030-05-02")).seed == SPARES[1]


async def test_a_spare_is_not_shown_before_its_day_is_over(sqlite_site):
    now = [datetime(2030, 5, 2, 12, tzinfo=UTC)]
    await with_spares(sqlite_site, wall=lambda: now[0])
    ann = await sqlite_site.player("Ann")
    await ann.ok("daily")
    for day in (1, 2, 3):
        await ann.ask("daily_info", day=f"2030-05-0{day}")
    assert "spare" not in json.dumps(ann.frames)
    now[0] = now[0].replace(day=3)
    assert (await ann.ok("daily_info", day="2030-05-02"))["seed"] == SPARES[0]


async def test_a_restore_brings_back_no_spare(sqlite_site, tmp_path):
    await with_spares(sqlite_site)
    await admin(sqlite_site, "backup", tmp_path / "backup")
    await backup.restore(tmp_path / "backup", tmp_path / "restored", None, replace=False)
    store = await open_store(tmp_path / "restored", None, serving=False)
    assert await Dailies(store).use_spare("2030-05-01") is None
    await store.close()
