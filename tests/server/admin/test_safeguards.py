"""A restore does not take back what has kept somebody out."""

import pytest

from crescent_server.admin.command_line import run as run_admin
from crescent_server.results.ledger.amendments import Revising
from crescent_server.store import keys
from tests.support.admin import admin, beat, board, listed
from tests.support.events import create, finish
from tests.support.programs import eventually
from tests.support.stores import opened
from tests.support.wire import race, until_reply


@pytest.fixture
def restore(site, tmp_path):
    """Call it to back up. Call what it gives to restore, and to have a server on the result."""

    async def back_up():
        await admin(site, "backup", tmp_path / "backup.gz")

        async def put_back(**settings):
            await site.stack.aclose()
            await admin(site, "restore", tmp_path / "backup.gz", "--replace")
            await site.restart(**settings)

        return put_back

    return back_up


async def hello(site, **fields):
    return (await (await site.connect()).ask("hello", protocol=1, **fields)).get("code")


async def test_a_ban_is_carried_over(site, restore):
    ann, bob = await site.players("Ann", "Bob")
    await beat(ann, bob)
    put_back = await restore()
    await admin(site, "ban", "Ann")
    await put_back()
    assert await hello(site, token=ann.token) == "banned"
    await until_reply(await site.player(token=bob.token), "leaderboard", lambda got: got["rows"] == [], board="wins")


async def test_a_deletion_is_carried_over(site, restore):
    ann, bob = await site.players("Annabel", "Bob")
    race_id = await beat(ann, bob)
    put_back = await restore()
    await ann.ok("erase", player=ann.id)
    await put_back()
    bob = await site.player(token=bob.token)
    assert (await hello(site, token=ann.token), await board(bob, "wins")) == ("bad_token", [])
    await until_reply(bob, "record", lambda reply: reply["type"] == "error", race=race_id, player=ann.id)
    assert "annabel" not in str([row async for row in site.store.dump()]).lower()


async def test_a_race_that_comes_back_is_rated_by_its_deleted_players_figures(sqlite_site, tmp_path, monkeypatch):
    site = sqlite_site
    ann, bob = await site.players("Ann", "Bob")
    await beat(ann, bob)
    rating, code = (await ann.ok("stats"))["rating"], await race(ann, bob)
    await finish(ann, 2)
    await admin(site, "backup", tmp_path / "backup.gz")
    await finish(bob, 1)
    await bob.next("result", race=bob.race)
    await ann.ok("erase", player=ann.id)
    await site.stack.aclose()
    await admin(site, "restore", tmp_path / "backup.gz", "--replace")
    monkeypatch.setattr("crescent_server.players.hosted.AGAIN_MS", 1)
    rounds, real = [], Revising.erase
    monkeypatch.setattr(Revising, "erase", lambda *words: rounds.append(1) or real(*words))
    await site.restart()
    await eventually(lambda: len(rounds) > 2)  # the second would have been the last
    bob = await site.player(token=bob.token)
    await bob.ok("join", room=code)
    await bob.board()
    await finish(bob, 1)
    shown = await until_reply(bob, "race", lambda reply: reply.get("ratings"), race=bob.race)
    assert shown["ratings"][ann.id]["before"] == rating != 1000


async def test_a_tournament_that_a_carried_deletion_cancels_says_why(sqlite_site, tmp_path):
    site = sqlite_site
    boss, ann = await site.players("Boss", "Ann")
    code = await create(boss, ann)
    await admin(site, "backup", tmp_path / "backup.gz")
    await admin(site, "cancel", code)
    await admin(site, "erase", "Boss")
    await site.stack.aclose()
    assert "Players who stay deleted: 1." in await admin(site, "restore", tmp_path / "backup.gz", "--replace")
    await site.restart()
    ann = await site.player(token=ann.token)
    await until_reply(ann, "tournament_report", lambda got: "only organiser has left" in str(got), tournament=code)


async def test_voided_secrets_stay_void_and_their_successors_work(site, restore):
    stolen = await site.player("Ann")
    old_key, invitation = (await stolen.ok("recovery"))["key"], (await admin(site, "invite")).split()[1]
    put_back = await restore()
    ann = await site.player(key=old_key)
    await ann.ok("sign_out_others")
    await admin(site, "uninvite", invitation)
    await put_back(private=True)
    ways = [{"token": stolen.token}, {"key": old_key}, {"name": "Bob", "invitation": invitation}, {"token": ann.token}]
    assert [await hello(site, **way) for way in ways] == ["bad_token", "bad_token", "no_invitation", None]


async def test_a_store_that_has_gone_backwards_does_not_overrule_a_newer_backup(site, restore):
    ann = await site.player("Ann")
    earlier = [row async for row in site.store.dump()]
    await admin(site, "ban", "Ann")
    put_back = await restore()
    await site.store.replace(earlier)
    await put_back()
    assert await hello(site, token=ann.token) == "banned"


async def test_a_ban_outlasts_a_restore_of_the_wrong_file(sqlite_site, tmp_path):
    await sqlite_site.player("Ann")
    await admin(sqlite_site, "backup", tmp_path / "early.gz")
    late = await sqlite_site.player("Late")
    await admin(sqlite_site, "backup", tmp_path / "right.gz")
    await admin(sqlite_site, "ban", "Late")
    for file in ("early.gz", "right.gz"):
        await admin(sqlite_site, "restore", tmp_path / file, "--replace")
    assert await hello(sqlite_site, token=late.token) == "banned"


async def test_undoing_a_restore_brings_an_invitation_back(sqlite_site, tmp_path):
    await sqlite_site.player("Ann")
    await admin(sqlite_site, "backup", tmp_path / "backup.gz")
    await admin(sqlite_site, "invite")
    await admin(sqlite_site, "restore", tmp_path / "backup.gz", "--replace")
    await admin(sqlite_site, "restore", *(tmp_path / "data").glob("replaced-*"), "--replace")
    assert len(await listed(sqlite_site, "invitations")) == 1


async def test_an_entry_whose_claim_is_taken_back_can_be_claimed_again(site, restore):
    boss, ann = await site.players("Boss", "Ann")
    code = await create(boss)
    (link,) = (await boss.ok("tournament_roster", tournament=code, names=["Ann Smith"]))["invitations"]
    put_back = await restore()
    await ann.ok("tournament_claim", tournament=code, code=link["code"])
    await put_back()
    event = await (await site.player(token=ann.token)).ok("tournament_claim", tournament=code, code=link["code"])
    assert [row["id"] for row in event["standings"]] == [ann.id]


async def test_an_erased_players_report_does_not_come_back(site, restore):
    ann, _rude = await site.players("Ann", "Rude Name")
    await ann.ok("report", player="Rude Name", reason="that name")
    put_back = await restore()
    await admin(site, "erase", "Rude Name")
    await put_back()
    assert await listed(site, "reports") == []


async def test_the_operators_log_keeps_what_is_carried_over_and_tells_of_the_restore(site, restore):
    await site.player("Ann")
    put_back = await restore()
    await admin(site, "ban", "Ann")
    await put_back()
    assert sorted(row["act"] for row in await listed(site, "log")) == ["ban", "restore"]


async def test_a_move_over_a_store_that_has_gone_its_own_way_keeps_both_logs(sqlite_site, tmp_path):
    await sqlite_site.player("Ann")
    await sqlite_site.stack.aclose()
    await admin(sqlite_site, "move", copy := tmp_path / "copy")
    for _ in range(2):
        await admin(sqlite_site, "invite", "--data", copy)
    await admin(sqlite_site, "ban", "Ann")
    await admin(sqlite_site, "move", copy, "--replace")
    acts = [row["act"] for row in await listed(sqlite_site, "log", "--data", copy)]
    assert acts == ["restore", "ban", "invite", "invite"]


async def test_ratings_follow_a_ban_that_has_become_the_one_before_a_deletion(site, restore):
    ann, bob = await site.players("Ann", "Bob")
    await beat(ann, bob)
    await create(bob, ann)  # so that he cannot be erased
    await admin(site, "ban", "Bob")
    put_back = await restore()
    await admin(site, "unban", "Bob")
    await admin(site, "erase", "Bob", status=1)
    await put_back()
    await until_reply(await site.player(token=ann.token), "stats", lambda stats: stats["wins"] == 1)


async def test_a_restore_lists_the_acts_that_it_has_undone(site, tmp_path):
    ann, bob = await site.players("Ann", "Bob")
    race_id = await beat(ann, bob)
    await admin(site, "rename", "Bob", "Rob")
    await admin(site, "backup", tmp_path / "backup.gz")
    for act in (("rename", "Ann", "Anna"), ("ban", "Rob"), ("strike", race_id)):
        await admin(site, *act)
    said = await admin(site, "restore", tmp_path / "backup.gz", "--replace")
    assert said.partition("are undone:")[2].split() == ["rename", ann.id, "strike", race_id]


async def test_a_withdrawn_notice_stays_withdrawn(site, restore):
    await site.player("Ann")
    await admin(site, "notice", "Back in a minute", "--minutes", 60)
    put_back = await restore()
    await admin(site, "notice", "")
    await put_back()
    assert "Back in a minute" not in (await site.store.get(keys.NOTICE))[0]


async def test_the_runs_of_a_player_who_was_banned_and_erased_stay_out_of_the_ratings(site, restore):
    ann, bob = await site.players("Ann", "Bob")
    await beat(ann, bob)
    put_back = await restore()
    await admin(site, "ban", "Ann")
    await admin(site, "erase", "Ann")
    await put_back()
    await until_reply(await site.player(token=bob.token), "leaderboard", lambda got: got["rows"] == [], board="rating")


async def test_a_later_report_is_carried_over_unless_its_player_is_gone(site, restore):
    ann, _ = await site.players("Ann", "Bob")
    put_back = await restore()
    await site.player("Late")
    for name in ("Bob", "Late"):
        await ann.ok("report", player=name, reason=f"Threats by {name}")
    await put_back()
    assert [row["reason"] for row in await listed(site, "reports")] == ["Threats by Bob"]


async def test_a_newer_backup_takes_no_resolved_report_or_withdrawn_notice_from_an_older_store(site, tmp_path):
    ann, _ = await site.players("Ann", "Bob")
    await ann.ok("report", player="Bob", reason="Threats")
    await admin(site, "notice", "Back in a minute", "--minutes", 60)
    await site.stack.aclose()
    await admin(site, "move", tmp_path / "elsewhere")
    elsewhere = ["--data", str(tmp_path / "elsewhere")]
    (report,) = await listed(site, "reports")
    for words in (["resolve", report["report"]], ["notice", ""], ["move", site.store_flags[-1], "--replace"]):
        await run_admin([*elsewhere, *map(str, words)])
    await site.restart()
    assert await listed(site, "reports") == []
    assert "Back in a minute" not in (await site.store.get(keys.NOTICE))[0]


async def test_a_report_that_was_made_again_after_it_was_resolved_is_carried_over(site, restore):
    ann, _ = await site.players("Ann", "Bob")
    await ann.ok("report", player="Bob", reason="Threats")
    await admin(site, "resolve", (await listed(site, "reports"))[0]["report"])
    put_back = await restore()
    await ann.ok("report", player="Bob", reason="Threats")
    await put_back()
    assert len(await listed(site, "reports")) == 1


async def test_the_later_notice_is_kept_though_the_backup_has_had_more(sqlite_site, tmp_path):
    await sqlite_site.player("Ann")
    await admin(sqlite_site, "backup", tmp_path / "early.gz")
    for words in (("notice", "Old"), ("notice", ""), ("backup", tmp_path / "late.gz")):
        await admin(sqlite_site, *words)
    for words in (["restore", "early.gz"], ["notice", "News"], ["restore", "late.gz", "--replace"]):
        paths = [str(tmp_path / word) if word.endswith(".gz") else word for word in words]
        await run_admin(["--data", str(tmp_path / "fresh"), *paths])
    async with opened(tmp_path / "fresh", None) as store:
        assert "News" in (await store.get(keys.NOTICE))[0]
