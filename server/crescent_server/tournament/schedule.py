"""How many rounds a tournament has, and who meets whom in the next."""

from typing import NamedTuple

from crescent_server.tournament.matches import is_bye, knockout_rounds, pairable, winner_of
from crescent_server.tournament.standings import standings
from crescent_server.tournament.state import Tournament
from crescent_shared.protocol.vocabulary import FormatName

SERIES_ROUNDS = 3


class SwissPlayer(NamedTuple):
    id: str
    half_points: int
    byes: int
    met: list[str]


class Draw(NamedTuple):
    """The next round: its pairings, or in a Swiss the players that `swiss.pair` must match."""

    stage: FormatName
    pairings: list[list[str]]
    swiss: list[SwissPlayer] | None = None
    rounds_left: int = 1


def halvings(players: int) -> int:
    return max(0, players - 1).bit_length()


def rounds_to_meet_all(players: int) -> int:
    return players - 1 + players % 2


def main_rounds(tournament: Tournament, players: int) -> int:
    match tournament.format:
        case "series":
            return tournament.options.rounds or SERIES_ROUNDS
        case "swiss":
            return tournament.options.rounds or halvings(players)
        case "knockout":
            return halvings(players)
        case "round_robin":
            return max(0, rounds_to_meet_all(players))


def starters(tournament: Tournament) -> list[str]:
    """By seed."""
    entries = [entry for entry in tournament.entries.values() if entry.status == "active"]
    if tournament.options.seeding == "rating":
        entries.sort(key=lambda entry: -entry.rating)
    return [entry.id for entry in entries]


def _finalists(tournament: Tournament) -> list[str]:
    able = set(pairable(tournament))
    qualified = [line.entry.id for line in standings(tournament) if line.points and line.entry.id in able]
    return qualified[: tournament.options.finalists]


def total_rounds(tournament: Tournament) -> int:
    entered = sum(entry.status == "active" for entry in tournament.entries.values())
    main = tournament.main_rounds or main_rounds(tournament, entered)
    if not tournament.options.finalists:
        return main
    if final := knockout_rounds(tournament):
        return main + halvings(2 * len(final[0].pairings))
    if len(tournament.rounds) == main and not tournament.open_round:
        return main + halvings(len(_finalists(tournament)))
    return main + halvings(min(tournament.options.finalists, entered))


def longest_ms(tournament: Tournament, players: int) -> int:
    """With every check-in and clock run out and every tie replayed. Pauses and breaks by hand come on top."""
    options, settings = tournament.options, tournament.settings
    rounds = tournament.main_rounds or main_rounds(tournament, players)
    knockouts = rounds if tournament.format == "knockout" else halvings(min(options.finalists, players))
    others = 0 if tournament.format == "knockout" else rounds
    legs = others + knockouts * (options.best_of + 1)
    breaks = max(0, others + knockouts - 1) * (options.auto_advance or 0)
    return 1000 * (legs * (options.check_in + settings.countdown + settings.time_limit) + breaks)


def next_draw(tournament: Tournament) -> Draw:
    played, able = len(tournament.rounds), pairable(tournament)
    assert tournament.main_rounds is not None
    if tournament.format == "knockout" or played >= tournament.main_rounds:
        return Draw("knockout", _knockout(tournament, able))
    if tournament.format == "series":
        return Draw("series", [able] if able else [])
    if tournament.format == "round_robin":
        return Draw("round_robin", _round_robin(tournament, set(able)))
    return Draw("swiss", [], _swiss_players(tournament, set(able)), tournament.main_rounds - played)


def bracket(size: int) -> list[int]:
    """Seeds from 0 in bracket order, so that the best meet last."""
    order = [0]
    while len(order) < size:
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return order


def _knockout(tournament: Tournament, able: list[str]) -> list[list[str]]:
    before = knockout_rounds(tournament)
    if not before:
        seeds = tournament.seeds if tournament.format == "knockout" else _finalists(tournament)
        slots = [seeds[seed] if seed < len(seeds) else None for seed in bracket(2 ** halvings(len(seeds)))]
        rank = {player: index for index, player in enumerate(seeds)}
    else:
        slots = [winner_of(pairing) for pairing in before[-1].pairings]
        first_seeds = bracket(2 * len(before[0].pairings))
        rank = {
            player: first_seeds[2 * index + side]
            for index, pairing in enumerate(before[0].pairings)
            for side, player in enumerate(pairing.players)
        }
    present = set(able)
    return [
        sorted(
            (player for player in slots[start : start + 2] if player and player in present),
            key=rank.__getitem__,
        )
        for start in range(0, len(slots), 2)
    ]


def _round_robin(tournament: Tournament, able: set[str]) -> list[list[str]]:
    """The circle method. The last place stays put; in an odd field it is empty, and free for a latecomer."""
    circle, turn = tournament.main_rounds or 1, len(tournament.rounds)
    places = [(turn, circle)] + [((turn + step) % circle, (turn - step) % circle) for step in range(1, circle // 2 + 1)]
    seeds = tournament.seeds
    pairings = [[seeds[i] for i in sorted(pair) if i < len(seeds) and seeds[i] in able] for pair in places]
    return [players for players in pairings if players]


def _swiss_players(tournament: Tournament, able: set[str]) -> list[SwissPlayer]:
    byes = [
        pairing.players[0]
        for played in tournament.rounds
        for pairing in played.pairings
        if pairing.players and is_bye(pairing, played.stage)
    ]
    return [
        SwissPlayer(
            line.entry.id,
            int(2 * line.points),
            byes.count(line.entry.id),
            [rival for rival, _ in line.opponents if rival],
        )
        for line in standings(tournament)
        if line.entry.id in able
    ]
