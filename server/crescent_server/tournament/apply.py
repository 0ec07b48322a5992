"""How each event changes a tournament."""

from crescent_server.tournament import events as e
from crescent_server.tournament.matches import is_bye, ranking_of
from crescent_server.tournament.schedule import main_rounds, starters, total_rounds
from crescent_server.tournament.state import Game, Leg, Pairing, Round, Tournament

LOG_KEPT = 5000
LEAVERS_KEPT = 1000


def apply(tournament: Tournament | None, event: e.Event, at: int) -> Tournament:
    """Changes the tournament in place. `at` is the service time at which the event was stored."""
    if isinstance(event, e.Opened):
        return event.tournament
    assert tournament is not None
    _apply(tournament, event, at)
    if isinstance(event, (e.RoundDrawn, e.Reported, e.Voided, e.StatusSet, e.Corrected)):
        _conclude(tournament, at)
    return tournament


def _apply(tournament: Tournament, event: e.Event, at: int) -> None:
    match event:
        case e.Entered(entries=entries):
            for entry in entries:
                tournament.entries[entry.id] = entry.model_copy()
                tournament.invited.pop(entry.id, None)
                tournament.left.pop(entry.id, None)
                _seed_latecomer(tournament, entry.id)
        case e.Invited(person=person):
            tournament.invited[person.id] = person
        case e.StatusSet():
            _set_status(tournament, event)
        case e.Removed(player=player):
            _remove(tournament, player)
        case e.Configured(options=options):
            tournament.options = options
        case e.Called():
            tournament.called, tournament.stalled = True, False
            if tournament.main_rounds is None:
                tournament.seeds = starters(tournament)
                tournament.main_rounds = main_rounds(tournament, len(tournament.seeds))
        case e.Stalled():
            tournament.called, tournament.stalled = False, True
        case e.RoundDrawn(stage=stage, pairings=pairings):
            number = len(tournament.rounds) + 1
            tournament.rounds.append(Round(number=number, stage=stage, pairings=[Pairing(players=p) for p in pairings]))
        case e.Delivered(revision=revision):
            tournament.delivered = max(tournament.delivered, revision)
        case e.Corrected():
            tournament.rounds[event.round - 1].pairings[event.pairing].ranking = event.ranking
        case e.Paused(paused=paused):
            _pause(tournament, paused, at)
        case e.OrganiserAdded(person=person):
            tournament.organisers.append(person)
        case e.Announced(text=text):
            tournament.announcement = text or None
        case e.Cancelled():
            _cancel(tournament, at)
        case e.Logged(line=line):
            tournament.log.append(line)
            del tournament.log[:-LOG_KEPT]
        case _:
            assert tournament.current is not None
            _apply_to_round(tournament, tournament.current, event, at)


def _remove(tournament: Tournament, player: str) -> None:
    tournament.invited.pop(player, None)
    if entry := tournament.entries.pop(player, None):
        tournament.left[player] = entry
    if len(tournament.left) > LEAVERS_KEPT:
        del tournament.left[next(iter(tournament.left))]


def _seed_latecomer(tournament: Tournament, player: str) -> None:
    late = tournament.main_rounds is not None and tournament.entries[player].status == "active"
    if late and player not in tournament.seeds:
        tournament.seeds.append(player)


def _set_status(tournament: Tournament, event: e.StatusSet) -> None:
    entry, playing = tournament.entries[event.player], tournament.open_round
    entry.status = event.status
    if event.status == "active":
        entry.returned_after = len(tournament.rounds) - bool(playing)
        _seed_latecomer(tournament, entry.id)
    elif playing:
        tournament.revision += 1
        # Someone who withdraws keeps what they have played, but nobody who is out may advance.
        for pairing in playing.pairings if event.status == "disqualified" or playing.stage == "knockout" else ():
            if entry.id in pairing.players and pairing.ranking is None:
                pairing.forfeits.append(entry.id)


def _apply_to_round(tournament: Tournament, current: Round, event: e.Event, at: int) -> None:
    settings, leg = tournament.settings, current.leg
    match event:
        case e.LegOpened():
            tournament.called = False
            tournament.revision += 1
            ends_at = tournament.clock(at) + tournament.options.check_in * 1000
            current.leg = Leg(seed=event.seed, proven=event.proven, revision=tournament.revision, ends_at=ends_at)
            for pairing in current.pairings:
                if pairing.ranking is None:
                    tournament.rooms_made += 1
                    room = f"{tournament.code}R{tournament.rooms_made}"
                    pairing.games.append(Game(room=room, race=f"{room}-{event.nonce}"))
        case e.CheckedIn(room=room):
            for _, game in current.games():
                game.checked_in |= game.room == room
        case e.LegStarted() if leg:
            tournament.revision += 1
            leg.starts_at = at + settings.countdown * 1000
            leg.ends_at = leg.starts_at + settings.time_limit * 1000
        case e.Reported(race=race, outcomes=outcomes):
            next(game for _, game in current.games() if game.race == race).outcomes = outcomes
        case e.Voided():
            tournament.revision += 1
            tournament.finished, current.over_at = False, None
            current.reruns += 1
            for pairing in current.pairings:
                pairing.ranking = None
                pairing.forfeits = [p for p in pairing.players if tournament.entries[p].status != "active"]
                for game in pairing.games:
                    game.void, game.void_since = True, game.void_since or tournament.revision
        case e.Extended(ms=ms, room=room) if leg:
            leg.ends_at += ms if room is None else 0
            tournament.revision += 1
            for _, game in current.games():
                if game.is_open and (game.room == room or (room is None and leg.starts_at is not None)):
                    game.extra_ms += ms


def _conclude(tournament: Tournament, at: int) -> None:
    """Decide what can be decided, then end the round or call for another leg."""
    if current := tournament.open_round:
        for pairing in current.pairings:
            if pairing.ranking is None:
                pairing.ranking = ranking_of(pairing, current.stage, tournament.options.best_of)
                if pairing.ranking and is_bye(pairing, current.stage):
                    pairing.ranking |= dict.fromkeys(pairing.forfeits)
        if all(pairing.ranking is not None for pairing in current.pairings):
            tournament.revision += 1
            tournament.called, current.over_at = False, tournament.clock(at)
        elif not current.has_open_game and not tournament.stalled:
            tournament.called = True
    if tournament.rounds and not tournament.open_round and len(tournament.rounds) >= total_rounds(tournament):
        tournament.finished, tournament.called = True, False


def _pause(tournament: Tournament, paused: bool, at: int) -> None:
    lost, current = at - tournament.clock(at), tournament.current
    if current and current.leg:
        current.leg.ends_at += lost
    if current and current.over_at is not None:
        current.over_at += lost
    tournament.paused_at = at if paused else None
    tournament.revision += 1


def _cancel(tournament: Tournament, at: int) -> None:
    tournament.cancelled = tournament.finished = True
    tournament.called = False
    tournament.revision += 1
    if current := tournament.open_round:
        current.over_at = at
        for _, game in current.games():
            game.void |= game.is_open
