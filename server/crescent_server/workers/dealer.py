"""What the worker processes are for: winnable deals, bots' plans, hints, reviews, pairings, rosters and puzzles."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

from crescent_server.modes.daily.ledger import DAILY_RULES, Dailies, DailyDeal
from crescent_server.race.record import Deal
from crescent_server.race.settings import Settings
from crescent_server.randomness import new_seed
from crescent_server.rooms.ledger.pool import Pool, solver_rules
from crescent_server.runtime.config import Config
from crescent_server.runtime.pacing import until_woken
from crescent_server.store.interface import StoreUnavailable
from crescent_server.study.ledger import KeptReview
from crescent_server.tournaments.formats.base import SwissPlayer
from crescent_server.workers.worker import Worker, busy
from crescent_shared.game.modes import MODES
from crescent_shared.game.position import ALL_HOME
from crescent_shared.game.record import Record
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.protocol.vocabulary import BotLevel
from crescent_shared.solver.advice import Advice, Hint

log = logging.getLogger(__name__)
# The solver's budgets, and --solver-seconds, are seconds of work.
SECONDS_A_DEAL = 0.5  # it is cheaper to draw another deal than to persist with a hard one
SECONDS_FOR_A_CHOSEN_SEED = 20
POOLS_KEPT = 8
RESTOCK_SECONDS = 60  # a restore, or another node, takes deals without telling this one
ALWAYS_POOLED = tuple(dict.fromkeys(mode.rules for mode in MODES.values()))


@cache
def can_pair_swiss() -> bool:
    """The library for it has no build for some systems."""
    return find_spec("rustworkx") is not None


class _Attempt(NamedTuple):
    solved: bool
    seconds: float


async def _attempt(
    worker: Worker, player: str | None, seed: str, rules: Rules, target: int, seconds: float
) -> _Attempt:
    job = {"seed": seed, "rules": solver_rules(rules).to_json(), "target": target, "seconds": seconds}
    return _Attempt(*await worker.run(player, "solve", **job))


class Dealer:
    """Work is done for a player, who has a share of each worker. To drop it, cancel the caller."""

    def __init__(self, pool: Pool, dailies: Dailies, config: Config) -> None:
        self.pool, self._dailies = pool, dailies
        self.solver = Worker(config.solver_queue)
        # Apart from `solver`, so that no short job waits behind them.
        self.long_searches = Worker(config.solver_queue, long_jobs=True)
        self.stocker = Worker(config.solver_queue, background=True)
        self.pairer = Worker(1000, when_busy=busy)
        self.reader = Worker(100, when_busy=busy)  # of rosters
        self.puzzler = Worker(100, when_busy=busy)
        self.has_solver = config.solver_queue > 0
        self._config = config
        self._in_demand = list(ALWAYS_POOLED)
        self._taken = asyncio.Event()

    async def winnable(
        self, player: str, rules: Rules, target: int = ALL_HOME, chosen: str | None = None
    ) -> str | None:
        """A seed that the solver has won under these rules, or None once the budget is spent.

        Pooled deals were won with every card home, so they serve any target.
        """
        if not self.has_solver:
            return None if chosen else await self.pool.take(rules)
        if chosen is not None:
            return chosen if await self._proves(player, rules, target, chosen) else None
        seconds_left: float = self._config.solver_seconds
        while seconds_left > 0:
            if seed := await self.take_pooled(rules):
                return seed
            try:
                attempt = await _attempt(self.solver, player, seed := new_seed(), rules, target, SECONDS_A_DEAL)
            except Refusal:
                attempt = _Attempt(False, SECONDS_A_DEAL)
                await asyncio.sleep(SECONDS_A_DEAL)
            if attempt.solved:
                return seed
            seconds_left -= attempt.seconds
        return None

    async def _proves(self, player: str, rules: Rules, target: int, seed: str) -> bool:
        if (await _attempt(self.solver, player, seed, rules, target, SECONDS_A_DEAL)).solved:
            return True
        seconds = min(self._config.solver_seconds, SECONDS_FOR_A_CHOSEN_SEED)
        return (await _attempt(self.long_searches, player, seed, rules, target, seconds)).solved

    async def daily(self, player: str, day: str) -> DailyDeal:
        """It is settled when the day's first player asks: a spare, or else one that is drawn now."""
        if deal := await self._dailies.deal_of(day):
            return deal
        deal = await self._dailies.use_spare(day)
        self._taken.set()
        if deal:
            return deal
        proven = await self.winnable(player, DAILY_RULES)
        return await self._dailies.propose(day, DailyDeal(seed=proven or new_seed(), proven=proven is not None))

    async def at_once(self, deal: Deal, rules: Rules) -> Deal:
        """With a winnable seed in place of its own, if the pool has one ready."""
        seed = await self.take_pooled(rules)
        return Deal(race=deal.race, seed=seed, proven=True) if seed else deal

    async def take_pooled(self, rules: Rules) -> str | None:
        if rules.often_winnable and solver_rules(rules) not in self._in_demand:
            self._in_demand.append(solver_rules(rules))
            if len(self._in_demand) > POOLS_KEPT:
                del self._in_demand[len(ALWAYS_POOLED)]
        seed = await self.pool.take(rules)
        self._taken.set()
        return seed

    async def keep_pools_full(self) -> None:
        """Does ahead of time what players would otherwise wait for, unless --pool-size is 0."""
        if not (self._config.pool_size and self.has_solver):
            return
        with suppress(Refusal):  # the worker has logged why
            await self.solver.run(None, "load")
        while True:
            self._taken.clear()
            try:
                await self._fill_daily_spares()
                for rules in self._in_demand:
                    await self._fill_pool(rules)
            except Exception as error:
                if not isinstance(error, (Refusal, StoreUnavailable)):
                    log.exception("The pool was not refilled")
                await asyncio.sleep(5)
            else:
                await until_woken(self._taken, RESTOCK_SECONDS)

    async def _fill_daily_spares(self) -> None:
        while await self._dailies.lacks_spare():
            if seed := await self._draw_ahead(DAILY_RULES):
                await self._dailies.add_spare(seed)

    async def _fill_pool(self, rules: Rules) -> None:
        # Bounded, so that rules which are seldom solved cannot starve the other pools.
        for _ in range(20 * self._config.pool_size):
            if await self.pool.has(rules, self._config.pool_size):
                return
            if seed := await self._draw_ahead(rules):
                await self.pool.add(rules, seed)

    async def _draw_ahead(self, rules: Rules) -> str | None:
        seed = new_seed()
        return seed if (await _attempt(self.stocker, None, seed, rules, ALL_HOME, SECONDS_A_DEAL)).solved else None

    async def plan_bot(self, player: str, seed: str, settings: Settings, level: BotLevel) -> list[tuple[int, str]]:
        game = {"seed": seed, "rules": settings.rules.to_json(), "target": settings.target}
        plan = await self.solver.run(player, "plan", **game, level=level, time_limit=settings.time_limit)
        return [(due_ms, move) for due_ms, move in plan]

    async def hint(self, player: str, record: Record, earlier: Advice | None) -> Hint:
        move, home, advice = await self.solver.run(player, "hint", record=record.to_json(), advice=earlier)
        return Hint(move, home, Advice(*advice) if advice else None)

    async def review(
        self, player: str, record: Record, winners: Record | None, so_far: KeptReview | None
    ) -> KeptReview:
        """One more slice of the work, so that others get their turns in between."""
        answer = await self.solver.run(
            player,
            "review",
            record=record.to_json(),
            winners=winners.to_json() if winners else None,
            findings=so_far.findings if so_far else None,
        )
        return KeptReview.model_validate(answer)

    async def follows_solver(self, record: Record) -> bool:
        return bool(await self.solver.run(None, "follows_solver", record=record.to_json()))

    async def pair(self, player: str, players: Sequence[SwissPlayer], rounds_left: int) -> list[list[str]]:
        return list(await self.pairer.run(player, "pair", players=players, rounds_left=rounds_left))

    async def close(self) -> None:
        for worker in (self.solver, self.long_searches, self.stocker, self.pairer, self.reader, self.puzzler):
            await worker.close()
