"""Every route, format and preview is asked about what is sealed, and about a private server."""

import re
from datetime import UTC, datetime

import pytest

from crescent_server.hosting.facilities import Facilities
from crescent_server.tournaments.services import league_secrecy
from tests.server.gateway.api.web import ROOMY, bearer, every_address, get, routes
from tests.support.events import Event, attempt, begin_attempt, check_in, create, finish
from tests.support.lines import line_to
from tests.support.raw import Raw
from tests.support.wire import race

NOW = datetime(2030, 5, 1, 12, tzinfo=UTC)
# A move, a pile of cards, or a position; `>` may come escaped.
PLAY = re.compile(r'"[a-p](>|&gt;|\\u003e)([a-p]|[+-][CDHS])"|\b([2-9TJQKA][CDHS] ){2}|"piles":\[')
CLOCKS = re.compile(r'"(remaining_ms|next_ms|time_limit_ms)":\d+')


@pytest.fixture
async def people(sqlite_site, hurried):
    await sqlite_site.start(wall=lambda: NOW, **ROOMY)
    return [await sqlite_site.player(name, revision=2) for name in ("Boss", "Ann", "Bob", "Cat")]


async def running_race(boss, ann, bob, cat):
    ann.room = await race(ann, bob, seed="a-chosen-seed", listed=True)
    await finish(ann, 2)
    return "NONE"


async def live_round(boss, ann, bob, cat):
    """Of two matches, Ann's is over."""
    cup = Event(boss, await create(boss, ann, bob, cat, boss, format="round_robin"))
    await boss.send("tournament_next", tournament=cup.code)
    await check_in(ann, bob, cat, boss)
    for peer in (ann, bob, cat, boss):
        if peer.room == ann.room:
            await finish(peer, 2)
    await ann.next("result")
    return cup.code


async def open_league(boss, ann, bob, cat):
    cup = Event(boss, await create(boss, ann, bob, cat, rounds=2, window=3600))
    await cup.ok("next")
    return cup.code


async def league_round(boss, ann, bob, cat):
    await attempt(ann, code := await open_league(boss, ann, bob, cat), 2)
    return code


async def daily(boss, ann, bob, cat):
    ann.room = (await ann.ok("daily"))["room"]
    await ann.ok("start")
    await ann.board()
    await finish(ann, 2)
    await ann.next("result")
    return "NONE"


async def everything(site, code, ann, readers):
    addresses = list(every_address(site, code=code, race=ann.race, id=ann.id, room=ann.room))
    client = await Raw.open(site)
    return {
        (path, name): CLOCKS.sub("", (await client.ask(path, headers)).body.decode())
        for name, headers in readers.items()
        for path in addresses
    }


async def deal_leaks(site, people, scene):
    boss, ann, *_ = people
    code = await scene(*people)
    seed = site.nodes[0].room(ann.room).current.record.deal.seed
    told = await everything(site, code, ann, {"stranger": {}, "organiser": bearer(boss), "player": bearer(ann)})
    assert len(seed) > 8 and any("Ann" in text for text in told.values())
    return [asked for asked, text in told.items() if seed in text or PLAY.search(text)]


async def score_leaks(site, people):
    """Whatever differs once Ann has played, for those who have not."""
    boss, ann, bob, _ = people
    code, readers = await open_league(*people), {"stranger": {}, "organiser": bearer(boss), "rival": bearer(bob)}
    await begin_attempt(ann, code)
    before = await everything(site, code, ann, readers)
    await ann.play(line_to(ann.game, 2))
    await ann.ok("stop")
    await ann.next("result")
    await Event(boss, code).until(by=ann, where=lambda event: event["scores"])
    after = await everything(site, code, ann, readers)
    # The reason for a refusal changes, from a sealed deal to a withheld score.
    return [asked for asked, text in after.items() if text != before[asked] and "Until this round closes" not in text]


@pytest.mark.parametrize("scene", [running_race, live_round, league_round, daily])
async def test_nothing_gives_a_sealed_deals_seed_cards_or_moves(sqlite_site, people, scene):
    assert await deal_leaks(sqlite_site, people, scene) == []


async def test_nothing_gives_a_withheld_score(sqlite_site, people):
    assert await score_leaks(sqlite_site, people) == []


async def test_a_broken_seal_would_be_noticed(sqlite_site, people, monkeypatch):
    async def never(*_):
        return False

    monkeypatch.setattr(Facilities, "is_sealed", never)
    assert any("/records/" in path for path, _ in await deal_leaks(sqlite_site, people, daily))


async def test_a_shown_score_would_be_noticed(sqlite_site, people, monkeypatch):
    async def never(*_):
        return None

    monkeypatch.setattr(league_secrecy, "sealing_league", never)
    assert {path.split("/")[1] for path, _ in await score_leaks(sqlite_site, people)} >= {"api", "v", "u"}


async def test_a_private_server_tells_a_stranger_nothing_and_a_player_everything(sqlite_site, club):
    await sqlite_site.restart(private=True, **ROOMY)
    page, without_data = (
        (await get(sqlite_site, "/")).body,
        ("/healthz", "/qr.svg", "/cookie", "/ws", "/api/v1/openapi"),
    )
    names = {"code": club.code, "race": club.race, "id": club.ann.id, "room": club.room, "challenge": club.challenge}
    asked = 0
    for path in every_address(sqlite_site, **names, day="2020-01-01"):
        answer = await get(sqlite_site, path)
        assert not re.search(b"Ann|Bob|Club night", answer.body.replace(b"Announce", b"")), path
        if answer.body != page and not path.startswith(without_data):
            assert (answer.status, answer.headers["www-authenticate"]) == (401, "Bearer"), path
            assert (await get(sqlite_site, path, **bearer(club.bob))).status == 200, path
            asked += 1
    assert asked > len(routes())
