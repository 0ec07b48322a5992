"""What strangers must not learn, and the ways in that must not stay open."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.admin import admin, board, listed
from tests.support.events import check_in, create, finish
from tests.support.programs import http_get
from tests.support.wire import finish_elsewhere, lobby, until_reply

HOME, SCHOOL = "203.0.113.7", "203.0.113.8"


async def roster(boss, code, *names):
    return (await boss.ok("tournament_roster", tournament=code, names=names))["invitations"]


async def hello(site, address=None, **fields):
    """The error's code, or None for a welcome."""
    peer = await site.connect(additional_headers={"X-Forwarded-For": address} if address else None)
    return (await peer.ask("hello", protocol=1, **fields)).get("code")


async def invitation(site):
    return (await admin(site, "invite")).split()[1]


async def test_nothing_public_has_a_typed_name_or_the_tournaments_code(sqlite_site):
    boss, stranger = await sqlite_site.players("Boss", "Stranger")
    code = await create(boss, rounds=1, registration=False)
    pupils = [await sqlite_site.player(code=one["code"]) for one in await roster(boss, code, "Annabel", "Bartholomew")]
    for pupil in pupils:
        await pupil.ok("tournament_watch", tournament=code)
    await boss.ok("tournament_next", tournament=code)
    await check_in(*pupils)
    for home, pupil in enumerate(pupils, 1):
        await finish(pupil, home)
    await boss.next("tournament", phase="finished")
    ann, pages = pupils[0], []
    assert (await ann.ok("history"))["races"][0]["rivals"][0]["name"] == "Bartholomew"
    await stranger.ok("accept", challenge=(await ann.ok("challenge", race=ann.race))["challenge"])
    await stranger.ok("watch", room=await lobby(ann, listed=True))
    for request, fields in (("rooms", {}), ("profile", {"player": ann.id}), ("leaderboard", {"board": "rating"})):
        await stranger.ok(request, **fields)
    for path in (f"u/{ann.id}", f"api/v1/players/{ann.id}", "api/v1/leaderboards/rating.csv"):
        status, _, page = await asyncio.to_thread(http_get, f"{sqlite_site.url}/{path}")
        assert status == 200
        pages.append(page.decode())
    seen = json.dumps([stranger.frames, pages])
    assert f"Guest {ann.id[:4].upper()}" in seen
    assert [secret for secret in ("Annabel", "Bartholomew", code) if secret in seen] == []
    await ann.ok("rename", name="Nan")
    assert "Nan" in dict(await board(stranger, "rating"))


async def test_todays_daily_curve_shows_only_to_those_who_have_played(sqlite_site, hurried):
    await sqlite_site.start(solver_queue=0)
    ann, bob = await sqlite_site.players("Ann", "Bob")
    for player in (ann, bob):
        await player.ok("daily")
    await finish_elsewhere(ann, "start")
    assert [list((await one.ok("race", race=ann.race))["curves"]) for one in (ann, bob)] == [[ann.id], []]
    await finish_elsewhere(bob, "start")
    assert list((await bob.ok("race", race=ann.race))["curves"]) == [ann.id]


async def test_on_a_private_server_only_the_trusted_make_links(sqlite_site):
    await sqlite_site.start(private=True)
    boss = await sqlite_site.player("Boss", invitation=await invitation(sqlite_site))
    code = await create(boss, boss)
    for request, fields in (("roster", {"names": ["Ann"]}), ("invite", {"player": "Boss"}), ("invite_unused", {})):
        assert await boss.refusal(f"tournament_{request}", tournament=code, **fields) == "no_invitation"
    await admin(sqlite_site, "trust", "Boss")
    ann, bob = await roster(boss, code, "Ann", "Bob")
    assert await hello(sqlite_site, code=ann["code"]) is None
    await admin(sqlite_site, "untrust", "Boss")
    assert await hello(sqlite_site, code=bob["code"]) == "bad_token"
    assert [(link["name"], link["tag"]) for link in (await boss.ok("tournament_links", tournament=code))["unused"]] == [
        ("Bob", "")
    ]


@pytest.mark.parametrize("act", ["ban", "erase", "cancel"])
async def test_an_unused_link_dies_with_its_maker_or_its_event(site, act):
    boss, member = await site.players("Boss", "Member")
    code = await create(boss)
    (link,) = await roster(boss, code, "Ann")
    assert [(row["name"], row["made_by"][0]["name"]) for row in await listed(site, "links")] == [("Ann", "Boss")]
    await boss.ok("tournament_organiser", tournament=code, player="Member")
    await admin(site, act, code if act == "cancel" else "Boss")
    assert (await hello(site, code=link["code"]), await listed(site, "links")) == ("bad_token", [])
    assert await member.refusal("tournament_claim", tournament=code, code=link["code"]) == "bad_token"


async def test_an_unused_link_lives_on_in_the_next_edition(sqlite_site):
    boss = await sqlite_site.player("Boss")
    code = await create(boss)
    (link,) = await roster(boss, code, "Ann")
    await boss.ok("tournament_cancel", tournament=code)
    await boss.ok("tournament_create", after=code)
    assert await hello(sqlite_site, code=link["code"]) is None


@pytest.fixture
async def proxied(site):
    """Troll has been banned at home. `site.days` turns the calendar."""
    site.days = 0
    await site.start(lambda: datetime.now(UTC) + timedelta(days=site.days), trusted_proxies=["127.0.0.1"])
    await hello(site, HOME, name="Troll")
    await admin(site, "ban", "Troll")
    return site


async def test_a_ban_holds_new_names_from_that_address_for_a_day(proxied):
    assert [await hello(proxied, address, name="Again") for address in (HOME, SCHOOL)] == ["no_invitation", None]
    proxied.days = 1
    assert await hello(proxied, HOME, name="Later") is None


async def test_unban_lifts_the_hold(proxied):
    await admin(proxied, "unban", "Troll")
    assert await hello(proxied, HOME, name="Again") is None


async def test_the_hold_outlasts_an_erasure(proxied):
    await admin(proxied, "erase", "Troll")
    assert await hello(proxied, HOME, name="Again") == "no_invitation"


async def test_erasing_somebody_who_was_not_banned_holds_nothing(proxied):
    await hello(proxied, SCHOOL, name="Honest")
    await admin(proxied, "erase", "Honest")
    assert await hello(proxied, SCHOOL, name="Neighbour") is None


async def test_nobody_can_pass_for_a_guest_whom_the_operator_looks_for(sqlite_site):
    boss = await sqlite_site.player("Boss")
    (link,) = await roster(boss, await create(boss), "Ann")
    shown = (await (await sqlite_site.player(code=link["code"])).ok("account"))["shown_as"]
    assert await hello(sqlite_site, name=shown.lower()) == "name_taken"
    assert [row["id"] for row in await listed(sqlite_site, "players", shown)] == [link["id"]]


async def test_the_hold_stops_nobody_who_is_invited_or_has_a_name(proxied):
    boss = await proxied.player("Boss")
    (link,) = await roster(boss, await create(boss), "Ann")
    ways = [{"name": "Guest", "invitation": await invitation(proxied)}, {"code": link["code"]}, {"token": boss.token}]
    assert [await hello(proxied, HOME, **way) for way in ways] == [None] * 3


@pytest.mark.parametrize(
    ("proxies", "address", "others"),
    [([], None, 0), (["127.0.0.1", HOME], HOME, 0), (["127.0.0.1"], "::1", 0), (["127.0.0.1"], SCHOOL, 5)],
    ids=["loopback", "proxy", "tunnel", "shared"],
)
async def test_an_address_that_stands_for_many_is_never_held(sqlite_site, proxies, address, others):
    await sqlite_site.start(trusted_proxies=proxies)
    for name in ("Troll", *(f"Pupil {number}" for number in range(others))):
        await hello(sqlite_site, address, name=name)
    await admin(sqlite_site, "ban", "Troll")
    assert await hello(sqlite_site, address, name="Newcomer") is None


async def test_an_address_is_in_the_players_data_until_it_is_forgotten(site, monkeypatch):
    monkeypatch.setattr("crescent_server.players.ledger.addresses.KEPT_MS", 1000)
    await site.start(trusted_proxies=["127.0.0.1"])
    ann = await (await site.connect(additional_headers={"X-Forwarded-For": HOME})).hello(name="Ann")
    assert json.loads((await ann.ok("own_data"))["text"])["addresses"] == [HOME]
    await until_reply(ann, "own_data", lambda reply: HOME not in reply["text"])
    assert HOME not in json.dumps([row async for row in site.store.dump()])


@pytest.mark.parametrize("is_restored", [False, True])
async def test_a_reported_player_who_has_deleted_their_account_can_still_be_barred(sqlite_site, tmp_path, is_restored):
    await sqlite_site.start(trusted_proxies="127.0.0.1")
    troll = await (await sqlite_site.connect(additional_headers={"X-Forwarded-For": HOME})).hello(name="Troll")
    await (await sqlite_site.player("Ann")).ok("report", player=troll.id, reason="threats")
    await troll.ok("erase", player=troll.id)
    await admin(sqlite_site, "backup", tmp_path / "before.gz")
    await admin(sqlite_site, "ban", f"id:{troll.id}")
    if is_restored:
        await sqlite_site.stack.aclose()
        await admin(sqlite_site, "restore", tmp_path / "before.gz", "--replace")
        await sqlite_site.restart(trusted_proxies="127.0.0.1")
    assert await hello(sqlite_site, HOME, name="Another") == "no_invitation"
