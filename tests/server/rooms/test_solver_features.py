"""Winnable deals, bots, the daily deal, challenges and blind races."""

import json
import re
from datetime import UTC, datetime
from random import Random

from crescent_shared.game.cards import card_name
from crescent_shared.game.places import PLACES
from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from tests.support.lines import SEED, known_win, line_to, winning_line
from tests.support.programs import eventually
from tests.support.wire import lobby, race


async def test_a_deal_called_winnable_has_a_solution_that_the_referee_accepts(site):
    ann = await site.player("Ann")
    room = await ann.ok("create", settings={"winnable": True, "countdown": 0, "rules": {"wrap": False}})
    assert (room["deal"], room["proven"]) == ("looking", False)
    await ann.ok("start")
    await ann.board()
    assert ann.of_type("room")[-1]["proven"]
    assert (await ann.play(winning_line(ann.game)))[-1]["state"] == "won"
    assert (await ann.next("result"))["proven"]


async def test_the_pool_fills_itself_and_each_seed_is_used_once(site, monkeypatch):
    monkeypatch.setattr("crescent_server.workers.worker.BACKGROUND_NICENESS", 0)  # or the other tests would starve it
    await site.start(pool_size=3)
    ann, pool, seeds = await site.player("Ann"), site.nodes[0].dealer.pool, set()
    while not await pool.has(Rules(), 3):
        await ann.ok("stats")
    pooled = {seed for seed, _ in await site.store.members(f"pool:{Rules().key}", 9)}
    assert not any(seed in json.dumps(ann.frames) for seed in pooled)
    for _ in range(5):
        await race(ann, winnable=True)
        await ann.ok("stop")
        seeds.add((await ann.next("result"))["seed"])
    assert len(seeds) == 5 and seeds & pooled


async def test_the_search_gives_up_clearly(sqlite_site):
    await sqlite_site.start(solver_seconds=1)
    ann = await sqlite_site.player("Ann")
    await lobby(ann, winnable=True, rules={"reshuffles": 0, "wrap": False, "take_back": False})
    await ann.next("room", deal="not_found")
    assert await ann.refusal("start") == "no_deal"
    await ann.ok("configure", settings={"winnable": False})
    await ann.ok("start")
    await ann.board()


async def test_a_lobby_bot_is_labelled_and_plays_through_the_referee(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await lobby(ann)
    bot = (await ann.ok("add_bot", level="hard"))["players"][1]
    assert bot["bot"] and bot["ready"]
    await ann.ok("start")
    await ann.board()
    await ann.play(["*"])
    await ann.ok("stop")
    result = await ann.next("result")
    assert not result["ranked"] and result["standings"][0]["id"] == bot["id"] and result["standings"][0]["home"] > 30
    record = Record.from_json((await ann.ok("record", race=ann.race, player=bot["id"]))["record"])
    assert record.times[0] >= 1000 and len(list(record.games())) > 1


async def test_the_daily_deal_is_one_attempt_and_sealed_until_midnight(site, hurried):
    now = [datetime(2030, 5, 1, 23, 50, 1, tzinfo=UTC)]
    await site.start(wall=lambda: now[0], solver_queue=0, room_expiry=1)
    ann, bob, late = await site.players("Ann", "Bob", "Late")
    codes = [(await peer.ok("daily"))["room"] for peer in (ann, bob, late)]
    assert await late.refusal("configure", settings={}) == "wrong_phase"
    for peer in (ann, bob):
        await peer.ok("start")
    for peer, home in ((ann, 2), (bob, 3)):
        assert (await peer.board())["remaining_ms"] < 600_000
        peer.first = peer.game.position
        await peer.play(line_to(peer.game, home))
        await peer.ok("stop")
        assert {"seed": None, "ranked": False}.items() <= (await peer.next("result")).items()
    assert ann.first == bob.first and await ann.refusal("record", race=ann.race, player=ann.id) == "sealed"
    assert (await ann.ok("daily"))["phase"] == "finished" and await ann.refusal("rematch") == "wrong_phase"
    await ann.ok("leave")
    await eventually(lambda: site.nodes[0].room(codes[0]).state is None)
    assert await ann.refusal("daily") == "played"
    assert [(row["name"], row["value"]) for row in (await ann.ok("leaderboard", board="daily"))["rows"]] == [
        ("Bob", 3),
        ("Ann", 2),
    ]
    assert (await ann.ok("leaderboard", board="rating"))["rows"] == []
    now[0] = datetime(2030, 5, 2, tzinfo=UTC)
    assert await late.refusal("start") == "wrong_phase"
    assert len((await late.ok("record", race=ann.race, player=ann.id))["record"]["seed"]) == 32
    await ann.ok("daily")
    await ann.ok("start")
    await ann.board()
    assert ann.game.position != bob.first


async def test_a_ghost_shows_only_its_progress_until_you_have_played(site, hurried):
    ann, bob = await site.players("Ann", "Bob")
    await race(ann, seed="secret seed")
    await ann.play(line_to(ann.game, 5))
    await ann.ok("stop")
    await ann.next("result")
    code = (await ann.ok("challenge", race=ann.race))["challenge"]
    room = await bob.ok("accept", challenge=code)
    assert (await bob.ok("accept", challenge=code))["room"] == room["room"] and room["practice"]
    await bob.ok("start")
    await bob.board()
    ghost = (await bob.next("progress", lambda frame: frame["players"][-1]["home"] == 5))["players"][-1]
    assert await bob.refusal("record", race=bob.race, player=ghost["id"]) == "sealed"
    assert ann.race not in json.dumps(bob.frames) and "secret seed" not in json.dumps(bob.frames)
    await bob.play(line_to(bob.game, 4))
    await bob.ok("stop")
    result = await bob.next("result")
    assert [row["name"] for row in result["standings"]] == ["Ann", "Bob"] and not result["ranked"]
    assert len((await bob.ok("record", race=bob.race, player=ghost["id"]))["record"]["moves"]) == ann.seq


async def test_no_frame_of_a_blind_race_holds_a_card_that_has_not_been_on_top(site):
    ann, bob = await site.players("Ann", "Bob")
    code, random = await race(ann, bob, seed=SEED, rules={"face_down": True}), Random(1)
    # The test's own account of what has been on top, kept apart from the product's face-down flags.
    truth = Game.from_seed(SEED, Rules())
    piles = [[[card_name(card), False] for card in pile] for pile in truth.position.piles]
    checked = 0
    for move in (None, *known_win()[:-1]):
        if move:
            source, _, target = move.partition(">")
            if move == "*":
                piles = [pile[1:] + pile[:1] for pile in piles]
            else:
                card = (
                    piles[ord(source) - 97].pop()
                    if len(source) == 1
                    else [card_name(truth.position.top(PLACES.index(source))), True]
                )
                piles[ord(target) - 97].append(card) if len(target) == 1 else None
            truth = truth.play(move)
            await ann.play([move])
        for pile in filter(None, piles):
            pile[-1][1] = True
        illegal = random.choice([f"{a}>{b}" for a in PLACES for b in PLACES if f"{a}>{b}" not in truth.legal_moves()])
        refused = await ann.ask("move", seq=ann.seq + 1, move=illegal)
        named = {
            rank.replace("10", "T") + "CDHS"["♣♦♥♠".index(suit)]
            for rank, suit in re.findall(r"^(\w+)([♣♦♥♠])", refused["message"])
        }
        assert named <= {card_name(card) for card in map(truth.position.top, range(24)) if card is not None}
        if ann.seq % 20 == 1:
            await ann.ok("join", room=code)
            await ann.board()
        for frame in ann.frames[checked:]:
            expected = [" ".join(name if seen else "??" for name, seen in pile) for pile in piles]
            assert frame.get("position", {"piles": expected})["piles"] == expected
            rest = json.dumps({key: value for key, value in frame.items() if key != "position"})
            assert not re.search(r'[" ][A2-9TJQK][CDHS][" ]', rest)
        checked = len(ann.frames)
    assert len([frame for frame in ann.frames if "position" in frame]) > 150
    assert [frame["position"]["piles"][0] for frame in bob.frames if "position" in frame] == ["?? ?? ?? ?? ?? 6D"]
