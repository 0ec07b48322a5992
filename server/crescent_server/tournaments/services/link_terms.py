"""Who may make personal links, and how long one that nobody has used lasts."""

from crescent_server.hosting.node import Node
from crescent_server.players.ledger.accounts import Account, LinkTerms
from crescent_server.services.actor import Actor
from crescent_server.tournaments.hosted.tournament import HostedTournament
from crescent_server.tournaments.model.state import Tournament
from crescent_server.tournaments.services.participants import from_here_on
from crescent_shared.codes import Code
from crescent_shared.language import Refusal


async def terms_for(node: Node, actor: Actor, hosted: HostedTournament) -> LinkTerms:
    """Of the links that this organiser is about to make."""
    if node.config.private and not actor.account.trusted:
        raise Refusal(
            Code.NO_INVITATION,
            "This server is private, and a personal link lets somebody in. Ask the operator to trust you with that, "
            "or admit members by name.",
        )
    return LinkTerms(makers=[actor.account.id], event=None if await _has_ended(node, hosted) else hosted.code)


async def is_in_force(node: Node, terms: LinkTerms, made_for: str) -> bool:
    needs_trust, makers = node.config.private and terms.needs_trust, await node.ledger.players.accounts(terms.makers)
    if not any(maker and not maker.banned and (maker.trusted or not needs_trust) for maker in makers):
        return False
    if terms.event is None:
        return True
    hosted = node.tournament(terms.event)
    if await hosted.load() is None or await _has_ended(node, hosted):
        return False
    return any(_has_entry_for(edition.current, made_for) for edition in await from_here_on(node, hosted))


def _has_entry_for(tournament: Tournament, player: str) -> bool:
    """It has none once its import is undone."""
    entry = tournament.entries_by_player().get(player)
    return entry is not None and not entry.struck_off


async def require_in_force(node: Node, made_for: Account) -> None:
    terms = made_for.code.terms if made_for.code and made_for.unused_link else None
    if terms and not await is_in_force(node, terms, made_for.id):
        raise Refusal(Code.BAD_TOKEN, "That link has ended with its tournament, or was withdrawn. Ask for a new one.")


async def _has_ended(node: Node, hosted: HostedTournament) -> bool:
    """Its members carry on into the next edition, and so do their links."""
    return all(edition.current.is_over for edition in await from_here_on(node, hosted))
