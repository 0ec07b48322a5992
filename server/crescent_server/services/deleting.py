"""What must be settled before an account is deleted."""

from crescent_server.hosting.aftercare import EVERY_TOURNAMENT
from crescent_server.hosting.node import Node
from crescent_server.tournament.state import Tournament


async def organised_alone(node: Node, player: str) -> Tournament | None:
    """An unfinished tournament in which others would wait for ever without this player."""
    for code in await node.ledger.tournaments_of(player, EVERY_TOURNAMENT):
        tournament = await node.tournament(code).load_if_sound()
        if tournament is None or tournament.is_over or not tournament.is_organiser(player):
            continue
        others = await node.ledger.players.accounts([one.id for one in tournament.organisers if one.id != player])
        has_helper = any(other and not other.banned for other in others)
        if not has_helper and any(member.holder != player and not member.erased for member in tournament.members()):
            return tournament
    return None
