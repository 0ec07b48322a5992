"""What the worker processes are for: winnable deals, bots' plans and Swiss pairings."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from time import monotonic

from crescent_server.config import Config
from crescent_server.hosting.worker import Worker
from crescent_server.ledger.deals import Pool, solver_rules
from crescent_server.ledger.secrets import new_seed
from crescent_server.store.interface import Store, StoreUnavailable
from crescent_server.tournament.schedule import SwissPlayer
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.protocol.settings import BotLevel

log = logging.getLogger(__name__)
SECONDS_A_DEAL = 0.5  # it is cheaper to draw another deal than to persist with a hard one
SECONDS_FOR_A_CHOSEN_SEED = 20
POOLS_KEPT = 8


class Dealer:
    def __init__(self, store: Store, config: Config) -> None:
        self.pool = Pool(store)
        self.solver = Worker(config.solver_queue, low_priority=True)
        self._pairer = Worker(1000, low_priority=False)
        self._config = config
        self._in_demand = [Rules()]
        self._taken = asyncio.Event()

    async def _solves(self, seed: str, rules: Rules, seconds: float) -> bool:
        return bool(await self.solver.run("solve", seed=seed, rules=solver_rules(rules).to_json(), seconds=seconds))

    async def winnable(self, rules: Rules, chosen: str | None, still_wanted: Callable[[], bool]) -> str | None:
        """A seed that the solver has won under these rules, or None once the time is up."""
        seconds = self._config.solver_seconds
        if not self._config.solver_queue:
            return None if chosen else await self.pool.take(rules)
        if chosen is not None:
            return chosen if await self._solves(chosen, rules, min(seconds, SECONDS_FOR_A_CHOSEN_SEED)) else None
        give_up_at = monotonic() + seconds
        while monotonic() < give_up_at and still_wanted():
            if seed := await self.take_pooled(rules):
                return seed
            if self.solver.waiting >= self._config.solver_queue:
                await asyncio.sleep(SECONDS_A_DEAL)
            elif await self._solves(seed := new_seed(), rules, SECONDS_A_DEAL):
                return seed
        return None

    async def take_pooled(self, rules: Rules) -> str | None:
        if rules.often_winnable and solver_rules(rules) not in self._in_demand:
            self._in_demand = [Rules(), *self._in_demand[1:][2 - POOLS_KEPT :], solver_rules(rules)]
        seed = await self.pool.take(rules)
        self._taken.set()
        return seed

    async def keep_pools_full(self) -> None:
        while self._config.pool_size and self._config.solver_queue:
            self._taken.clear()
            try:
                for rules in self._in_demand:
                    # Bounded, so that rules which are seldom solved cannot starve the other pools.
                    for _ in range(20 * self._config.pool_size):
                        if await self.pool.has(rules, self._config.pool_size):
                            break
                        if await self._solves(seed := new_seed(), rules, SECONDS_A_DEAL):
                            await self.pool.add(rules, seed)
            except (Refusal, StoreUnavailable, OSError, ValueError) as error:
                log.debug("The pool was not refilled: %r", error)
                await asyncio.sleep(5)
                continue
            await self._taken.wait()

    async def plan_bot(self, seed: str, rules: Rules, level: BotLevel) -> list[tuple[int, str]]:
        plan = await self.solver.run("plan", seed=seed, rules=rules.to_json(), level=level)
        return [(due_ms, move) for due_ms, move in plan]

    async def pair(self, players: Sequence[SwissPlayer], rounds_left: int) -> list[list[str]]:
        return list(await self._pairer.run("pair", players=players, rounds_left=rounds_left))

    async def close(self) -> None:
        await self.solver.close()
        await self._pairer.close()
