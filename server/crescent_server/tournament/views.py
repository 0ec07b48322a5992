"""A tournament as the wire shows it. No seed ever passes through here."""

from typing import Literal

from crescent_server.tournament.matches import is_bye, resting, winner_of
from crescent_server.tournament.play import next_timer
from crescent_server.tournament.schedule import longest_ms, total_rounds
from crescent_server.tournament.standings import Line, standings
from crescent_server.tournament.state import Round, Tournament
from crescent_shared.protocol import replies

SMALL_FIELD = 32  # above this, updates leave out the matches of past rounds, except a bracket's
Step = Literal["registration", "preparing", "check_in", "racing", "break", "over"]


def rooms_by_player(tournament: Tournament) -> dict[str, str]:
    """Each player's latest room in the current round."""
    games = tournament.current.games() if tournament.current else ()
    return {player: game.room for pairing, game in games if not game.void for player in pairing.players}


def _matches(played: Round) -> list[replies.Match]:
    matches = []
    for index, pairing in enumerate(played.pairings):
        common = replies.Match(
            round=played.number,
            room=None,
            players=pairing.players,
            finished=True,
            slot=index if played.stage == "knockout" else None,
            winner=winner_of(pairing),
        )
        matches += [
            common.model_copy(
                update={"room": game.room, "race": game.race, "finished": not game.is_open, "void": game.void}
            )
            for game in pairing.games
        ]
        if pairing.players and not pairing.games and (is_bye(pairing, played.stage) or pairing.ranking):
            matches.append(common)
    return matches


def _step(tournament: Tournament) -> Step:
    current = tournament.open_round
    if tournament.finished:
        return "over"
    if tournament.called:
        return "preparing"
    if current is None or current.leg is None or not current.has_open_game:
        return "break" if tournament.rounds else "registration"
    return "check_in" if current.leg.starts_at is None else "racing"


def remaining_ms(tournament: Tournament, now: int) -> int | None:
    current = tournament.open_round
    if current and current.leg and current.has_open_game:
        return max(0, current.leg.ends_at - tournament.clock(now))
    timer = next_timer(tournament)
    return max(0, timer[0] - now) if timer else None


def _whole(points: float) -> replies.Number:
    return int(points) if points == int(points) else points


def tournament_view(tournament: Tournament, now: int, lines: list[Line] | None = None) -> replies.Tournament:
    """With `lines`, as a report has them, it holds every match."""
    away, everything = resting(tournament), lines is not None or len(tournament.entries) <= SMALL_FIELD
    lines = standings(tournament) if lines is None else lines
    shown = [
        played
        for played in tournament.rounds
        if everything or played is tournament.current or played.stage == "knockout"
    ]
    fields = [len(lines)] if tournament.rounds else sorted({max(2, len(lines)), 8, 16, 32, 500})
    return replies.Tournament(
        tournament=tournament.code,
        name=tournament.name,
        format=tournament.format,
        phase="finished" if tournament.finished else "running" if tournament.rounds else "open",
        round=len(tournament.rounds),
        rounds=total_rounds(tournament),
        remaining_ms=remaining_ms(tournament, now),
        room=None,
        standings=[
            replies.Placing(
                place=line.place,
                id=line.entry.id,
                name=line.entry.name,
                points=_whole(line.points),
                status="resting" if line.entry.status == "active" and line.entry.id in away else line.entry.status,
                rounds=[None if points is None else _whole(points) for points in line.rounds],
                dropped=line.dropped,
            )
            for line in lines
        ],
        matches=[match for played in shown for match in _matches(played)],
        step=_step(tournament),
        options=replies.Options.of(tournament.options),
        settings=replies.RoomSettings.of(tournament.settings),
        organisers=tournament.organisers,
        applicants=[
            replies.Person(id=entry.id, name=entry.name)
            for entry in tournament.entries.values()
            if entry.status == "applied"
        ],
        invited=list(tournament.invited.values()),
        paused=tournament.paused_at is not None,
        cancelled=tournament.cancelled,
        stalled=tournament.stalled,
        announcement=tournament.announcement,
        longest_ms={players: longest_ms(tournament, players) for players in fields},
    )


def report_view(tournament: Tournament, now: int, *, for_organiser: bool) -> replies.Report:
    lines = standings(tournament)
    return replies.Report(
        tournament=tournament_view(tournament, now, lines),
        tie_breaks={line.entry.id: line.tie_breaks() for line in lines},
        log=[line for line in tournament.log if for_organiser or line.act != "flagged"],
    )
