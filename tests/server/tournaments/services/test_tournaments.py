"""Tournaments over real sockets, on each store."""

import base64
import json

from crescent_shared.game.record import Record
from tests.support.events import check_in, create, export, finish
from tests.support.lines import line_to
from tests.support.programs import eventually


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


async def test_an_updated_roster_adds_only_its_new_names(site):
    boss, ann = await site.players("Boss", "Ann")
    roster = {"tournament": await create(boss, ann), "names": ["ann", "Bob"]}
    assert "left out: ann." in (await boss.ask("tournament_roster", **roster, ask_first=True))["message"]
    assert [row["name"] for row in (await boss.ok("tournament_roster", **roster))["invitations"]] == ["Bob"]


async def test_a_roster_invitation_can_be_issued_again_in_mid_race(site):
    boss, _namesake = await site.players("Boss", "Анна")
    code = await create(boss, registration=False)
    assert await boss.refusal("tournament_roster", tournament=code, names=["X", "x"]) == "bad_roster"
    file = base64.b64encode("Имя;Клуб\r\nАнна;1\r\nБорис;2".encode("cp1251")).decode()
    invitations = (await boss.ok("tournament_roster", tournament=code, file=file))["invitations"]
    assert await boss.refusal("tournament_roster", tournament=code, names=["анна"]) == "name_taken"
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


async def test_an_unfinished_tournament_stays_on_the_first_screen_however_many_follow(sqlite_site):
    ann = await sqlite_site.player("Ann")
    league, oldest, *later = [await create(ann, ann) for _ in range(10)]
    for code in (oldest, *later):
        await ann.ok("tournament_cancel", tournament=code)
    assert {row["tournament"] for row in (await ann.ok("overview"))["tournaments"]} == {league, *later}


async def test_both_clocks_run_from_now(sqlite_site):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    code = await create(boss, ann, bob, window=3600)
    event = await boss.ok("tournament_next", tournament=code)
    reported = (await boss.ok("tournament_report", tournament=code))["tournament"]
    assert all(0 < one["common_ms"] == one["remaining_ms"] <= 3_600_000 for one in (event, reported))
