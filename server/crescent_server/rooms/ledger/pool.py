"""The pool of winnable deals."""

from dataclasses import replace

from crescent_server.store import keys
from crescent_server.store.interface import Change, Store
from crescent_shared.game.rules import Rules


def solver_rules(rules: Rules) -> Rules:
    """Undo and hidden cards do not change which deals can be won."""
    return replace(rules, undo=False, face_down=False)


class Pool:
    def __init__(self, store: Store) -> None:
        self._store = store

    @staticmethod
    def _name(rules: Rules) -> str:
        return keys.pool(solver_rules(rules))

    async def has(self, rules: Rules, count: int) -> bool:
        return bool(await self._store.members(self._name(rules), 1, count - 1))

    async def add(self, rules: Rules, seed: str) -> None:
        await self._store.write(Change(put={keys.pooled(seed): "1"}, scores=[(self._name(rules), seed, 0)]))

    async def take(self, rules: Rules) -> str | None:
        """Each seed goes to one caller, once."""
        while members := await self._store.members(self._name(rules), 1):
            seed = members[0][0]
            key = keys.pooled(seed)
            if await self._store.write(Change({key: "1"}, {key: None}, [(self._name(rules), seed, None)])):
                return seed
        return None
