"""What a tournament tells its rooms."""

from crescent_server.commands import Decision, Lane, command
from crescent_server.messages import ROOM, Address
from crescent_server.race.any_origin import AnyOrigin
from crescent_server.race.record import Deal, RoomRecord, Seat
from crescent_server.times import Moment
from crescent_server.tournaments.model.events import Delivered
from crescent_server.tournaments.model.state import Entrant, Heat, Leg, Pairing, Tournament
from crescent_server.tournaments.rooms.orders import Orders
from crescent_server.tournaments.rooms.origin import LeagueAttempt, TournamentHeat
from crescent_shared.protocol.settings import MOST_SEATS


def undelivered_orders(tournament: Tournament) -> list[Orders]:
    """For each room that must hear of the present revision."""
    latest = tournament.latest_round
    if latest is None or latest.leg is None:
        return []
    return [
        _orders(tournament, latest.leg, pairing, heat)
        for pairing, heat in latest.heats()
        if _must_hear(tournament, heat)
    ]


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def note_delivered(tournament: Tournament, _now: Moment, revision: int) -> Decision:
    return Decision([Delivered(revision=revision)]) if tournament.delivered < revision else Decision()


def _must_hear(tournament: Tournament, heat: Heat) -> bool:
    if tournament.open_round is None:
        return True  # the deal is unsealed
    has_heard_it_is_void = 0 < heat.void_since <= tournament.delivered
    return heat.outcomes is None and not has_heard_it_is_void


def _orders(tournament: Tournament, leg: Leg, pairing: Pairing, heat: Heat) -> Orders:
    entrants = [tournament.entrants[player] for player in pairing.players_in(heat)]
    seated = {entrant.holder for entrant in entrants}  # one may have given up one entry here, and taken another
    return Orders(
        to=Address(ROOM, heat.room),
        opening=_room_for(tournament, leg, entrants, heat) if heat.is_open else None,
        revision=tournament.revision,
        starts_at=leg.starts_at,
        paused=tournament.paused_at is not None,
        extra_ms=heat.extra_ms,
        barred=tuple(entrant.holder for entrant in entrants if entrant.status != "active"),
        void=heat.void,
        sealed=tournament.open_round is not None,
        close=leg.closed,
        deadline=leg.deadline,
        holders={one: entrant.holder for entrant in entrants for one in entrant.earlier_ids if one not in seated},
        keep_score=tuple(
            one.holder for one in entrants if one.status == "withdrawn" and one.id not in pairing.forfeits
        ),
    )


def _origin(tournament: Tournament, leg: Leg) -> AnyOrigin:
    code, number, title = tournament.code, len(tournament.rounds), tournament.name
    if leg.deadline is None:
        return TournamentHeat(tournament=code, round=number, title=title, drop_in=tournament.options.drop_in)
    return LeagueAttempt(tournament=code, round=number, title=title, deadline=leg.deadline)


def _room_for(tournament: Tournament, leg: Leg, entrants: list[Entrant], heat: Heat) -> RoomRecord:
    seats = MOST_SEATS if tournament.options.drop_in else len(entrants)
    return RoomRecord(
        code=heat.room,
        origin=_origin(tournament, leg),
        host=heat.player and tournament.holder(heat.player),
        settings=tournament.settings.model_copy(update={"max_players": seats, "listed": False}),
        deal=Deal(race=heat.race, seed=heat.seed or leg.seed, proven=leg.proven),
        seats={entrant.holder: Seat(id=entrant.holder, bot=entrant.bot) for entrant in entrants},
    )
