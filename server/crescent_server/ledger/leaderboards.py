"""Reading leaderboards."""

from crescent_server.ledger.players import Account, Players
from crescent_server.ledger.scoring import daily_figures
from crescent_server.store.interface import Store
from crescent_shared.game.rules import Rules
from crescent_shared.protocol.replies import Leaderboard, Rank
from crescent_shared.protocol.vocabulary import BoardName

MAX_ROWS = 1000


async def leaderboard(
    store: Store, board: BoardName, rules: Rules, day: str, limit: int, reader: Account
) -> Leaderboard:
    name = "board:" + {"fastest": f"fastest:{rules.key}", "daily": f"daily:{day}"}.get(board, board)

    def row(rank: int, account: Account, score: float) -> Rank:
        value, time_ms = (
            daily_figures(score) if board == "daily" else (int(score if board == "fastest" else -score), None)
        )
        return Rank(rank=rank, id=account.id, name=account.public_name, value=value, time_ms=time_ms)

    members = await store.members(name, min(limit, MAX_ROWS))
    accounts = await Players(store).accounts([member for member, _ in members])
    first_with = {score: rank for rank, (_, score) in reversed(list(enumerate(members, 1)))}
    own = await store.rank(name, reader.id)
    return Leaderboard(
        board=board,
        rows=[
            row(first_with[score], account, score)
            for (_, score), account in zip(members, accounts, strict=True)
            if account
        ],
        you=row(own[0] + 1, reader, own[1]) if own else None,
        day=day if board == "daily" else None,
    )
