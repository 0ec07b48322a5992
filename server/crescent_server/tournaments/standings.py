"""Standings, with arithmetic that a player can redo by hand."""

from collections.abc import Iterable
from math import inf

from crescent_server.tournaments.formats import FORMATS, scorer
from crescent_server.tournaments.model.attendance import resting
from crescent_server.tournaments.model.rows import StandingRow
from crescent_server.tournaments.model.state import Final, FinalRow, Round, Tournament

LOWER_IS_BETTER = {"time_ms"}


def standings(tournament: Tournament) -> list[StandingRow]:
    """In order. Those of a finished tournament are the stored ones."""
    rows = _rows(tournament)
    if tournament.final:
        return [_as_stored(rows[stored.player], stored) for stored in tournament.final.rows]
    for player in resting(tournament):
        if rows[player].status == "active":
            rows[player].status = "resting"
    format = scorer(tournament, tournament.format)
    format.adjust(tournament, rows)
    for row in rows.values():
        _add_up(tournament, row)
    for player, tie_breaks in format.tie_breaks(_main_rounds(tournament), rows).items():
        rows[player].tie_breaks = tie_breaks
    return _placed(tournament, rows.values())


def final_standings(tournament: Tournament, rounds: int) -> Final:
    rows = [
        FinalRow(
            player=row.id,
            place=row.place,
            points=row.points,
            status=row.status,
            dropped=row.dropped,
            tie_breaks=row.tie_breaks,
            rounds=row.rounds,
            set_aside=row.set_aside,
        )
        for row in standings(tournament)
    ]
    return Final(rounds=rounds, rows=rows)


def _as_stored(row: StandingRow, stored: FinalRow) -> StandingRow:
    row.place, row.points, row.status = stored.place, stored.points, stored.status
    row.dropped, row.tie_breaks, row.set_aside = stored.dropped, stored.tie_breaks, stored.set_aside
    row.rounds = stored.rounds or row.rounds
    return row


def _main_rounds(tournament: Tournament) -> list[Round]:
    return [played for played in tournament.rounds if played.stage == tournament.format]


def _rows(tournament: Tournament) -> dict[str, StandingRow]:
    """With each match's stored points, and nothing yet worked out from them."""
    scored = _main_rounds(tournament)
    over = sum(1 for played in scored if played.over_at is not None)
    rows = {
        player: StandingRow(entrant, entrant.status, [None] * len(scored), [None] * over)
        for player, entrant in tournament.entrants.items()
        if entrant.status != "applied"
    }
    for index, played in enumerate(scored):
        for pairing in played.pairings:
            for player, points in pairing.points.items():
                rows[player].rounds[index] = points
                rows[player].by_round[index : index + 1] = [pairing]
    return rows


def counted_points(points: list[float | None], kept: int) -> tuple[float, list[int]]:
    """The sum of the best so many, and the numbers of the others. Of equal ones the later is dropped."""
    worst_first = sorted(range(len(points)), key=lambda index: (points[index] or 0, -index))
    dropped = set(worst_first[: max(0, len(points) - kept)])
    total = sum(own or 0 for index, own in enumerate(points) if index not in dropped)
    return total, sorted(index + 1 for index in dropped)


def _add_up(tournament: Tournament, row: StandingRow) -> None:
    """With `drop`, a player keeps their best rounds, as many as will count in the end."""
    if row.status == "disqualified":
        row.rounds = [None if points is None else 0 for points in row.rounds]
    if tournament.options.drop:
        planned = tournament.options.rounds or tournament.main_rounds or 0  # a club night may have been cut short
        row.points, row.dropped = counted_points(row.rounds, planned - tournament.options.drop)
    else:
        row.points = sum(filter(None, row.rounds)) - sum(row.rounds[number - 1] or 0 for number in row.dropped)


def _depths(tournament: Tournament) -> dict[str, float]:
    """How far each player got in a bracket. Losing a match is further than missing it."""
    depths: dict[str, float] = {}
    bracket = [played for played in tournament.rounds if FORMATS[played.stage].eliminates]
    for depth, played in enumerate(bracket, 1):
        for pairing in played.pairings:
            for player in pairing.players:
                if pairing.winner == player:
                    depths[player] = depth + 1
                elif pairing.ranking is not None and pairing.ranking[player] is None:
                    depths[player] = depth - 0.5
                else:
                    depths[player] = depth
    return depths


def _placed(tournament: Tournament, rows: Iterable[StandingRow]) -> list[StandingRow]:
    """Equal figures share a place, and are listed by seed."""
    depths, counts_points = _depths(tournament), not FORMATS[tournament.format].eliminates

    def figures(row: StandingRow) -> tuple[float, ...]:
        """Lowest first."""
        if row.status == "disqualified":
            return (inf, 1)
        if row.set_aside:
            return (inf, 0)
        ties = [row.total(name) if name in LOWER_IS_BETTER else -row.total(name) for name in row.tie_breaks]
        return -depths.get(row.id, 0), -row.points if counts_points else 0, *ties

    figures_of = {row.id: figures(row) for row in rows}
    seed_of = {player: seed for seed, player in enumerate(tournament.seeds)}
    ordered = sorted(rows, key=lambda row: (figures_of[row.id], seed_of.get(row.id, 0)))
    first_with: dict[tuple[float, ...], int] = {}
    best_place = 2 if _title_is_vacant(tournament) else 1
    for place, row in enumerate(ordered, 1):
        row.place = first_with.setdefault(figures_of[row.id], max(place, best_place))
    return ordered


def _title_is_vacant(tournament: Tournament) -> bool:
    """Nobody came to the final."""
    last = tournament.latest_round
    if last is None or not tournament.is_over or tournament.cancelled:
        return False
    format = scorer(tournament, last.stage)
    return format.eliminates and format.title_must_be_won and not any(pairing.winner for pairing in last.pairings)


def took_part(tournament: Tournament) -> set[str]:
    """Who has come to a game. From the third scoring on, even if they then missed the rest of its match."""
    matches = [pairing for played in tournament.rounds for pairing in played.pairings if pairing.heats]
    came = {player for match in matches for player, place in (match.ranking or {}).items() if place}
    if tournament.scoring >= 3:
        games = (game for match in matches if not match.corrected for game in match.outcomes)
        came.update(player for game in games for player, outcome in game.items() if outcome.place)
    return came


def champions(tournament: Tournament, rows: list[StandingRow]) -> list[str]:
    if not tournament.is_over or tournament.cancelled:
        return []
    came = took_part(tournament)
    return [row.id for row in rows if row.place == 1 and row.status != "disqualified" and row.id in came]
