"""Finding the edition that a lasting code stands for."""

import re
from collections.abc import Callable

from crescent_server.hosting.ledger import Ledger
from crescent_server.tournaments.hosted.tournament import HostedTournament
from crescent_server.tournaments.model.state import LASTING

Tournaments = Callable[[str], HostedTournament]  # by code
_LASTING_CODE = re.compile(rf"\w{{6}}{LASTING}")


async def latest_edition(ledger: Ledger, tournaments: Tournaments, lasting_code: str) -> HostedTournament:
    hosted = tournaments(await ledger.latest_edition(lasting_code) or lasting_code.removesuffix(LASTING))
    while (known := await hosted.load_if_sound()) and (code := known.next_edition) and await tournaments(code).load():
        hosted = tournaments(code)
    return hosted


async def edition_called(ledger: Ledger, tournaments: Tournaments, code: str) -> HostedTournament:
    """By its own code or a lasting one."""
    return await latest_edition(ledger, tournaments, code) if _LASTING_CODE.fullmatch(code) else tournaments(code)
