"""Fair play on a node: the doubts that a race has as it closes, and the solver's check before it is counted."""

from contextlib import suppress
from dataclasses import dataclass

from crescent_server.engine.committer import TICK_SECONDS
from crescent_server.engine.containment import contained
from crescent_server.hosting.facilities import Facilities
from crescent_server.messages import ROOM, TOURNAMENT, Address, Message
from crescent_server.race import doubts
from crescent_server.race.results import Judged
from crescent_server.race.state import Race
from crescent_server.results.ledger.archive import CHECK_AGAIN_MS
from crescent_server.results.ledger.scoring import PastRace
from crescent_server.runtime.pacing import until_woken
from crescent_server.times import from_iso
from crescent_shared.language import Refusal

PATIENCE_MS = 600_000  # with a solver that is busy or broken, and then the race is counted unchecked


@dataclass(frozen=True)
class AskForLook(Message):
    """Answered with the `Look` that a daily attempt is so far, or with None."""


async def with_doubts(facilities: Facilities, past: PastRace, race: Race, uncounted_ms: int) -> PastRace:
    """Only where a run could gain by it: in the ratings, on the day's board or in a tournament."""
    if facilities.trusts_runs or past.void or not (past.result.ranked or past.day or past.tournament):
        return past
    result = doubts.without_cancelled_defeats(doubts.at_the_close(past.result, race, uncounted_ms))
    if past.day and await _follows_a_look(facilities, past.day, race):
        result = result.doubting("daily_look", race.runs)
    awaits_check = facilities.dealer.has_solver and bool(doubts.worth_checking(result))
    winner = doubts.walked_over(result, list(race.runs.values()))
    result = result.model_copy(update={"awaits_check": awaits_check})
    return past.model_copy(update={"result": result, "walked_over_by": winner})


async def _follows_a_look(facilities: Facilities, day: str, race: Race) -> bool:
    ledger, (run,) = facilities.ledger, race.runs.values()
    if own := doubts.look_in(race):
        await ledger.dailies.note_look(day, run.id, own)
    others = await ledger.addresses.newcomers_beside(run.id, facilities.committer.moment())
    for attempt in await ledger.dailies.attempts_of(day, others):
        look = await facilities.send(AskForLook(Address(ROOM, attempt))) if isinstance(attempt, str) else attempt
        if look and look.has_served(race, run.best):
            return True
    return False


async def tell_as_judged(facilities: Facilities, race: str) -> None:
    """To its room and its tournament."""
    for past in await facilities.ledger.archive.races([race]):
        result = past.result_as_played()
        await facilities.send(Judged(Address(ROOM, result.room), result, past.struck))
        if past.tournament:
            await facilities.send(Judged(Address(TOURNAMENT, past.tournament[0]), result))


class Checker:
    """Any node may check a race, and twice does no harm."""

    def __init__(self, facilities: Facilities) -> None:
        self._facilities, self._ledger, self._committer = facilities, facilities.ledger, facilities.committer

    async def run(self) -> None:
        is_due = self._facilities.check_is_due
        while True:
            await until_woken(is_due, TICK_SECONDS)
            with contained("check a race"), suppress(Refusal):
                while (first := await self._ledger.checks.part(1)) and first[0][1] <= self._committer.now():
                    await self._check(first[0][0])

    async def _check(self, race: str) -> None:
        await self._put_off(race)
        for past in await self._ledger.archive.races([race]):
            if past.result.awaits_check:
                followers = await self._followers_of_solver(past)
                await self._ledger.archive.count_checked(race, followers, self._committer.now())
        await tell_as_judged(self._facilities, race)
        await self._ledger.checks.remove([race])

    async def _put_off(self, race: str) -> None:
        """So that other nodes leave it alone, and a failure holds up no other race."""
        await self._ledger.checks.add(race, self._committer.now() + CHECK_AGAIN_MS)

    async def _followers_of_solver(self, past: PastRace) -> list[str]:
        dealer, followers = self._facilities.dealer, []
        if not dealer.has_solver or self._committer.moment().calendar - from_iso(past.finished) > PATIENCE_MS:
            return []
        for player, run in (await self._ledger.archive.runs(past, doubts.worth_checking(past.result))).items():
            if await dealer.follows_solver(run.record(past)):
                followers.append(player)
            await self._put_off(past.result.race)
        return followers
