"""Standings, and whether a race counts."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from math import inf

from crescent_server.race.record import RoomRecord
from crescent_server.race.results import Result, Standing
from crescent_server.race.state import Race
from crescent_shared.protocol.vocabulary import Outcome


def is_practice(record: RoomRecord, racers: Iterable[str]) -> bool:
    seen_before = record.settings.seed is not None or bool(record.origin.ghosts())
    return seen_before or record.settings.open_boards or any(record.seats[racer].bot for racer in racers)


def _figures(standing: Standing) -> tuple[float, int]:
    """A run ends at the target, so one key ranks winners and the rest."""
    return -standing.home, standing.time_ms or 0


def placed(
    standings: Sequence[Standing], figures: Callable[[Standing], tuple[float, int]] = _figures
) -> list[Standing]:
    """In order, with places. The lowest figures come first."""
    ranked: list[Standing] = []
    for place, standing in enumerate(sorted(standings, key=figures), 1):
        tied = ranked and figures(ranked[-1]) == figures(standing)
        ranked.append(standing.model_copy(update={"place": ranked[-1].place if tied else place}))
    return ranked


def corrected(played: list[Standing], places: Mapping[str, int] | None) -> list[Standing]:
    """Whoever has none of those places follows the others, as played."""
    if not places:
        return played
    return placed(played, lambda row: (places[row.id], 0) if row.id in places else (inf, row.place))


def absent(standings: Sequence[Standing], ruled: Collection[str] | None) -> list[str]:
    """From a tournament's race: those who made no move, unless an organiser has ruled who was."""
    return [row.id for row in standings if (not row.moves if ruled is None else row.id in ruled)]


def result_of(record: RoomRecord, race: Race) -> Result:
    standings = [
        Standing(
            place=0,
            id=run.id,
            label=run.label,
            state=run.state,
            home=run.best,
            moves=len(run.moves),
            time_ms=run.best_ms,
            bot=run.bot,
            late=run.late,
        )
        for run in race.runs.values()
    ]
    movers = sum(1 for standing in standings if standing.moves)
    return Result(
        room=record.code,
        race=race.id,
        seed=race.seed,
        ranked=not race.practice and not race.void and movers >= 2,
        standings=placed(standings + [ghost.standing for ghost in record.origin.ghosts()]),
        proven=record.deal.proven,
        rules=race.settings.rules,
        target=race.settings.target,
        open_boards=race.settings.open_boards,
    )


def sole_winner(standings: Sequence[Standing]) -> str | None:
    """Who has an unshared first place with a card home."""
    firsts = [standing for standing in standings if standing.place == 1]
    return firsts[0].id if len(firsts) == 1 and firsts[0].home else None


def outcome_for(own: Standing, standings: Sequence[Standing]) -> Outcome:
    if len(standings) == 1:
        return "alone"
    if own.place > 1:
        return "lost"
    return "won" if sole_winner(standings) == own.id else "tied"
