"""Standings, with arithmetic that a player can redo by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from crescent_server.tournament.matches import is_bye, knockout_rounds, points_of, winner_of
from crescent_server.tournament.state import Entry, Outcome, Tournament
from crescent_shared.figures import half_points
from crescent_shared.protocol.replies import TieBreak


@dataclass
class Line:
    entry: Entry
    rounds: list[float | None]
    points: float = 0
    dropped: list[int] = field(default_factory=list)
    opponents: list[tuple[str | None, float]] = field(default_factory=list)  # None for a bye; points won
    outcomes: list[Outcome] = field(default_factory=list)
    depth: tuple[int, bool] = (0, False)  # in a knockout: how far, and whether they came to that match
    terms: dict[str, list[tuple[float, float, str]]] = field(default_factory=dict)  # weight, value, note
    place: int = 0

    def total(self, name: str) -> float:
        return sum(weight * value for weight, value, _ in self.terms[name])

    def tie_breaks(self) -> list[TieBreak]:
        def term(name: str, weight: float, value: float, note: str) -> str:
            factor = f"{half_points(weight)}×" if name == "sonneborn_berger" else ""
            return factor + half_points(value) + (f" ({note})" if note else "")

        return [
            TieBreak.model_validate(
                {
                    "name": name,
                    "value": self.total(name),
                    "working": " + ".join(term(name, *t) for t in terms) or "0",
                }
            )
            for name, terms in self.terms.items()
        ]


def standings(tournament: Tournament) -> list[Line]:
    scored = [played for played in tournament.rounds if played.stage == tournament.format]
    lines = {
        player: Line(entry, [None] * len(scored))
        for player, entry in tournament.entries.items()
        if entry.status != "applied"
    }
    for index, played in enumerate(scored):
        for pairing in played.pairings:
            games = [game.outcomes for game in pairing.games if game.outcomes and not game.void]
            for player, points in points_of(pairing, played.stage).items():
                line = lines[player]
                line.rounds[index] = 0 if line.entry.status == "disqualified" else points
                line.outcomes += [game[player] for game in games if points]
                if played.stage != "series":
                    rival = None if is_bye(pairing, played.stage) else pairing.players[pairing.players[0] == player]
                    line.opponents.append((rival, points))
    for line in lines.values():
        _add_up(tournament, line)
    for line in lines.values():
        _add_tie_breaks(tournament, line, lines)
    for depth, played in enumerate(knockout_rounds(tournament), 1):
        for pairing in played.pairings:
            for player in pairing.players:
                came = pairing.ranking is None or pairing.ranking[player] is not None
                lines[player].depth = depth + (winner_of(pairing) == player), came
    return _placed(tournament, list(lines.values()))


def _add_up(tournament: Tournament, line: Line) -> None:
    """A series keeps a player's best rounds, as many as will count in the end."""
    if not tournament.options.drop:
        line.points = sum(filter(None, line.rounds))
        return
    kept = (tournament.main_rounds or 0) - tournament.options.drop
    worst_first = sorted(range(len(line.rounds)), key=lambda index: (line.rounds[index] or 0, -index))
    dropped = worst_first[: max(0, len(line.rounds) - kept)]
    line.dropped = sorted(index + 1 for index in dropped)
    line.points = sum(points or 0 for index, points in enumerate(line.rounds) if index not in dropped)


def _add_tie_breaks(tournament: Tournament, line: Line, lines: dict[str, Line]) -> None:
    if tournament.format == "series":
        line.terms = {
            "games_won": [(1, outcome.won, "") for outcome in line.outcomes],
            "cards_home": [(1, outcome.home, "") for outcome in line.outcomes],
            "time_ms": [(1, outcome.time_ms, "") for outcome in line.outcomes],
        }
    elif tournament.format != "knockout":
        # A bye counts as a win against an opponent with the player's own score.
        met = [
            (points, lines[rival].points, lines[rival].entry.name) if rival else (points, line.points, "*")
            for rival, points in line.opponents
        ]
        if tournament.format == "swiss":
            line.terms["buchholz"] = [(1, value, note) for _, value, note in met]
        line.terms["sonneborn_berger"] = met


def _placed(tournament: Tournament, lines: Sequence[Line]) -> list[Line]:
    def key(line: Line) -> tuple[Any, ...]:
        if line.entry.status == "disqualified":
            return (1,)
        ties = [line.total(name) * (1 if name == "time_ms" else -1) for name in line.terms]
        points = 0 if tournament.format == "knockout" else line.points
        return 0, -line.depth[0], not line.depth[1], -points, *ties

    seed = {player: index for index, player in enumerate(tournament.seeds)}
    ordered = sorted(((key(line), line) for line in lines), key=lambda item: (item[0], seed.get(item[1].entry.id, 0)))
    for index, (figures, line) in enumerate(ordered):
        line.place = ordered[index - 1][1].place if index and ordered[index - 1][0] == figures else index + 1
    return [line for _, line in ordered]
