"""A tournament's dates, for a player's calendar."""

from collections.abc import Iterator
from typing import NamedTuple

from crescent_server.times import from_iso
from crescent_server.tournament.schedule import total_rounds
from crescent_server.tournament.state import Tournament
from crescent_shared.language import Text


class Date(NamedTuple):
    key: str  # stays the same when the date moves
    at: int  # on the calendar
    title: Text
    is_due: bool  # the player has something to do by then
    is_firm: bool = True


def dates(tournament: Tournament, player: str | None) -> Iterator[Date]:
    """Without a player, everything that is still to come is due."""
    if tournament.cancelled:
        return
    name, starts_at = tournament.name, tournament.options.starts_at
    start = from_iso(starts_at) if starts_at else None
    if start and not tournament.rounds:
        yield Date("start", start, Text("{name} starts", name=name), is_due=True)
    for played in tournament.rounds:
        if played.leg and played.leg.deadline and played is tournament.open_round:
            is_due = not (player and tournament.entrant(player)) or tournament.owes_a_game(player)
            title = Text("{name}: round {number} closes", name=name, number=played.number)
            yield Date(f"round-{played.number}", played.leg.deadline, title, is_due)
    yield from _later_deadlines(tournament, tournament.deadline if tournament.rounds else start, player)


def _later_deadlines(tournament: Tournament, after: int | None, player: str | None) -> Iterator[Date]:
    """A calendar program asks only now and then, so it is told the latest that each later round can close."""
    window, rest = tournament.options.window, tournament.options.auto_advance
    entrant = tournament.entrant(player or "")
    if after is None or window is None:
        return
    for number in range(len(tournament.rounds) + 1, total_rounds(tournament) + 1):
        if number > 1 and rest is None:
            return
        after += 1000 * (window + ((rest or 0) if number > 1 else 0))
        title = Text("{name}: round {number} closes, at the latest", name=tournament.name, number=number)
        yield Date(f"round-{number}", after, title, is_due=entrant is None or entrant.status == "active", is_firm=False)
