"""The sentences that say why a figure in a tie-break is not one from the table."""

from collections.abc import Sequence

from crescent_server.tournaments.model.rows import StandingRow
from crescent_shared.figures import half_points
from crescent_shared.language import Sentences, Text


def _listed(rounds: Sequence[int]) -> str:
    return ", ".join(map(str, rounds))


def about_opponent(row: StandingRow, worth: float, draws: Sequence[int]) -> Text | None:
    """`draws` are the rounds that count as such. None if the opponent is worth their points."""
    if worth == row.points:
        return None
    figures = {"name": row.entrant.name, "worth": half_points(worth), "points": half_points(row.points)}
    sentences = [Text("{name} counts as {worth} here, and has {points} in the table.", **figures)]
    if row.status == "disqualified":
        sentences.append(Text("A disqualification takes nothing from opponents."))
    if draws:
        sentences.append(
            Text("A round that they missed at the end counts as a draw ({numbers}).", numbers=_listed(draws))
        )
    return Sentences(sentences)


def about_forfeit(number: int, worth: float, row: StandingRow, opponent: StandingRow, ceiling: float) -> Text:
    return Text(
        "(*) The forfeit in round {round} counts as {worth}: the player's own points ({points}), but no more than "
        "{name} is worth to opponents ({ceiling}).",
        round=number,
        worth=half_points(worth),
        points=half_points(row.points),
        name=opponent.entrant.name,
        ceiling=half_points(ceiling),
    )


def about_rounds_alone(rounds: Sequence[int], worth: float, row: StandingRow) -> Text:
    return Text(
        "(*) A round with no opponent ({numbers}) counts as {worth}: the player's own points ({points}), but no more "
        "than half the number of rounds ({ceiling}).",
        numbers=_listed(rounds),
        worth=half_points(worth),
        points=half_points(row.points),
        ceiling=half_points(len(row.games) / 2),
    )


def about_own_score(rounds: Sequence[int], row: StandingRow) -> Text:
    return Text(
        "(*) An unplayed round ({numbers}) counts as the player's own points ({points}).",
        numbers=_listed(rounds),
        points=half_points(row.points),
    )
