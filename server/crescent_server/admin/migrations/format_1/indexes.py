"""The ways to find a player, and what bears their name, which format 1 lacks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from crescent_server.messages import TOURNAMENT
from crescent_server.players.ledger.accounts import Account, places_in_lists
from crescent_server.store import keys
from crescent_server.store.interface import Row
from crescent_server.tournaments.model import events


def with_indexes(rows: Iterable[Row]) -> Iterator[Row]:
    """For rows whose logs are upgraded. A backup has its accounts before its leaderboards."""
    looks: dict[str, list[str]] = defaultdict(list)
    banned: set[str] = set()
    for row in rows:
        match row:
            case ["doc", str(key), doc] if key.startswith(keys.player("")):
                account = Account.model_validate_json(doc)
                yield from (["score", *place] for place in places_in_lists(account) if place[2] is not None)
                for look in keys.owners_of_look(account.name) if account.reserved_name else ():
                    looks[look].append(account.id)
                if account.banned:
                    banned.add(account.id)
            case ["entry", str(log), _, at, _, body] if keys.address_of(log).kind == TOURNAMENT:
                yield from (["score", keys.entered(one), keys.address_of(log).code, -at] for one in _people(body))
            case ["score", str(board), player, _] if board.startswith(keys.BOARDS) and player in banned:
                if day := board.partition(keys.daily_board(""))[2]:
                    yield ["doc", keys.struck_daily(day, player), "1"]
                continue
        yield row
    yield from (["doc", look, " ".join(holders)] for look, holders in looks.items())


def _people(body: str) -> set[str]:
    try:
        (opened,) = events.EVENTS.validate_json(body)
    except ValueError:  # a log that could not be upgraded
        return set()
    return {person.id for person in opened.tournament.people()} if isinstance(opened, events.Opened) else set()
