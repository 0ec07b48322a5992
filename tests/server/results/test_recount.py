"""Striking and ruling on races, against a plain count of the whole archive."""

import asyncio
from collections import defaultdict
from random import Random

import pytest

from crescent_server.hosting.ledger import Ledger
from crescent_server.race.ranking import placed
from crescent_server.race.results import RATING_RULE, Result, Ruling, Standing
from crescent_server.results.ledger import recount
from crescent_server.results.ledger.careers import Career
from crescent_server.results.ledger.leaderboards import RATING
from crescent_server.results.ledger.scoring import PastRace, Stats, count
from crescent_server.store import keys
from crescent_server.store.interface import Change
from crescent_server.times import NO_TIME
from tests.support.admin import beat
from tests.support.stores import contents, opened


class Watched:
    """The real store, with something done before each call."""

    def __init__(self, store, before):
        self._store, self._before = store, before

    def __getattr__(self, name):
        async def call(*arguments):
            await self._before(name, arguments)
            return await getattr(self._store, name)(*arguments)

        return call


class Club:
    def __init__(self, store, players):
        self.store, self.ledger, self.players, self.races, self.random = store, Ledger(store), players, [], Random(1)

    async def race(self, *players, now=None):
        """The first wins."""
        standings = [
            Standing(id=player, place=0, state="stopped", home=20 - index, moves=9, time_ms=5)
            for index, player in enumerate(players or self.random.sample(self.players, 3))
        ]
        self.races.append(race_id := f"R-{len(self.races)}")
        result = Result(room="R", race=race_id, seed="1", ranked=True, standings=placed(standings))
        past = PastRace(kind="casual", result=result, finished="2030-01-01T00:00:00+00:00", rating_rule=RATING_RULE)
        await self.ledger.archive.settle(past, [], 10 * len(self.races) if now is None else now)
        return race_id

    async def past(self, race_id):
        return (await self.ledger.archive.races([race_id]))[0]

    async def rule(self, race_id, void=False, places=None):
        await self.ledger.revising.rule(race_id, Ruling(void=void, places=places))
        await self.ledger.recount.finish()

    async def figures(self):
        return [row for row in await contents(self.store) if not row[1].startswith(("career", "refund"))]

    async def check(self):
        stats, careers = defaultdict(Stats), defaultdict(Career)
        for past in sorted(await self.ledger.archive.races(self.races), key=lambda past: past.order):
            assert past.ratings == count(past, stats)
            for standing in past.players:
                careers[standing.id].add(past, standing.id)
        assert {player: await self.ledger.archive.stats(player) for player in stats} == stats
        for row in await self.ledger.leaderboards.top(RATING, 100):
            own, career = stats[row.account.id], await self.ledger.careers.of(row.account.id)
            assert row.value == own.rating == career.ratings[-1][1]
            assert (career.ratings, career.modes) == (careers[row.account.id].ratings, careers[row.account.id].modes)


@pytest.fixture
async def club(tmp_path, maybe_redis, monkeypatch):
    monkeypatch.setattr(recount, "PATIENCE_SECONDS", 0)
    async with opened(tmp_path, maybe_redis and maybe_redis.url) as store:
        people = [await Ledger(store).players.register(f"Player {name}", None, False, NO_TIME) for name in "ABCDEF"]
        club = Club(store, [person.account.id for person in people])
        for _ in range(12):
            await club.race()
        await club.check()
        yield club


async def test_after_a_strike_every_later_race_and_career_is_as_if_it_had_not_been_run(club):
    before = (await club.past("R-11")).ratings
    await club.ledger.revising.strike("R-2")
    await club.ledger.recount.finish()
    await club.check()
    assert (await club.past("R-11")).ratings != before


async def test_a_void_race_counts_nowhere(club):
    ann, bob = club.players[:2]
    before = await club.ledger.archive.stats(ann), await club.ledger.careers.of(ann)
    await club.rule(await club.race(ann, bob), void=True)
    after = await club.ledger.archive.stats(ann), await club.ledger.careers.of(ann)
    assert [one.model_dump(exclude={"order"}) for one in after] == [one.model_dump(exclude={"order"}) for one in before]


async def test_a_correction_moves_the_win_and_no_rating(club):
    ann, bob, cat = club.players[:3]
    race_id = await club.race(ann, bob, cat)
    before = [await club.ledger.archive.stats(player) for player in (ann, cat)]
    await club.rule(race_id, places={cat: 1, ann: 4, bob: 4})
    past, after = await club.past(race_id), [await club.ledger.archive.stats(player) for player in (ann, cat)]
    shown = [(row.id, row.place, past.outcome_of(row)) for row in past.result.standings]
    assert past.is_corrected and shown == [(cat, 1, "won"), (ann, 2, "lost"), (bob, 2, "lost")]
    assert [(new.wins - old.wins, new.mu - old.mu) for old, new in zip(before, after, strict=True)] == [(-1, 0), (1, 0)]
    await club.check()


async def test_rulings_that_are_taken_back_leave_the_store_as_it_was(club):
    before, last = await club.figures(), (await club.past("R-3")).players[-1].id
    await club.rule("R-3", places={last: 1})
    await club.rule("R-3", void=True, places={last: 2})
    await club.rule("R-3")
    assert await club.figures() == before


@pytest.mark.parametrize("race_id", ["R-3", "unknown"])
async def test_a_ruling_that_changes_nothing_writes_nothing(club, race_id):
    await club.rule("R-3", void=True)
    mark = (await club.store.condition()).mark
    await club.rule(race_id, void=True)
    assert (await club.store.condition()).mark == mark


async def test_a_recount_ends_though_a_race_is_finished_before_each_of_its_steps(club):
    waiting = set()

    async def play(*_):
        if not waiting:  # the races' clock lags, so each would fall behind the recount if it could
            waiting.add(task := asyncio.create_task(club.race(*club.players[:3], now=1)))
            task.add_done_callback(waiting.discard)
            await asyncio.wait([task], timeout=0.1)

    await club.ledger.revising.strike("R-9")
    async with asyncio.timeout(30):
        await Ledger(Watched(club.store, play)).recount.finish()
    await asyncio.gather(*waiting)
    await club.check()


async def test_a_race_that_is_counted_late_does_not_fall_behind_a_recount(club):
    async def play_once(name, arguments):
        if name == "get" and keys.stats(ann) in arguments and club.races[-1] == last:
            await club.race(ann, bob, now=1)

    ann, bob, cat, dan = club.players[:4]
    struck, last = await club.race(ann, bob), await club.race(cat, dan)
    await club.ledger.revising.strike(struck)
    await Ledger(Watched(club.store, play_once)).recount.finish()
    await club.check()


async def test_a_race_that_is_counted_as_a_recount_begins_does_not_hide_the_latest(club):
    async def play_once(name, arguments):
        if name == "members" and arguments[0] == keys.RACES and club.races[-1] == struck:
            await club.race(cat, dan, now=1)

    ann, bob, cat, dan = club.players[:4]
    struck = await club.race(ann, bob)
    await club.ledger.revising.strike(struck)
    await Ledger(Watched(club.store, play_once)).recount.finish()
    await club.check()


async def test_a_recount_that_is_killed_before_any_write_is_finished_by_another(club):
    for allowed in range(1, 7):
        writes = []

        async def die(name, _, writes=writes, allowed=allowed):
            writes += [name] if name == "write" else []
            if len(writes) > allowed:
                raise InterruptedError

        await club.ledger.revising.rule("R-0", Ruling(void=allowed % 2 == 1))
        with pytest.raises(InterruptedError):
            await Ledger(Watched(club.store, die)).recount.finish()
        await club.race()
        await club.ledger.recount.finish()
        await club.check()


async def test_a_recount_that_was_taken_for_dead_writes_no_more(club):
    async def overtake(name, arguments):
        if name == "write" and any(key.startswith(keys.stats("")) for key in arguments[0].put):
            await club.rule("R-0", void=False)

    await club.ledger.revising.rule("R-0", Ruling(void=True))
    await Ledger(Watched(club.store, overtake)).recount.finish()
    await club.check()


async def test_one_recount_serves_all_requests_and_reads_no_earlier_race(club):
    read = []

    async def note(name, arguments):
        read.extend(key for key in arguments if name == "get" and key.startswith(keys.race("")))

    for race_id in ("R-10", "R-9"):
        await club.ledger.revising.rule(race_id, Ruling(void=True))
    await Ledger(Watched(club.store, note)).recount.finish()
    assert read == [keys.race(race_id) for race_id in ("R-9", "R-10", "R-11")]
    await club.check()


async def test_races_of_an_earlier_release_are_counted_again_from_the_first(club):
    await club.store.write(Change(put=dict.fromkeys(map(keys.stats_before, club.races[:9]))))
    await club.rule("R-5", void=True)
    await club.check()


async def test_a_career_that_was_read_before_a_ruling_is_not_kept(club):
    async def rule_first(name, _):
        if name == "write":
            await club.rule(race_id, void=True)

    race_id = await club.race(*club.players[:2])
    await club.store.write(Change(put={keys.career(club.players[0]): None}))
    await Ledger(Watched(club.store, rule_first)).careers.of(club.players[0])
    await club.check()


async def test_a_server_finishes_a_recount_that_somebody_else_asked_for(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    void = await beat(ann, bob)
    await beat(ann, bob)
    await Ledger(sqlite_site.store).revising.rule(void, Ruling(void=True))
    async with asyncio.timeout(20):
        while (profile := await ann.ok("profile"))["stats"]["races"] == 2:
            await asyncio.sleep(0.1)
    changes = [(row["ranked"], row["rating"]) for row in profile["races"]]
    assert changes == [(True, {"before": 1000, "after": profile["stats"]["rating"]}), (False, None)]
