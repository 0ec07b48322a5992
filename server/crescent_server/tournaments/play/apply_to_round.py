"""How the events of the latest round change it."""

from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.state import Heat, Leg, Pairing, Round, Tournament, Verdict
from crescent_server.tournaments.model.timetable import window_ms


def apply_to_round(tournament: Tournament, latest: Round, event: e.Event, at: int) -> None:
    settings, leg = tournament.settings, latest.leg
    match event:
        case e.LegOpened():
            _open_leg(tournament, latest, event, at)
        case e.CheckedIn(room=room):
            _heat_in(latest, room).checked_in = True
        case e.LegStarted() if leg:
            tournament.step = "racing"
            leg.starts_at = at + settings.countdown * 1000
            leg.ends_at = leg.starts_at + settings.time_limit * 1000
        case e.ClockCut(room=room, ms=ms):
            _heat_in(latest, room).cut_ms = ms
        case e.DeadlineSet() if leg:
            leg.deadline, leg.ends_at, leg.looked_at = event.deadline, event.ends_at, event.looked_at
        case e.LegClosed() if leg:
            leg.closed = True
        case e.Reported(race=race, outcomes=outcomes):
            next(heat for _, heat in latest.heats() if heat.race == race).outcomes = outcomes
        case e.DroppedIn(players=players):
            latest.pairings[0].players += players
            for player in players:
                tournament.entrants[player].returned_after = latest.number  # it may end before they are seated
            if leg:
                leg.revision = tournament.revision
        case e.Forfeited(pairing=index, players=players):
            latest.pairings[index].forfeits += players
        case e.Reinstated(pairing=index, player=player):
            pairing = latest.pairings[index]
            _give(pairing, Verdict(forfeits=[other for other in pairing.forfeits if other != player]))
            if latest.over_at is not None:
                reopen(tournament, latest)
        case e.RoundEnded():
            tournament.step, latest.over_at = "break", tournament.clock(at)
        case e.Voided():
            _void(latest, tournament.revision)
        case e.Unvoided():
            _unvoid(latest, tournament.revision)
            reopen(tournament, latest)
        case e.Extended(ms=ms, room=room) if leg:
            _extend(latest, leg, ms, room)


def reopen(tournament: Tournament, latest: Round) -> None:
    """The conclusions then end it again, or ask for a new deal for what is undecided."""
    tournament.step, latest.over_at = "racing", None
    for pairing in latest.pairings:
        if pairing.ranking is None and not pairing.outcomes:
            for heat in pairing.heats:
                heat.void = True  # a league's attempts count only together


def _heat_in(latest: Round, room: str) -> Heat:
    return next(heat for _, heat in latest.heats() if heat.room == room)


def _open_leg(tournament: Tournament, latest: Round, event: e.LegOpened, at: int) -> None:
    tournament.step = "check_in" if event.deadline is None else "racing"
    tournament.rooms_made += len(event.heats)
    left_ms = event.left_ms or window_ms(tournament.options) or tournament.options.check_in * 1000
    latest.leg = Leg(
        seed=event.seed,
        proven=event.proven,
        revision=tournament.revision,
        ends_at=tournament.clock(at) + left_ms,
        deadline=event.deadline,
        after_line=tournament.lines_logged,
    )
    if event.deadline is not None:
        tournament.timetable_from = event.timetable_from or None  # format 2 counted from the latest deadline
    for new in event.heats:
        heat = Heat(room=new.room, race=new.race, player=new.player, seed=new.seed, leg=tournament.rooms_made)
        latest.pairings[new.pairing].heats.append(heat)


def _give(pairing: Pairing, verdict: Verdict) -> None:
    pairing.ranking, pairing.points = verdict.ranking, verdict.points
    pairing.forfeits, pairing.corrected = verdict.forfeits, verdict.corrected
    pairing.corrections = verdict.corrections


def _void(latest: Round, revision: int) -> None:
    latest.over_at, latest.voided_in, latest.is_restored = None, revision, False
    latest.reruns += 1
    for pairing in latest.pairings:
        pairing.before_rerun = Verdict.model_validate(dict(pairing))
        _give(pairing, Verdict())
        for heat in pairing.heats:
            if not heat.void:
                heat.void, heat.void_since = True, revision


def _unvoid(latest: Round, revision: int) -> None:
    for pairing in latest.pairings:
        _give(pairing, pairing.before_rerun or Verdict())
        pairing.before_rerun = None
        if latest.drop_in and pairing.ranking is not None:  # some may have dropped in only to the rerun
            pairing.players = [player for player in pairing.players if player in pairing.ranking]
        for heat in pairing.heats:
            if not heat.void:
                heat.void, heat.void_since = True, revision
            elif heat.void_since == latest.voided_in and heat.outcomes is not None:
                heat.void, heat.void_since = False, 0
    latest.voided_in, latest.is_restored = 0, True


def _extend(latest: Round, leg: Leg, ms: int, room: str | None) -> None:
    """Without a room it is the leg's own clock: a league's deadline, or the check-in and later every race."""
    if leg.deadline is not None:
        leg.deadline += ms
        leg.ends_at += ms
    elif room is not None:
        heat = _heat_in(latest, room)
        heat.extra_ms += ms
        heat.own_extra_ms += ms
    else:
        leg.ends_at += ms
        for heat in latest.open_heats() if leg.starts_at is not None else ():
            heat.extra_ms += ms
