"""Reading leaderboards."""

from collections.abc import Callable
from typing import NamedTuple

from crescent_server.players.ledger.accounts import Account
from crescent_server.players.ledger.players import Players
from crescent_server.results.ledger.scoring import daily_figures, is_provisional, rating_figures
from crescent_server.store import keys
from crescent_server.store.interface import Store
from crescent_shared.game.rules import Rules
from crescent_shared.protocol.vocabulary import BoardName, ModeName

MAX_ROWS = 1000


class Board(NamedTuple):
    key: str
    figures: Callable[[float], tuple[int, int | None]]  # from a score, the value shown and any time beside it
    day: str | None = None
    mode: ModeName | None = None


class Ranked(NamedTuple):
    rank: int
    account: Account
    value: int
    time_ms: int | None
    provisional: bool


def _row(board: Board, rank: int, account: Account, score: float) -> Ranked:
    return Ranked(rank, account, *board.figures(score), provisional=board == RATING and is_provisional(score))


def _more_is_better(score: float) -> tuple[int, None]:
    return -int(score), None


def _less_is_better(score: float) -> tuple[int, None]:
    return int(score), None


RATING = Board(keys.RATING_BOARD, rating_figures)


def board_named(name: BoardName, rules: Rules, day: str, mode: ModeName = "standard") -> Board:
    match name:
        case "rating":
            return RATING
        case "wins":
            return Board(keys.WINS_BOARD, _more_is_better)
        case "fastest":
            return Board(keys.fastest_board(rules.key), _less_is_better)
        case "daily":
            return Board(keys.daily_board(day), daily_figures, day)
        case "best":
            return Board(keys.best_board(mode), daily_figures, mode=mode)


class Leaderboards:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def top(self, board: Board, limit: int, offset: int = 0) -> list[Ranked]:
        """Equal scores share a rank."""
        members = await self._store.members(board.key, min(limit, MAX_ROWS), offset)
        accounts = await Players(self._store).accounts([member for member, _ in members])
        first_with: dict[float, int] = {}
        if offset and members:  # the first may be level with some on the page before
            first_with[members[0][1]] = await self._store.count(board.key, members[0][1]) + 1
        rows = []
        for position, ((_, score), account) in enumerate(zip(members, accounts, strict=True), offset + 1):
            rank = first_with.setdefault(score, position)
            if account:
                rows.append(_row(board, rank, account, score))
        return rows

    async def row_of(self, board: Board, account: Account) -> Ranked | None:
        found = await self._store.rank(board.key, account.id)
        if found is None:
            return None
        ahead, score = found
        return _row(board, ahead + 1, account, score)

    async def place_for(self, board: Board, score: float) -> int:
        return await self._store.count(board.key, score) + 1
