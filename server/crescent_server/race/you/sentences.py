"""What somebody is told in a room. Each function gives the headline first, and then the notes."""

from collections.abc import Iterator, Sequence

from crescent_server.name_lists import few_names
from crescent_server.race.phases import unready
from crescent_server.race.rematch import NO_REMATCH, rivals_left
from crescent_server.race.results import Racer, has_account, player_behind_ghost
from crescent_server.race.state import Run
from crescent_server.race.you import result_words
from crescent_server.race.you.part import Part
from crescent_server.race.you.result_words import cards_home, name_of
from crescent_server.race.you.rights import has_free_seat, time_limit
from crescent_shared.figures import clock
from crescent_shared.game.position import ALL_HOME
from crescent_shared.language import Joined, Text
from crescent_shared.protocol.given_names import LEVELS

_PAUSED = Text("The organiser has paused the race.")
_NOTHING = Joined([])
PODIUM = 3


def told(part: Part) -> Iterator[Text]:
    if part.is_dismissed:
        return iter([Text("You are no longer in this tournament.")])
    if part.sits_out:
        return iter([Text("You have withdrawn, and do not play this round.")])
    tell = {"lobby": _lobby, "countdown": _countdown, "racing": _racing, "waiting": _waiting, "watching": _watching}
    return tell.get(part.stage, _result)(part)


def _names(part: Part, everyone: Sequence[Racer | Run]) -> Text:
    return few_names(everyone, lambda seat: name_of(seat, part.room.names))


def _lobby(part: Part) -> Iterator[Text]:
    record = part.record
    if record.paused:
        yield _PAUSED
    elif record.pending_start:
        yield Text("The race starts as soon as a winnable deal is found.")
    elif record.deal.not_found:
        yield Text("No winnable deal was found. The host can change the settings.")
    elif part.seat is None:
        yield Text("The race has not started.")
    elif part.seat.ready and part.room.starts_when_ready and (waiting := unready(record)):
        yield Text("Waiting for {names} to accept the rematch.", names=_names(part, waiting))
    elif part.is_host:
        yield _for_host(part)
    elif record.origin.takes_latecomers():
        yield Text("The race is about to start.")
    elif record.origin.is_directed:
        yield Text("The round starts once everyone has checked in.")
    elif part.has_blocked_rival:
        yield NO_REMATCH
    elif record.host is None and not (rivals := rivals_left(record, part.player)):
        yield Text("Nobody is left for a rematch.")
    elif not part.seat.ready:
        yield Text("Say when you are ready.")
    elif record.host is None and not all(seat.ready for seat in rivals):
        yield Text("Waiting for {names} to accept the rematch.", names=_names(part, [s for s in rivals if not s.ready]))
        yield from _last_call(part)
    else:
        yield Text("Waiting for the host to start.") if record.host else Text("The race is about to start.")


def _last_call(part: Part) -> Iterator[Text]:
    if part.room.awaits_rematch and len(part.scene.ready_people) > 1:
        yield Text("It starts within ten seconds, with whoever has accepted.")


def _for_host(part: Part) -> Text:
    record = part.record
    if "start" not in part.may:
        return Text("This attempt can no longer be started.")
    if waiting := unready(record):
        return Text("Not ready yet: {names}.", names=_names(part, waiting))
    if away := [seat for seat in record.seats.values() if not seat.is_here]:
        return Text("Ready, but away just now: {names}.", names=_names(part, away))
    if len(record.seats) > 1:
        return Text("Everyone is ready.")
    return Text("Invite a friend, or start alone.") if has_free_seat(part.room) else Text("Start when you are ready.")


def _owes_first_move(part: Part) -> bool:
    race = part.room.open_race
    if part.record.origin.first_move_ms is None or race is None or part.run is None or part.run.moves:
        return False
    return sum(map(has_account, race.runs)) > 1


def _countdown(part: Part) -> Iterator[Text]:
    yield _PAUSED if part.record.paused else Text("The race is about to start.")
    if _owes_first_move(part):
        yield Text("Make your first move within a minute, or you are stopped.")


def _has_won(part: Part) -> Text | None:
    """Somebody else, by reaching the target."""
    contest = part.scene.contest
    if contest is None or (first := contest.order[0]).home < contest.target or first.racer.id == part.player:
        return None
    name = name_of(first.racer, part.room.names)
    if player_behind_ghost(first.racer.id):
        return Text("The ghost of {name} has won.", name=name) if part.outcome == "lost" else None
    return Text("{name} has won.", name=name)


def _dismissals(part: Part) -> Iterator[Text]:
    """Where people would wonder: in a match, and at the top of a result."""
    seats, origin, result = part.record.seats, part.record.origin, part.record.last_result
    leaders = [seats[row.id] for row in result.standings[:PODIUM] if row.home and row.id in seats] if result else []
    for rival in (seat for seat in (seats.values() if len(seats) == 2 else leaders) if seat.id != part.player):
        if rival.id in origin.dismissed():
            yield Text("{name} is no longer in the tournament.", name=_names(part, [rival]))
        elif rival.id in origin.withdrawn():
            yield Text("{name} has withdrawn.", name=_names(part, [rival]))


def _notes_on_race(part: Part) -> Iterator[Text]:
    yield from _dismissals(part)
    if part.room.cut_ms:
        yield Text("The first win has shortened the clock.")
    if part.record.extra_ms:
        yield Text("The organiser has added {time} to the clock.", time=clock(part.record.extra_ms))


def _racing(part: Part) -> Iterator[Text]:
    contest = part.scene.contest
    assert contest is not None
    rival = contest.best_rival(part.player)
    if part.record.paused and not part.record.origin.waits_for_player:
        yield _PAUSED
    elif part.outcome == "won":
        yield Text("You have won. Finish now, or play on.")
    elif won := _has_won(part):
        yield Joined([won, Text("Finish now, or play on.")], " ")
    elif rival and contest.still_open == 1 and not part.record.origin.ghosts():
        yield Text("Only you are still playing. {count} cards home would win.", count=max(0, rival.home) + 1)
    else:
        yield _NOTHING
    if _owes_first_move(part):
        yield Text("Make your first move within a minute, or you are stopped.")
    yield from _notes_on_race(part)


def _waiting(part: Part) -> Iterator[Text]:
    contest, run = part.scene.contest, part.run
    assert contest is not None and run is not None
    yield Text("You won") if part.outcome == "won" else cards_home(run.best)
    if part.record.paused:
        yield _PAUSED
    if _owes_first_move(part) and part.room.elapsed(part.scene.now.service) >= (part.record.origin.first_move_ms or 0):
        yield Text("Here a player who makes no move in the first minute is stopped.")
    if won := _has_won(part):
        yield won
    elif part.outcome == "lost":
        yield Text("{name} has done better.", name=name_of(contest.order[0].racer, part.room.names))
    elif part.outcome is None and run.best and contest.order[0].racer is run and contest.still_open:
        yield Text("You lead, and can still be passed.")
    if part.may_end_when_idle and part.scene.is_abandoned and not (part.scene.is_idle or part.scene.ends_before_idle):
        yield Text("Whoever is still racing is away. After three minutes with no move, you can end the race.")
    yield from _notes_on_race(part)


def _watching(part: Part) -> Iterator[Text]:
    if part.seat:
        yield Text("This race began without you.")
        yield NO_REMATCH if part.has_blocked_rival else Text("You are seated at the rematch.")
    elif not part.record.paused:
        yield Text("The race is about to start.") if part.room.phase == "countdown" else Text("The race is on")
    if part.record.paused:
        yield Text("This game is waiting for its player.") if part.record.origin.waits_for_player else _PAUSED
    if won := _has_won(part):
        yield won
    yield from _notes_on_race(part)


def _result(part: Part) -> Iterator[Text]:
    result = part.scene.result
    assert result is not None
    void, is_corrected = part.room.is_void, part.scene.is_corrected
    yield result_words.headline(result, part.room.names, part.player, void=void, is_corrected=is_corrected)
    yield from _dismissals(part)
    if part.has_blocked_rival:
        yield NO_REMATCH
    elif part.room.phase == "lobby" and part.scene.ready_people:
        yield Text("Ready for a rematch: {names}.", names=_names(part, part.scene.ready_people))
        yield from _last_call(part)
    if (climb := part.climb) and climb.beaten.level:
        levels = {"beaten": LEVELS[climb.beaten.level], "level": LEVELS[climb.level]}
        yield Text("You beat {beaten}. {level} is the next bot up.", **levels)
    if ranking := part.scene.ranking:
        yield ranking
    if not void:
        yield from part.scene.remarks(part.player)


def terms(part: Part) -> Iterator[Text]:
    """Of the race to come."""
    room, record = part.room, part.record
    settings, racers = record.settings, room.shown_race.runs if room.shown_race else record.seats
    may_have_rival = len(racers) > 1 or (record.origin.is_open and room.phase == "lobby" and settings.max_players > 1)
    if counts_for := record.origin.counts_for():
        yield counts_for
    if settings.target < ALL_HOME and (may_have_rival or record.origin.ghosts()):
        yield Text("The first to bring {count} cards home wins.", count=settings.target)
    elif settings.target < ALL_HOME:
        yield Text("The target is {count} cards home.", count=settings.target)
    if (limit := time_limit(room, part.scene.now)) is not None:
        times = {"limit": clock(limit * 1000 + record.extra_ms), "grace": clock(settings.grace * 1000)}
        if (closes_by := record.origin.closes_by()) is not None:
            most = clock(max(0, min(limit * 1000 + record.extra_ms, closes_by - part.scene.now.calendar)))
            yield Text("You have {limit} at most, and less if the deadline comes first.", limit=most)
        elif may_have_rival and settings.grace < limit:
            yield Text("Time limit {limit}; {grace} after the first win.", **times)
        else:
            yield Text("Time limit {limit}.", limit=times["limit"])
    if record.deal.is_sought:
        yield Text("Looking for a winnable deal…")
    elif record.deal.proven:
        yield Text("The solver has won this deal; a person may not.")
    elif not record.deal.not_found:
        yield Text("The deal may not be winnable.")
    if settings.open_boards:
        yield Text("Open boards: watchers see your cards, so the race is not ranked.")
    elif part.scene.has_bot and may_have_rival:
        yield result_words.WITH_A_BOT
    elif record.origin.ghosts():
        yield result_words.WITH_A_GHOST
    elif may_have_rival:
        is_known = settings.seed is not None
        yield result_words.KNOWN_DEAL if is_known else Text("Ranked, if at least two players make a move.")
