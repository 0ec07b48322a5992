"""Whose runs may be raced as ghosts, in Race now and in challenges."""

from crescent_server.hosting.node import Node
from crescent_server.ledger.scoring import PastRace


async def race_of(node: Node, race: str, player: str, rival: str | None) -> PastRace | None:
    """None if its player is erased or banned, if either has blocked the other, or if the race is struck or void."""
    account, other = await node.ledger.players.accounts([player, rival or player])
    if account is None or account.banned or rival in account.blocked or (other and player in other.blocked):
        return None
    return next((past for past in await node.ledger.archive.races([race]) if past.stands), None)
