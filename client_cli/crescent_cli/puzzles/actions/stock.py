"""The next puzzles are made while the player thinks."""

import asyncio
import secrets

from crescent_shared.puzzles.chance import Chance
from crescent_shared.puzzles.maker import puzzle_from_a_game
from crescent_shared.puzzles.puzzle import Puzzle


async def new_puzzle(moves: int) -> Puzzle:
    """A game at a time, so that quitting waits for no more."""
    chance = Chance(secrets.token_hex(8))
    while (puzzle := await asyncio.to_thread(puzzle_from_a_game, chance, moves)) is None:
        pass
    return puzzle


class Stock:
    def __init__(self) -> None:
        self._making: dict[int, asyncio.Task[Puzzle]] = {}

    def prepare(self, moves: int) -> None:
        if moves not in self._making:
            self._making[moves] = asyncio.create_task(new_puzzle(moves))

    async def take(self, moves: int) -> Puzzle:
        self.prepare(moves)
        return await self._making.pop(moves)

    def close(self) -> None:
        for task in self._making.values():
            task.cancel()
