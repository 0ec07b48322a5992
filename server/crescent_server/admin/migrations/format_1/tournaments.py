"""A tournament's log is replayed, drawing each conclusion as format 1 drew it, and kept as one state."""

import json
from typing import Any

from crescent_server.store.interface import CONTROL, LogEntry
from crescent_server.tournaments.acts import corrections
from crescent_server.tournaments.formats import FORMATS
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.state import Step, Tournament
from crescent_server.tournaments.play import outcomes, registration, round_commands
from crescent_server.tournaments.play.apply import apply

Old = dict[str, Any]


def tournament_entries(entries: list[LogEntry]) -> list[LogEntry]:
    tournament: Tournament | None = None
    for entry in entries:
        for old in json.loads(entry.body):
            if tournament is None or old["kind"] == "opened":
                tournament = _tournament(old["tournament"])
            else:
                _apply_all(tournament, _events(tournament, old), entry.at)
            while not tournament.is_concluded:
                _apply_all(tournament, outcomes.next_conclusions(tournament), entry.at)
    assert tournament is not None
    body = e.EVENTS.dump_json([e.Opened(tournament=tournament)]).decode()
    return [entries[-1]._replace(lane=CONTROL, body=body)]


def _apply_all(tournament: Tournament, events: list[e.Event], at: int) -> None:
    for event in events:
        apply(tournament, event, at)


def _events(tournament: Tournament, old: Old) -> list[e.Event]:
    match old["kind"]:
        case "entered":
            return _read(old | {"entrants": old["entries"]})
        case "status":
            return registration.status_change(tournament, old["player"], old["status"])
        case "called":
            return round_commands.leg_request(tournament, scoring=1)
        case "leg":
            deal = round_commands.LegDeal(old["seed"], old["proven"], old["nonce"])
            return [round_commands.leg_for(tournament, round_commands.undecided(tournament), deal, calendar=0)]
        case "corrected":
            played = tournament.rounds[old["round"] - 1]
            return [outcomes.match_decided(played, old["pairing"], old["ranking"], corrected=True)]
        case "voided":
            return corrections.voiding(tournament)
    return _read(old)


def _read(event: Old) -> list[e.Event]:
    return e.EVENTS.validate_json(json.dumps([event]))


def _tournament(old: Old) -> Tournament:
    """From a state that was stored whole, at the start or later."""
    for played in old["rounds"]:
        for pairing in played["pairings"]:
            pairing["heats"] = pairing["games"]
            pairing["points"] = FORMATS[played["stage"]].points(pairing["ranking"] or {})
    unconcluded = {"facts": 1, "concluded": 0}
    tournament = Tournament.model_validate_json(
        json.dumps(old | {"entrants": old["entries"], "step": _step(old)} | unconcluded)
    )
    _mark_corrections(tournament)
    return tournament


def _mark_corrections(tournament: Tournament) -> None:
    """A whole state kept only their effect."""
    for played in tournament.rounds:
        for pairing in played.pairings:
            if pairing.ranking and pairing.heats:
                pairing.corrected = pairing.ranking != outcomes.ranking_as_played(tournament, played, pairing)


def _step(old: Old) -> Step:
    if old["finished"]:
        return "over"
    if old["called"]:
        return "preparing"
    if old["stalled"]:
        return "stalled"
    if not old["rounds"]:
        return "registration"
    latest = old["rounds"][-1]
    if latest["over_at"] is not None:
        return "break"
    return "check_in" if latest["leg"]["starts_at"] is None else "racing"
