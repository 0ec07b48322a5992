"""A tournament's dates, for a player's calendar."""

from collections.abc import Iterator
from typing import NamedTuple

from crescent_server.times import from_iso
from crescent_server.tournaments.model.state import Tournament
from crescent_server.tournaments.model.timetable import deadlines
from crescent_server.tournaments.play.schedule import total_rounds
from crescent_shared.language import Text

START = 0  # where a date goes by the number of its round


class Date(NamedTuple):
    key: str  # stays the same when the date moves...
    moves: int  # ...and this rises
    at: int  # on the calendar
    title: Text
    is_due: bool  # the player has something to do by then
    is_firm: bool = True


def announced(tournament: Tournament) -> dict[int, int]:
    """The dates that are still to come, by round."""
    if tournament.is_over:
        return {}
    starts_at = tournament.options.starts_at
    start = {START: from_iso(starts_at)} if starts_at and not tournament.rounds else {}
    return start | (dict(deadlines(tournament, total_rounds(tournament))) if tournament.is_league else {})


def note_moves(tournament: Tournament, before: dict[int, int]) -> None:
    """A date that is taken away has moved too, since it may come back as another."""
    after = announced(tournament)
    for number, at in before.items():
        if after.get(number) != at:
            tournament.date_moves[number] = tournament.date_moves.get(number, 0) + 1


def dates(tournament: Tournament, player: str | None) -> Iterator[Date]:
    """Without a player, everything that is still to come is due."""
    name, entrant = tournament.name, tournament.entrant(player or "")
    for number, at in announced(tournament).items():
        key, moves = f"round-{number}", tournament.date_moves.get(number, 0)
        if number == START:
            yield Date("start", moves, at, Text("{name} starts", name=name), is_due=True)
        elif number == len(tournament.rounds):
            title = Text("{name}: round {number} closes", name=name, number=number)
            yield Date(key, moves, at, title, is_due=entrant is None or tournament.owes_a_game(player or ""))
        else:
            title = Text("{name}: round {number} closes, at the latest", name=name, number=number)
            yield Date(key, moves, at, title, is_due=entrant is None or entrant.status == "active", is_firm=False)
