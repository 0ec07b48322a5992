"""Until a league's round closes, its scores show only to entrants who have played it."""

from crescent_server.hosting.node import Node
from crescent_server.race.results import Provenance
from crescent_server.results.ledger.scoring import PastRace
from crescent_server.tournaments.model.state import Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal


async def sealing_league(node: Node, race: Provenance) -> Tournament | None:
    """The league, while the race's round is open."""
    if not (race.withheld and race.tournament):
        return None
    code, number = race.tournament
    if await (league := node.tournament(code)).load() is None:
        return None
    await league.conclude()
    return league.current if league.current.is_sealed(number) else None


async def is_withheld_from(node: Node, race: Provenance, viewer: str | None) -> bool:
    """For anybody but the race's own player."""
    league = await sealing_league(node, race)
    return league is not None and not league.has_played(viewer or "")


async def require_shown(node: Node, race: Provenance, viewer: str | None) -> None:
    if await is_withheld_from(node, race, viewer):
        raise Refusal(Code.SEALED, "Until this round closes, its scores show only to those who have played it.")


async def hidden_races(node: Node, player: str, viewer: str | None) -> list[PastRace]:
    """Those of the player's that the viewer may know nothing of. Any whose round has closed is released for good."""
    index, hidden = node.ledger.archive.withheld(player), []
    ids = [race async for page in index.pages() for race in page]
    for past in await node.ledger.archive.races(ids):
        if (league := await sealing_league(node, past)) is None:
            await index.remove([past.result.race])
        elif viewer != player and not league.has_played(viewer or ""):
            hidden.append(past)
    return hidden
