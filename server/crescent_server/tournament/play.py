"""Commands that carry a tournament along: from players, from rooms and from the clock."""

from collections.abc import Sequence
from itertools import chain, count

from pydantic import BaseModel

from crescent_server.decision import Decision
from crescent_server.race.table import Deal, Orders, Seat, Table
from crescent_server.tournament import events as e
from crescent_server.tournament.matches import resting
from crescent_server.tournament.schedule import Draw, next_draw
from crescent_server.tournament.state import Entry, Game, Outcome, Pairing, Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names import name_key
from crescent_shared.protocol.replies import Standing
from crescent_shared.protocol.settings import Settings, TournamentOptions
from crescent_shared.protocol.vocabulary import FormatName


def check_plan(format: FormatName, options: TournamentOptions, settings: Settings) -> None:
    if settings.seed is not None:
        raise Refusal(Code.BAD_SETTINGS, "A tournament cannot have a chosen seed.")
    if format != "series" and (options.drop or options.finalists):
        raise Refusal(Code.BAD_SETTINGS, "Only a series drops rounds or has finalists.")
    if options.finalists == 1 or options.drop >= (options.rounds or 3):
        raise Refusal(Code.BAD_SETTINGS, "A series keeps at least one round, and a final needs two players.")
    if options.best_of > 1 and format != "knockout" and not options.finalists:
        raise Refusal(Code.BAD_SETTINGS, "Only knockout matches can be best of several games.")


def require_unfinished(tournament: Tournament) -> None:
    if tournament.finished:
        raise Refusal(Code.WRONG_PHASE, "The tournament is over.")


def require_room_for(tournament: Tournament, entries: Sequence[Entry], capacity: int) -> None:
    require_unfinished(tournament)
    if len(tournament.entries) + len(entries) > capacity:
        raise Refusal(Code.LIMIT, "A tournament on this server takes at most {count} players.", count=capacity)


def join(tournament: Tournament, entry: Entry, capacity: int) -> Decision:
    """The value is the entry's status afterwards."""
    known = tournament.entries.get(entry.id)
    if known:
        returns = known.status == "active" and not tournament.finished and entry.id in resting(tournament)
        return Decision([e.StatusSet(player=entry.id, status="active")] * returns, value=known.status)
    require_room_for(tournament, [entry], capacity)
    is_open = tournament.main_rounds is None and tournament.options.registration
    is_expected = entry.id in tournament.invited and why_no_late_place(tournament, 1) is None
    status = "active" if is_open or is_expected else "applied"
    entry = entry.model_copy(update={"status": status, "name": free_name(tournament, entry.name)})
    return Decision([e.Entered(entries=[entry])], value=status)


def free_name(tournament: Tournament, name: str) -> str:
    """A roster reserves no name on the server, so somebody else may come with one of its names."""
    taken = {name_key(entry.name) for entry in tournament.entries.values()}
    spellings = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(spelling for spelling in spellings if name_key(spelling) not in taken)


def why_no_late_place(tournament: Tournament, newcomers: int) -> Refusal | None:
    if tournament.main_rounds is None:
        return None
    if tournament.format == "knockout" or len(tournament.rounds) > tournament.main_rounds:
        return Refusal(Code.WRONG_PHASE, "The bracket is drawn, so nobody can be added.")
    if tournament.format == "round_robin" and len(tournament.seeds) + newcomers > tournament.main_rounds + 1:
        return Refusal(
            Code.WRONG_PHASE, "The schedule is full: a round robin can only give a latecomer the bye's place."
        )
    return None


def wanted_draw(tournament: Tournament) -> Draw | None:
    """None when the leg belongs to the round that is open."""
    return None if tournament.open_round else next_draw(tournament)


def open_leg(tournament: Tournament, draw: Draw | None, pairings: list[list[str]], leg: e.LegOpened | None) -> Decision:
    """`pairings` were made from `draw`, which may have gone stale. Without a `leg`, no deal was found."""
    if not tournament.called or draw != wanted_draw(tournament):
        return Decision()
    if leg is None:
        return Decision([e.Stalled()])
    if draw is None:
        return Decision([leg])
    has_games = any(len(players) > (draw.stage != "series") for players in pairings)
    events: list[BaseModel] = [e.RoundDrawn(stage=draw.stage, pairings=pairings)]
    return Decision(events + [leg] * has_games)


def _open_game(tournament: Tournament, room: str) -> Game | None:
    games = tournament.open_round.games() if tournament.open_round else ()
    return next((game for _, game in games if game.room == room and game.is_open), None)


def check_in(tournament: Tournament, room: str) -> Decision:
    game = _open_game(tournament, room)
    return Decision([e.CheckedIn(room=room)] * bool(game and not game.checked_in), lane=room)


def report(tournament: Tournament, room: str, standings: Sequence[Standing]) -> Decision:
    """Counts once, and only for a game that still stands. Someone who made no move was absent."""
    game = _open_game(tournament, room)
    if game is None:
        return Decision()
    outcomes = {
        run.id: Outcome(
            place=run.place if run.moves else None,
            home=run.home,
            won=run.state == "won",
            time_ms=run.time_ms or 0,
        )
        for run in standings
    }
    return Decision([e.Reported(race=game.race, outcomes=outcomes)], lane=room)


def next_timer(tournament: Tournament) -> tuple[int, BaseModel] | None:
    current, rest = tournament.current, tournament.options.auto_advance
    if current is None or tournament.paused_at is not None or tournament.finished or tournament.called:
        return None
    if current.over_at is not None:
        return None if rest is None or tournament.stalled else (current.over_at + rest * 1000, e.Called())
    if current.leg is None or current.leg.starts_at is not None or not current.has_open_game:
        return None
    everyone_in = all(game.checked_in for _, game in current.games() if game.is_open)
    return 0 if everyone_in else current.leg.ends_at, e.LegStarted()


def advance(tournament: Tournament, now: int) -> Decision:
    timer = next_timer(tournament)
    return Decision([timer[1]] if timer and timer[0] <= now else [])


def orders_for(tournament: Tournament, pairing: Pairing, game: Game) -> Orders:
    assert tournament.current is not None and tournament.current.leg is not None
    return Orders(
        tournament=tournament.code,
        round=tournament.current.number,
        revision=tournament.revision,
        starts_at=tournament.current.leg.starts_at,
        paused=tournament.paused_at is not None,
        extra_ms=game.extra_ms,
        barred=[player for player in pairing.players if tournament.entries[player].status != "active"],
        void=game.void,
    )


def table_for(tournament: Tournament, pairing: Pairing, game: Game) -> Table:
    """The room of a game in the current leg, before its first orders."""
    assert tournament.current is not None and tournament.current.leg is not None
    leg = tournament.current.leg
    entries = [tournament.entries[player] for player in pairing.players]
    return Table(
        code=game.room,
        kind="tournament",
        settings=tournament.settings.model_copy(update={"max_players": len(entries), "listed": False}),
        deal=Deal(race=game.race, seed=leg.seed, proven=leg.proven),
        seats={entry.id: Seat(id=entry.id, name=entry.name, bot=entry.bot) for entry in entries},
        orders=Orders(tournament=tournament.code, round=tournament.current.number),
    )


def deliveries(tournament: Tournament) -> list[tuple[str, Table | None, Orders]]:
    """For each room that must hear of the present revision: its code, its table if it is open, and its orders."""

    def must_hear(game: Game) -> bool:
        if tournament.open_round is None:
            return True  # the deal is unsealed
        has_heard_it_is_void = 0 < game.void_since <= tournament.delivered
        return game.outcomes is None and not has_heard_it_is_void

    return [
        (
            game.room,
            table_for(tournament, pairing, game) if game.is_open else None,
            orders_for(tournament, pairing, game),
        )
        for pairing, game in (tournament.current.games() if tournament.current else ())
        if must_hear(game)
    ]
