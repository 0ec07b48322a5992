"""A report reaches the operator, and waits for them."""

from tests.support.admin import admin, listed
from tests.support.wire import lobby


async def test_a_second_report_on_one_player_is_kept_and_a_repeat_is_not(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    for reason in ("rude", "threats", "threats"):
        await ann.ok("report", player=bob.id, reason=reason)
    assert sorted(row["reason"] for row in await listed(sqlite_site, "reports")) == ["rude", "threats"]


async def test_deleting_ones_account_neither_wipes_a_report_nor_frees_the_name(site):
    ann, troll = await site.players("Ann", "Troll")
    room = await lobby(ann, troll)
    await troll.ok("chat", text="insult")
    await ann.ok("report", player=troll.id, room=room)
    await troll.ok("erase", player=troll.id)
    (report,) = await listed(site, "reports")
    assert (report["about"]["name"], report["deleted"], report["chat"][0]["text"]) == ("Troll", True, "insult")
    assert await (await site.connect()).refusal("hello", protocol=1, name="Troll") == "name_taken"
    await admin(site, "resolve", report["report"])
    assert "troll" not in str([row async for row in site.store.dump()]).lower()
    assert (await site.player("Troll")).id != troll.id
