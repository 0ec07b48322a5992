"""Tournaments over real sockets, on each store."""

import base64
import json

import pytest

from crescent_shared.game.record import Record
from crescent_shared.protocol.requests import REQUESTS, Act
from tests.support.events import check_in, create, finish
from tests.support.lines import line_to
from tests.support.programs import eventually


async def export(peer, code):
    parts = []
    while not parts or parts[-1]["more"]:
        parts.append(await peer.ok("tournament_export", tournament=code, format="json", part=len(parts)))
    return json.loads("".join(part["text"] for part in parts))


async def test_a_round_has_one_deal_that_is_sealed_until_its_last_room_closes(site):
    boss, *players = await site.players("Boss", *"ABCDE")
    code = await create(boss, *players, format="swiss", rounds=1, seeding="roster")
    event = await boss.ok("tournament_next", tournament=code, round=1)
    assert (await boss.ok("tournament_next", tournament=code, round=1))["matches"] == event["matches"]
    assert await boss.refusal("tournament_next", tournament=code) == "wrong_phase"
    assert (event["phase"], event["room"], event["matches"][-1]["room"], event["matches"][-1]["finished"]) == (
        "running",
        None,
        None,
        True,
    )
    a, b, c, d = (
        {peer.id: peer for peer in players}[player] for match in event["matches"][:2] for player in match["players"]
    )
    await check_in(a, b, c, d)
    assert a.game.position == d.game.position and a.of_type("room")[-1]["host"] is None
    assert await boss.refusal("join", room=a.room) == "not_seated"
    assert [await a.refusal(request) for request in ("start", "rematch")] == ["not_host", "wrong_phase"]
    await finish(a, 3)
    await finish(b, 2)
    assert (await a.next("result"))["seed"] is None
    for peer in (a, c, boss):
        assert await peer.refusal("record", race=a.race, player=a.id) == "sealed"
    assert await a.refusal("challenge", race=a.race) == "sealed" and (await export(boss, code))["runs"] == []
    await a.ok("history")
    await boss.ok("race", race=a.race)
    seen = json.dumps([peer.frames for peer in (a, b, c, d, boss)])
    await finish(c, 1)
    await finish(d, 2)
    seed = (await d.next("result"))["seed"]
    assert seed and seed not in seen
    final = await boss.next("tournament", phase="finished")
    assert {row["id"]: row["points"] for row in final["standings"]}.items() >= {
        a.id: 1,
        b.id: 0,
        c.id: 0,
        d.id: 1,
    }.items()
    assert {run["record"]["seed"] for run in (await export(boss, code))["runs"]} == {seed}


async def test_check_in_ends_at_its_deadline_and_the_last_move_before_the_close_counts(site):
    boss, ann, bob, ghost = await site.players("Boss", "Ann", "Bob", "Never")
    code = await create(boss, ann, bob, ghost, rounds=1, check_in=1, settings={"time_limit": 4})
    await boss.ok("tournament_next", tournament=code)
    await check_in(ann, bob)
    line = line_to(bob.game, 3)
    await finish(ann, 2)
    await bob.play(line[:-1])
    node = site.nodes[0]
    race = node.room(bob.room).current.race
    await eventually(lambda: node.committer.now() > race.began_at + 3000)
    await bob.play(line[-1:])
    final = await boss.next("tournament", phase="finished")
    assert [(row["name"], row["points"]) for row in final["standings"]] == [("Bob", 3), ("Ann", 2), ("Never", 0)]
    run = next(run for run in (await export(boss, code))["runs"] if run["player"] == bob.id)
    assert list(Record.from_json(run["record"]).moves) == line and run["standing"]["time_ms"] > 3000
    assert '1,"Bob",3,' in (await ann.ok("tournament_export", tournament=code, format="csv"))["text"]


async def test_a_roster_invitation_can_be_issued_again_in_mid_race(site):
    boss, _namesake = await site.players("Boss", "Анна")
    code = await create(boss, registration=False)
    assert await boss.refusal("tournament_roster", tournament=code, names=["X", "x"]) == "bad_roster"
    file = base64.b64encode("Имя;Клуб\r\nАнна;1\r\nБорис;2".encode("cp1251")).decode()
    invitations = (await boss.ok("tournament_roster", tournament=code, file=file))["invitations"]
    assert await boss.refusal("tournament_roster", tournament=code, names=["New", "анна"]) == "name_taken"
    anna, boris = [await site.player(code=row["code"]) for row in invitations]
    for peer in (anna, boris):
        assert [row["name"] for row in (await peer.ok("tournament_join", tournament=code))["standings"]] == [
            "Анна",
            "Борис",
        ]
    await boss.ok("tournament_next", tournament=code)
    await check_in(anna, boris)
    await anna.play(line_to(anna.game, 2))
    again = await boss.ok("tournament_invite", tournament=code, player="анна", reason="flat battery")
    phone = await site.player(code=again["invitations"][0]["code"])
    assert (phone.id, phone.welcome["active"]) == (anna.id, [anna.room])
    await phone.ok("join", room=anna.room)
    await phone.board()
    assert phone.game.position == anna.game.position and await anna.refusal("join", room=anna.room) == "bad_token"


async def test_pause_extend_disqualify_rerun_and_cancel(site):
    boss, ann, bob, late = await site.players("Boss", "Ann", "Bob", "Late")
    code = await create(boss, ann, bob, settings={"time_limit": 100})
    await boss.ok("tournament_next", tournament=code)
    await check_in(ann, bob)
    await boss.ok("tournament_pause", tournament=code, reason="fire drill")
    paused = await ann.next("room", paused=True)
    assert await ann.refusal("move", seq=1, move="*") == "wrong_phase"
    await boss.ok("tournament_extend", tournament=code, seconds=60)
    await ann.next("room", remaining_ms=paused["remaining_ms"] + 60_000)
    await ann.ok("join", room=ann.room)
    await ann.ok("ping")
    assert len(ann.of_type("board")) == 1
    await boss.ok("tournament_pause", tournament=code, paused=False)
    await ann.board()
    await bob.board()
    await ann.play(line_to(ann.game, 1))
    await bob.play(line_to(bob.game, 2))
    old = ann.game.position
    await boss.ok("tournament_rerun", tournament=code)
    assert not (await ann.next("result"))["ranked"]
    await check_in(ann, bob)
    assert ann.game.home == 0 and ann.game.position.piles[:4] != old.piles[:4]
    assert await late.refusal("tournament_join", tournament=code) == "wrong_phase"
    await boss.next("tournament", applicants=[{"id": late.id, "name": "Late"}])
    await boss.ok("tournament_admit", tournament=code, player="late")
    await bob.play(line_to(bob.game, 3))
    await boss.ok("tournament_disqualify", tournament=code, player=bob.id)
    await finish(ann, 1)
    event = await boss.next("tournament", step="break")
    assert [(row["name"], row["points"]) for row in event["standings"]] == [("Ann", 2), ("Late", 0), ("Bob", 0)]
    await boss.ok("tournament_organiser", tournament=code, player="Ann")
    await ann.ok("tournament_next", tournament=code)
    await ann.ok("tournament_announce", tournament=code, text="Closing")
    await bob.next("tournament", announcement="Closing")
    assert (await ann.ok("tournament_cancel", tournament=code))["cancelled"]
    log = (await late.ok("tournament_report", tournament=code))["log"]
    assert [line["act"] for line in log] == [
        "next",
        "pause",
        "extend",
        "resume",
        "rerun",
        "admit",
        "disqualify",
        "organiser",
        "next",
        "announce",
        "cancel",
    ]
    assert (log[1]["by"], log[1]["reason"], log[-1]["by"]) == ("Boss", "fire drill", "Ann")


async def test_only_organisers_act(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    code = await create(boss, ann)
    fields = {"tournament": code, "player": boss.id, "round": 1, "place": 1, "seconds": 1, "text": "x", "names": ["X"]}
    for act in [request for request in REQUESTS.values() if issubclass(request, Act)]:
        assert await ann.refusal(act.wire_type(), **fields) == "not_host"
    assert (await ann.ok("tournament_withdraw", tournament=code))["standings"] == []


@pytest.mark.parametrize(
    "fields", [{"settings": {"seed": "x"}}, {"format": "ladder"}, {"rounds": 0}, {"format": "swiss", "drop": 1}]
)
async def test_bad_plans_are_refused(sqlite_site, fields):
    assert (
        await (await sqlite_site.player("Boss")).refusal("tournament_create", **{"name": "X"} | fields)
        == "bad_settings"
    )
