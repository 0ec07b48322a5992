"""Whether a run may be raced as a ghost, and what becomes of an attempt after its room has opened."""

from crescent_server.hosting.facilities import Facilities
from crescent_server.modes.challenge.origin import Challenge
from crescent_server.race.results import player_behind
from crescent_server.race.state import Room
from crescent_server.results.ledger.scoring import PastRace


async def race_for_ghost(facilities: Facilities, race: str, player: str, rival: str | None) -> PastRace | None:
    """None if its player is erased or banned, if either has blocked the other, or if the race is struck or void."""
    account, other = await facilities.ledger.players.accounts([player, rival or player])
    if account is None or account.banned or rival in account.blocked or (other and player in other.blocked):
        return None
    return next((past for past in await facilities.ledger.archive.races([race]) if past.stands), None)


async def attempt_as_it_stands(facilities: Facilities, room: Room) -> Challenge | None:
    """Its player may have been shown the deal since, or the challenge may have ended. None if nothing has changed."""
    origin, deal, ledger = room.record.origin, room.record.deal, facilities.ledger
    player = next(iter(room.race.runs if room.race else room.record.seats), None)
    if not (isinstance(origin, Challenge) and origin.code and player and deal.seed):
        return None
    code: str | None = origin.code
    retry = origin.retry or await ledger.known_deals.knows(player, deal.seed)
    for counted in await ledger.archive.races([deal.race]):  # read second, since counting makes the deal known
        retry = counted.retry
        stands = await race_for_ghost(facilities, origin.ghost.race, player_behind(origin.ghost.standing.id), player)
        code = code if stands else None  # no sooner, since a ban or a block may be lifted before the run ends
    now = Challenge(ghost=origin.ghost, code=code, retry=retry)
    return None if now == origin else now
