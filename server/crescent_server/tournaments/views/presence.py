"""Who is where in the latest round, room by room."""

from crescent_server.race.state import Room
from crescent_server.race.views import remaining_ms
from crescent_server.times import Moment
from crescent_server.tournaments.model.state import Entrant, Heat, Tournament
from crescent_shared.game.effort import Effort
from crescent_shared.protocol import replies
from crescent_shared.protocol.vocabulary import Presence


def latest_heats(tournament: Tournament) -> list[tuple[Heat, list[Entrant]]]:
    """Each player's last heat, with those who play in it."""
    heats = tournament.latest_round.heats() if tournament.latest_round else ()
    last = {pairing.players_in(heat)[0]: (heat, pairing.players_in(heat)) for pairing, heat in heats if not heat.void}
    return [(heat, [tournament.entrants[player] for player in players]) for heat, players in last.values()]


def room_row(heat: Heat, entrants: list[Entrant], room: Room | None, now: Moment, latest_leg: int) -> replies.RoundRoom:
    """`room` is only needed while the heat is open. A score on an earlier deal cannot be compared with the others."""
    players, has_scores = [], heat.player is None and heat.leg == latest_leg
    for entrant in entrants:
        presence, effort = (
            _in_open_heat(heat, room, entrant.holder) if heat.is_open else _in_closed_heat(heat, entrant.id)
        )
        home, time_ms = effort if effort and has_scores else (None, None)
        players.append(
            replies.Attendance(
                id=entrant.holder,
                name=entrant.name,
                presence=presence if entrant.status == "active" else "out",
                home=home,
                time_ms=time_ms,
            )
        )
    left = remaining_ms(room, now) if room and heat.is_open else None
    return replies.RoundRoom(room=heat.room, open=heat.is_open, remaining_ms=left, players=players)


def _in_closed_heat(heat: Heat, player: str) -> tuple[Presence, Effort | None]:
    outcome = (heat.outcomes or {}).get(player)
    return ("finished", Effort(outcome.home, outcome.time_ms)) if outcome and outcome.place else ("absent", None)


def _in_open_heat(heat: Heat, room: Room | None, player: str) -> tuple[Presence, Effort | None]:
    seat = room.record.seats.get(player) if room else None
    run = room.race.runs.get(player) if room and room.race else None
    if run is None and heat.player:
        return "expected", None
    if room is None or seat is None:
        return "absent", None
    if run is None:
        return "checked_in" if seat.ready else "absent", None
    effort = Effort(run.best, run.best_ms or 0)
    if not room.has_open_run(player):
        return ("finished", effort) if run.moves else ("absent", None)
    if seat.present:
        return "playing", effort
    return ("away", effort) if run.moves else ("absent", None)
