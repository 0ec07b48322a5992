"""A tournament as the wire shows it. No seed ever passes through here."""

from crescent_server.times import NO_TIME, Moment, iso
from crescent_server.tournaments.acts.reversal import undoable
from crescent_server.tournaments.formats import FORMATS, scorer
from crescent_server.tournaments.formats.knockout import match_score
from crescent_server.tournaments.model.log import FOR_ORGANISERS
from crescent_server.tournaments.model.log_sentences import sentence
from crescent_server.tournaments.model.rows import StandingRow
from crescent_server.tournaments.model.state import BYE, Pairing, Round, Term, Tournament
from crescent_server.tournaments.play.schedule import longest_ms, total_rounds, why_no_late_place
from crescent_server.tournaments.standings import champions, standings
from crescent_server.tournaments.views.clocks import STOPPED, Clocks
from crescent_shared.figures import half_points
from crescent_shared.protocol import replies
from crescent_shared.protocol.tournaments import Alone
from crescent_shared.protocol.vocabulary import Step, TournamentPhase

SMALL_FIELD = 32  # above this, updates leave out the matches of past rounds, except a bracket's
SAMPLE_FIELDS = (8, 16, 32, 500)  # before the start, the organiser is told how long these would take


def _alone(player: str, played: Round, rows: dict[str, StandingRow]) -> Alone:
    if played.stage != "round_robin":
        return "bye"
    row = rows[player]
    return "walkover" if row.rounds[played.number - 1] and played.number not in row.dropped else "rest"


def _wins(tournament: Tournament, played: Round, pairing: Pairing) -> list[int]:
    is_of_several = FORMATS[played.stage].eliminates and tournament.options.best_of > 1 and len(pairing.players) == 2
    return list(match_score(pairing, pairing.players[0])) if is_of_several and pairing.outcomes else []


def _matches(tournament: Tournament, played: Round, rows: dict[str, StandingRow]) -> list[replies.Match]:
    matches = []
    for index, pairing in enumerate(played.pairings):
        unplayed = replies.Match(
            round=played.number,
            room=None,
            players=list(map(tournament.holder, pairing.players)),
            finished=True,
            slot=index if FORMATS[played.stage].eliminates else None,
            winner=pairing.winner and tournament.holder(pairing.winner),
            wins=_wins(tournament, played, pairing),
        )
        # A league's attempts are shown as one match, with the room of its first player.
        size = len(pairing.players) if pairing.heats and pairing.heats[0].player else 1
        for start in range(0, len(pairing.heats), size):
            first, *_ = heats = pairing.heats[start : start + size]
            finished = not any(heat.is_open for heat in heats)
            matches.append(
                unplayed.model_copy(
                    update={
                        "room": first.room,
                        "race": first.race,
                        "finished": finished,
                        "void": first.void,
                        "extra_ms": 0 if finished else first.own_extra_ms,
                    }
                )
            )
        if pairing.ranking and not pairing.heats:
            if len(pairing.players) == 1:
                unplayed.alone = _alone(pairing.players[0], played, rows)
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


def _deadline(tournament: Tournament) -> str | None:
    return None if tournament.deadline is None else iso(tournament.deadline)


def whole(points: float) -> replies.Number:
    return int(points) if points == int(points) else points


def _placing(row: StandingRow) -> replies.Placing:
    return replies.Placing(
        place=row.place,
        id=row.entrant.holder,
        name=row.entrant.name,
        points=whole(row.points),
        status=row.status,
        rounds=[None if points is None else whole(points) for points in row.rounds],
        dropped=row.dropped,
        bot=row.entrant.bot,
    )


def tournament_view(tournament: Tournament, now: Moment, rows: list[StandingRow] | None = None) -> replies.Tournament:
    """Without what is the receiver's own."""
    shown = tournament.rounds
    if len(tournament.entrants) > SMALL_FIELD:
        shown = [played for played in shown if played is tournament.latest_round or FORMATS[played.stage].eliminates]
    return _view(tournament, now, standings(tournament) if rows is None else rows, shown)


def league_scores(tournament: Tournament) -> list[replies.LeagueScore]:
    """Of the open round, the best first. Only for those who have played it."""
    scores = [
        replies.LeagueScore(id=tournament.holder(player), home=outcome.home, time_ms=outcome.time_ms)
        for _, heat in tournament.round_heats()
        if heat.player and heat.counts
        for player, outcome in (heat.outcomes or {}).items()
    ]
    return sorted(scores, key=lambda score: (-score.home, score.time_ms))


def _view(tournament: Tournament, now: Moment, rows: list[StandingRow], shown: list[Round]) -> replies.Tournament:
    fields = [len(rows)] if tournament.rounds else sorted({max(2, len(rows)), *SAMPLE_FIELDS})
    applicants = [entrant for entrant in tournament.entrants.values() if entrant.status == "applied"]
    repeat = None if tournament.cancelled and not tournament.called_off else tournament.options.repeat
    by_id = {row.id: row for row in rows}
    return replies.Tournament(
        tournament=tournament.code,
        name=tournament.name,
        format=tournament.format,
        phase=_phase(tournament),
        round=len(tournament.rounds),
        rounds=total_rounds(tournament),
        leg=tournament.leg_mark,
        rounds_over=tournament.rounds_over,
        room=None,
        standings=[_placing(row) for row in rows],
        matches=[match for played in shown for match in _matches(tournament, played, by_id)],
        step=_step(tournament),
        options=replies.Options.of(tournament.options).model_copy(update={"repeat": repeat}),
        settings=replies.RoomSettings.of(tournament.settings),
        organisers=[replies.Person.of(person) for person in tournament.organisers],
        applicants=[replies.Person.of(entrant.shown) for entrant in applicants],
        invited=[replies.Person.of(member.shown) for member in tournament.invited.values()],
        paused=tournament.shows_as_paused,
        cancelled=tournament.cancelled,
        stalled=tournament.step == "stalled",
        announcement=tournament.announcement,
        announcement_number=tournament.announcements,
        longest_ms={players: longest_ms(tournament, players) for players in fields},
        deadline=_deadline(tournament),
        champions=list(map(tournament.holder, champions(tournament, rows))),
        editions=tournament.editions,
        next_edition=tournament.next_edition,
        lasting=tournament.lasting_code if repeat else None,
        chat=tournament.chat_room if tournament.options.drop_in else None,
        **(STOPPED if now is NO_TIME else Clocks(tournament).at(now)),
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
            value=whole(row.total(name)),
            working=" + ".join(_written(tournament, term) for term in terms) or "0",
        )
        for name, terms in row.tie_breaks.items()
    ]


def report_view(
    tournament: Tournament, now: Moment, *, for_organiser: bool, language: str = "en", capacity: int = 0
) -> replies.Report:
    rows = standings(tournament)
    notes = scorer(tournament, tournament.format).explain({row.id: row for row in rows})
    may_undo = {line.number for line in undoable(tournament, capacity)} if for_organiser else set()
    return replies.Report(
        tournament=_view(tournament, now, rows, tournament.rounds),
        tie_breaks={row.entrant.holder: _tie_breaks(tournament, row) for row in rows},
        tie_break_notes={
            tournament.holder(entry): [note.render(language) for note in own] for entry, own in notes.items() if own
        },
        log=[
            replies.LogLine(
                **line.model_dump(
                    include={"round", "when", "by", "act", "reason", "number", "undone", "race", "racer"}
                ),
                detail=line.worded,
                text=sentence(tournament, line).render(language),
                may_undo=line.number in may_undo,
            )
            for line in tournament.log
            if for_organiser or line.act not in FOR_ORGANISERS
        ],
    )


def own_tournament(tournament: Tournament, player: str) -> replies.OwnTournament | None:
    """None if the player has no part in it."""
    organises, plays = tournament.is_organiser(player), tournament.has_member(player)
    if not (organises or plays):
        return None
    is_invited = plays and tournament.entrant(player) is None and not tournament.is_over
    if is_invited and why_no_late_place(tournament, 1):
        plays = is_invited = False
    return replies.OwnTournament(
        tournament=tournament.code,
        name=tournament.name,
        phase=_phase(tournament),
        round=len(tournament.rounds),
        organises=organises,
        plays=plays,
        invited=is_invited,
        league=tournament.is_league,
        cancelled=tournament.cancelled,
        paused=tournament.shows_as_paused,
        to_play=tournament.owes_a_game(player),
        room=heat.room if (heat := tournament.latest_heat_of(player)) else None,
        deadline=_deadline(tournament),
        starts_at=tournament.options.starts_at if tournament.main_rounds is None and not tournament.is_over else None,
        is_near=_is_near(tournament),
    )


def _is_near(tournament: Tournament) -> bool:
    if tournament.main_rounds is not None or tournament.is_over:
        return tournament.options.drop_in and not tournament.is_over
    return tournament.reminded_of is not None and tournament.reminded_of == tournament.options.starts_at
