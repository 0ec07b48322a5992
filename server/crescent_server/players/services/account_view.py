"""A player's account, as they are shown it."""

from crescent_server.hosting.node import Node
from crescent_server.players.ledger.accounts import Account
from crescent_shared.protocol import replies


async def account_view(node: Node, own: Account) -> replies.Account:
    blocked = filter(None, await node.ledger.players.accounts(own.blocked))
    return replies.Account(
        player=replies.Person(id=own.id, name=own.name),
        shown_as=own.public_name if own.tournament else None,
        has_key=own.key is not None,
        devices=len(own.tokens),
        blocked=[replies.Person(id=other.id, name=other.public_name) for other in blocked],
    )
