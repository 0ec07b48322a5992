"""Changing or removing a player's name wherever it stands. Each step is safe to repeat."""

from crescent_server.hosting.node import Node
from crescent_server.ledger.players import ERASED, Account
from crescent_server.race import seating
from crescent_server.services import directory
from crescent_server.tournament import entering, renaming

EVERY_TOURNAMENT = 100_000


async def tournaments_of(node: Node, account: Account) -> list[str]:
    codes = [account.tournament, *await node.ledger.tournaments_of(account.id, EVERY_TOURNAMENT)]
    return list(dict.fromkeys(filter(None, codes)))


async def rewrite_name(node: Node, account: Account, name: str, *, erased: bool = False) -> None:
    """Rooms come first, since a race may end meanwhile."""
    for room in await directory.every_room_of(node, account.id):
        await room.run_if_exists(seating.rename(account.id, name))
    await node.ledger.revising.rename(account.id, name)
    for code in await tournaments_of(node, account):
        await node.tournament(code).run_if_exists(renaming.rename(account.id, name, erased=erased))
        if erased:
            await node.tournament(code).run_if_exists(entering.remove_for_good(account.id))


async def is_in_a_race(node: Node, player: str) -> bool:
    """Its result would bring the name back."""
    for hosted in await directory.every_room_of(node, player):
        if (room := await hosted.load()) and room.awaits_result_of(player):
            return True
    return False


async def erase(node: Node, account: Account) -> None:
    """Their identity, name, runs and places. Rivals' results keep a nameless row. The identity goes last."""
    for room in await directory.every_room_of(node, account.id):
        await room.run_if_exists(seating.remove_for_good(account.id))
    await rewrite_name(node, account, ERASED, erased=True)
    await node.ledger.reports.forget(account.id)
    await node.ledger.revising.erase(account.id)
    await node.ledger.players.delete(account.id)
    await node.bulletin.account_changed(account.id)
