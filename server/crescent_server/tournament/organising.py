"""What an organiser can do. Each act gives its events and a line of detail for the log."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from crescent_server.decision import Decision
from crescent_server.tournament import events as e
from crescent_server.tournament.matches import is_bye, renumbered
from crescent_server.tournament.play import (
    check_plan,
    free_name,
    require_room_for,
    require_unfinished,
    why_no_late_place,
)
from crescent_server.tournament.schedule import main_rounds, rounds_to_meet_all, starters
from crescent_server.tournament.state import Entry, Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names import name_key
from crescent_shared.naming import find_person
from crescent_shared.protocol import requests
from crescent_shared.protocol.replies import LogLine, Person

MAX_ORGANISERS = 20
RERUNS_A_ROUND = 10
ORDERS_A_LEG = 500


class Act(NamedTuple):
    events: Sequence[BaseModel] | None  # None when it changes nothing, and is not logged
    detail: str = ""


def require_organiser(tournament: Tournament, player: str) -> None:
    if not tournament.is_organiser(player):
        raise Refusal(Code.NOT_HOST, "Only an organiser can do that.")


def perform(
    tournament: Tournament, by: Person, when: str, name: str, reason: str, act: Callable[[Tournament], Act]
) -> Decision:
    events, detail = act(tournament)
    if events is None:
        return Decision()
    line = LogLine(round=len(tournament.rounds), when=when, by=by.name, act=name, detail=detail, reason=reason)
    return Decision([*events, e.Logged(line=line)])


def find_entry(tournament: Tournament, who: str) -> Entry:
    if entry := find_person(tournament.entries.values(), who):
        return entry
    raise _nobody_called(who)


def _nobody_called(who: str) -> Refusal:
    return Refusal(Code.NO_SUCH_PLAYER, "Nobody in this tournament is called {name}.", name=repr(who))


def _find_anyone(tournament: Tournament, who: str, outsiders: Sequence[Person]) -> Person:
    """The tournament's own people come before the server's other players."""
    for people in (tournament.entries.values(), tournament.left.values(), tournament.invited.values(), outsiders):
        if person := find_person(people, who):
            return person
    raise _nobody_called(who)


def _require_space_for_orders(tournament: Tournament) -> None:
    """Each change of orders is an entry in every room's log."""
    leg = tournament.open_round.leg if tournament.open_round else None
    if leg and tournament.revision - leg.revision > ORDERS_A_LEG + len(tournament.entries):
        raise Refusal(Code.LIMIT, "This round has been changed too many times. Let it finish.")


def open_next(tournament: Tournament, number: int | None) -> Act:
    current, opened = tournament.open_round, len(tournament.rounds)
    if (number is not None and number <= opened and not tournament.stalled) or tournament.called:
        return Act(None)
    require_unfinished(tournament)
    if current and current.has_open_game:
        raise Refusal(Code.WRONG_PHASE, "A match of this round is still open.")
    if number is not None and number > opened + 1:
        raise Refusal(Code.WRONG_PHASE, "The next round is number {number}.", number=opened + 1)
    if tournament.main_rounds is None:
        players = len(starters(tournament))
        if players < 2:
            raise Refusal(Code.NOT_READY, "A tournament needs at least two players.")
        if tournament.format == "swiss" and main_rounds(tournament, players) > rounds_to_meet_all(players):
            raise Refusal(
                Code.BAD_SETTINGS,
                "{players} players can play at most {rounds} Swiss rounds without meeting twice. Lower the rounds.",
                players=players,
                rounds=rounds_to_meet_all(players),
            )
    return Act([e.Called()], str(opened + (current is None)))


def _require_late_places(tournament: Tournament, count: int) -> None:
    if refusal := why_no_late_place(tournament, count):
        raise refusal


def add_roster(tournament: Tournament, entries: Sequence[Entry], capacity: int) -> Act:
    require_room_for(tournament, entries, capacity)
    _require_late_places(tournament, len(entries))
    taken = {name_key(entry.name) for entry in tournament.entries.values()}
    if twice := [entry.name for entry in entries if name_key(entry.name) in taken]:
        raise Refusal(Code.NAME_TAKEN, "Already entered: {names}. Nobody was added.", names=", ".join(twice[:10]))
    return Act(
        [e.Entered(entries=list(entries))],
        ", ".join(entry.name for entry in entries[:10]) + " …" * (len(entries) > 10),
    )


def invite_again(tournament: Tournament, player: str) -> Act:
    entry = find_entry(tournament, player)
    if not entry.from_roster:
        raise Refusal(
            Code.NO_SUCH_PLAYER,
            "{name} entered with an identity of their own, and has no invitation.",
            name=entry.name,
        )
    return Act([], entry.name)


def configure(tournament: Tournament, request: requests.TournamentConfigure) -> Act:
    require_unfinished(tournament)
    given = request.model_dump(include={"rounds", "check_in", "auto_advance", "registration"}, exclude_unset=True)
    change = {key: value for key, value in given.items() if value is not None or key == "auto_advance"}
    if "rounds" in change and tournament.main_rounds is not None:
        raise Refusal(Code.WRONG_PHASE, "The number of rounds is fixed once the first has opened.")
    options = tournament.options.model_copy(update=change)
    check_plan(tournament.format, options, tournament.settings)
    return Act([e.Configured(options=options)], ", ".join(f"{key}={value}" for key, value in change.items()))


def pause(tournament: Tournament, paused: bool) -> Act:
    require_unfinished(tournament)
    if paused:
        _require_space_for_orders(tournament)
    return Act([e.Paused(paused=paused)] if paused != (tournament.paused_at is not None) else None)


def admit(tournament: Tournament, who: str, outsiders: Sequence[Person], capacity: int) -> Act:
    """Somebody who applied, withdrew or was disqualified is entered. Somebody who never asked is only invited."""
    require_unfinished(tournament)
    _require_space_for_orders(tournament)
    person = _find_anyone(tournament, who, outsiders)
    if person.id not in tournament.seeds:
        _require_late_places(tournament, 1)
    if entry := tournament.entries.get(person.id):
        return Act([e.StatusSet(player=entry.id, status="active")], entry.name)
    if entry := tournament.left.get(person.id):
        entry = entry.model_copy(update={"status": "active", "name": free_name(tournament, entry.name)})
        return add_roster(tournament, [entry], capacity)
    if person.id in tournament.invited:
        return Act(None)
    if len(tournament.entries) + len(tournament.invited) >= capacity:
        raise Refusal(Code.LIMIT, "A tournament on this server takes at most {count} players.", count=capacity)
    return Act([e.Invited(person=Person(id=person.id, name=person.name))], person.name)


def withdraw(tournament: Tournament, who: str) -> Act:
    require_unfinished(tournament)
    entry = find_person(tournament.entries.values(), who)
    if entry is None and (invited := find_person(tournament.invited.values(), who)):
        return Act([e.Removed(player=invited.id)], invited.name)
    if entry is None:
        raise _nobody_called(who)
    if entry.status in ("withdrawn", "disqualified"):
        return Act(None)
    never_played = entry.id not in tournament.seeds
    return Act(
        [e.Removed(player=entry.id) if never_played else e.StatusSet(player=entry.id, status="withdrawn")],
        entry.name,
    )


def disqualify(tournament: Tournament, player: str) -> Act:
    entry = find_entry(tournament, player)
    return Act(
        [e.StatusSet(player=entry.id, status="disqualified")] if entry.status != "disqualified" else None,
        entry.name,
    )


def correct(tournament: Tournament, request: requests.TournamentCorrect) -> Act:
    entry = find_entry(tournament, request.player)
    played = tournament.rounds[request.round - 1] if request.round <= len(tournament.rounds) else None
    found = [item for item in enumerate(played.pairings if played else []) if entry.id in item[1].players]
    if played is None or not found or found[0][1].ranking is None or is_bye(found[0][1], played.stage):
        raise Refusal(
            Code.WRONG_PHASE,
            "{name} has no finished match in round {number}.",
            name=entry.name,
            number=request.round,
        )
    (index, pairing), old = found[0], found[0][1].ranking
    assert old is not None
    if request.tied and played.stage == "knockout":
        raise Refusal(Code.BAD_SETTINGS, "A knockout match cannot be tied.")
    others = renumbered({player: place for player, place in old.items() if player != entry.id})
    places = sorted(place for place in others.values() if place is not None)
    if request.place is not None and request.place > len(places) + (not request.tied):
        raise Refusal(Code.BAD_SETTINGS, "Too few others took part for that place. Correct the absent player first.")
    own: float | None = None
    if request.place is not None:
        own = places[request.place - 1] if request.tied else request.place - 0.5
    ranking = renumbered({**others, entry.id: own})
    detail = f"{request.round}: {entry.name} {old[entry.id] or '-'} -> {ranking[entry.id] or '-'}{'=' * request.tied}"
    return Act(
        [e.Corrected(round=request.round, pairing=index, ranking={p: ranking[p] for p in pairing.players})],
        detail,
    )


def rerun(tournament: Tournament) -> Act:
    if tournament.current is None or tournament.cancelled:
        raise Refusal(Code.WRONG_PHASE, "There is no round to run again.")
    if tournament.current.reruns >= RERUNS_A_ROUND:
        raise Refusal(Code.LIMIT, "A round can be run again at most {count} times.", count=RERUNS_A_ROUND)
    return Act([e.Voided()], str(tournament.current.number))


def extend(tournament: Tournament, seconds: int, room: str | None) -> Act:
    games = [game for _, game in tournament.open_round.games() if game.is_open] if tournament.open_round else []
    if not any(room in (None, game.room) for game in games):
        raise Refusal(Code.WRONG_PHASE, "No such clock is running.")
    if max(game.extra_ms for game in games) + seconds * 1000 > 86_400_000:
        raise Refusal(Code.LIMIT, "A clock can be extended by a day at most.")
    _require_space_for_orders(tournament)
    return Act([e.Extended(ms=seconds * 1000, room=room)], f"+{seconds} s {room or ''}".strip())


def add_organiser(tournament: Tournament, who: str, outsiders: Sequence[Person]) -> Act:
    person = _find_anyone(tournament, who, outsiders)
    if len(tournament.organisers) >= MAX_ORGANISERS:
        raise Refusal(Code.LIMIT, "A tournament has at most {count} organisers.", count=MAX_ORGANISERS)
    added = e.OrganiserAdded(person=Person(id=person.id, name=person.name))
    return Act(None if tournament.is_organiser(person.id) else [added], person.name)


def announce(tournament: Tournament, text: str) -> Act:
    return Act([e.Announced(text=text.strip())], text.strip())


def cancel(tournament: Tournament) -> Act:
    if tournament.cancelled:
        return Act(None)
    require_unfinished(tournament)
    return Act([e.Cancelled()])
