"""A tournament as the wire shows it. No seed ever passes through here."""

from crescent_server.tournament.formats import FORMATS
from crescent_server.tournament.play import FLAGGED, next_timer
from crescent_server.tournament.rows import StandingRow
from crescent_server.tournament.schedule import longest_ms, total_rounds
from crescent_server.tournament.standings import standings
from crescent_server.tournament.state import BYE, Round, Term, Tournament
from crescent_shared.figures import half_points
from crescent_shared.protocol import replies
from crescent_shared.protocol.vocabulary import Step, TournamentPhase

SMALL_FIELD = 32  # above this, updates leave out the matches of past rounds, except a bracket's
SAMPLE_FIELDS = (8, 16, 32, 500)  # before the start, the organiser is told how long these would take


def rooms_by_player(tournament: Tournament) -> dict[str, str]:
    """Each player's latest room in the latest round."""
    heats = tournament.latest_round.heats() if tournament.latest_round else ()
    return {player: heat.room for pairing, heat in heats if not heat.void for player in pairing.players}


def _matches(played: Round) -> list[replies.Match]:
    matches = []
    for index, pairing in enumerate(played.pairings):
        unplayed = replies.Match(
            round=played.number,
            room=None,
            players=pairing.players,
            finished=True,
            slot=index if FORMATS[played.stage].eliminates else None,
            winner=pairing.winner,
        )
        matches += [
            unplayed.model_copy(
                update={"room": heat.room, "race": heat.race, "finished": not heat.is_open, "void": heat.void}
            )
            for heat in pairing.heats
        ]
        if pairing.ranking and not pairing.heats:
            matches.append(unplayed)
    return matches


def _phase(tournament: Tournament) -> TournamentPhase:
    if tournament.is_over:
        return "finished"
    return "running" if tournament.rounds else "open"


def _step(tournament: Tournament) -> Step:
    if tournament.step != "stalled":
        return tournament.step
    return "break" if tournament.rounds else "registration"


def remaining_ms(tournament: Tournament, now: int) -> int | None:
    playing = tournament.open_round
    if playing and playing.leg and tournament.step in ("check_in", "racing"):
        return max(0, playing.leg.ends_at - tournament.clock(now))
    timer = next_timer(tournament)
    return max(0, timer.at - now) if timer else None


def _whole(points: float) -> replies.Number:
    return int(points) if points == int(points) else points


def _placing(row: StandingRow) -> replies.Placing:
    return replies.Placing(
        place=row.place,
        id=row.id,
        name=row.entrant.name,
        points=_whole(row.points),
        status=row.status,
        rounds=[None if points is None else _whole(points) for points in row.rounds],
        dropped=row.dropped,
    )


def tournament_view(tournament: Tournament, now: int) -> replies.Tournament:
    """Without the receiver's room."""
    shown = tournament.rounds
    if len(tournament.entrants) > SMALL_FIELD:
        shown = [played for played in shown if played is tournament.latest_round or FORMATS[played.stage].eliminates]
    return _view(tournament, now, standings(tournament), shown)


def _view(tournament: Tournament, now: int, rows: list[StandingRow], shown: list[Round]) -> replies.Tournament:
    fields = [len(rows)] if tournament.rounds else sorted({max(2, len(rows)), *SAMPLE_FIELDS})
    applicants = [entrant for entrant in tournament.entrants.values() if entrant.status == "applied"]
    return replies.Tournament(
        tournament=tournament.code,
        name=tournament.name,
        format=tournament.format,
        phase=_phase(tournament),
        round=len(tournament.rounds),
        rounds=total_rounds(tournament),
        remaining_ms=remaining_ms(tournament, now),
        room=None,
        standings=[_placing(row) for row in rows],
        matches=[match for played in shown for match in _matches(played)],
        step=_step(tournament),
        options=replies.Options.of(tournament.options),
        settings=replies.RoomSettings.of(tournament.settings),
        organisers=[replies.Person.of(person) for person in tournament.organisers],
        applicants=[replies.Person.of(person) for person in applicants],
        invited=[replies.Person.of(person) for person in tournament.invited.values()],
        paused=tournament.paused_at is not None,
        cancelled=tournament.cancelled,
        stalled=tournament.step == "stalled",
        announcement=tournament.announcement,
        longest_ms={players: longest_ms(tournament, players) for players in fields},
    )


def _written(tournament: Tournament, term: Term) -> str:
    text = half_points(term.value)
    if term.weight is not None:
        text = f"{half_points(term.weight)}×{text}"
    if term.against is None:
        return text
    return f"{text} ({BYE if term.against == BYE else tournament.entrants[term.against].name})"


def _tie_breaks(tournament: Tournament, row: StandingRow) -> list[replies.TieBreak]:
    return [
        replies.TieBreak(
            name=name,
            value=_whole(row.total(name)),
            working=" + ".join(_written(tournament, term) for term in terms) or "0",
        )
        for name, terms in row.tie_breaks.items()
    ]


def report_view(tournament: Tournament, now: int, *, for_organiser: bool) -> replies.Report:
    rows = standings(tournament)
    return replies.Report(
        tournament=_view(tournament, now, rows, tournament.rounds),
        tie_breaks={row.id: _tie_breaks(tournament, row) for row in rows},
        log=[
            replies.LogLine.of(line.model_copy(update={"detail": line.worded}))
            for line in tournament.log
            if for_organiser or line.act != FLAGGED
        ],
    )


def own_tournament(tournament: Tournament, player: str) -> replies.OwnTournament | None:
    """None if the player has no part in it."""
    organises, plays = tournament.is_organiser(player), player in tournament.entrants or player in tournament.invited
    if not (organises or plays):
        return None
    return replies.OwnTournament(
        tournament=tournament.code,
        name=tournament.name,
        phase=_phase(tournament),
        round=len(tournament.rounds),
        organises=organises,
        plays=plays,
    )
