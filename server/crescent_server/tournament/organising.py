"""What an organiser can do. Each act gives its events and a line of detail for the log."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from crescent_server.commands import Decision, Lane, command
from crescent_server.race.results import Person
from crescent_server.times import Moment
from crescent_server.tournament import events as e
from crescent_server.tournament.concluding import match_decided
from crescent_server.tournament.entering import (
    free_name,
    require_space_for,
    require_unfinished,
    status_change,
    too_many_players,
)
from crescent_server.tournament.formats import FORMATS
from crescent_server.tournament.formats.base import renumbered
from crescent_server.tournament.play import leg_request
from crescent_server.tournament.schedule import check_plan, starters, why_no_late_place
from crescent_server.tournament.state import NAMES, Entrant, LogLine, Ranking, Round, Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names import name_key
from crescent_shared.naming import find_person
from crescent_shared.protocol import requests

MAX_ORGANISERS = 20
RERUNS_A_ROUND = 10
ORDERS_A_LEG = 500
NAMES_LOGGED = 10
LONGEST_EXTENSION_MS = 86_400_000


class Act(NamedTuple):
    events: Sequence[e.Event] | None  # None when it changes nothing, and is not logged
    detail: str = ""
    people: Sequence[Person] = ()  # whose names stand for NAMES in the detail


NO_CHANGE = Act(None)


def _on(person: Person, events: Sequence[e.Event] | None) -> Act:
    return Act(events, NAMES, [person])


class Signature(NamedTuple):
    """What the tournament's log says of an act, besides its detail."""

    by: Person
    act: str
    reason: str


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def perform(
    tournament: Tournament, now: Moment, signature: Signature, act: Callable[[Tournament], Act], *, anyone: bool = False
) -> Decision:
    """The value is false if conclusions must be drawn first, and the act tried again."""
    if not anyone and not tournament.is_organiser(signature.by.id):
        raise Refusal(Code.NOT_HOST, "Only an organiser can do that.")
    if not tournament.is_concluded:
        return Decision(value=False)
    events, detail, people = act(tournament)
    if events is None:
        return Decision(value=True)
    line = LogLine(
        round=len(tournament.rounds),
        when=now.for_people,
        by=signature.by.name,
        act=signature.act,
        detail=detail,
        reason=signature.reason,
        by_id=signature.by.id,
        people=[Person(id=person.id, name=person.name) for person in people],
    )
    return Decision([*events, e.Logged(line=line)], value=True)


def find_entrant(tournament: Tournament, who: str) -> Entrant:
    if entrant := find_person(tournament.entrants.values(), who):
        return entrant
    raise _nobody_called(who)


def _nobody_called(who: str) -> Refusal:
    return Refusal(Code.NO_SUCH_PLAYER, "Nobody in this tournament is called {name}.", name=repr(who))


def _find_anyone(tournament: Tournament, who: str, outsiders: Sequence[Person]) -> Person:
    """The tournament's own people come before the server's other players."""
    for people in (tournament.entrants.values(), tournament.left.values(), tournament.invited.values(), outsiders):
        if (person := find_person(people, who)) and not (isinstance(person, Entrant) and person.erased):
            return person
    raise _nobody_called(who)


def _require_space_for_orders(tournament: Tournament) -> None:
    """Each change of orders is an entry in every room's log."""
    leg = tournament.open_round.leg if tournament.open_round else None
    if leg and tournament.revision - leg.revision > ORDERS_A_LEG + len(tournament.entrants):
        raise Refusal(Code.LIMIT, "This round has been changed too many times. Let it finish.")


def open_next(tournament: Tournament, number: int | None) -> Act:
    playing, opened = tournament.open_round, len(tournament.rounds)
    is_repeat = number is not None and number <= opened and tournament.step != "stalled"
    if is_repeat or tournament.step == "preparing":
        return NO_CHANGE
    require_unfinished(tournament)
    if playing and playing.has_open_heat:
        raise Refusal(Code.WRONG_PHASE, "A match of this round is still open.")
    if number is not None and number > opened + 1:
        raise Refusal(Code.WRONG_PHASE, "The next round is number {number}.", number=opened + 1)
    if tournament.main_rounds is None:
        players = len(starters(tournament))
        if players < 2:
            raise Refusal(Code.NOT_READY, "A tournament needs at least two players.")
        if refusal := FORMATS[tournament.format].why_no_start(tournament.options, players):
            raise refusal
    return Act(leg_request(tournament), str(opened if playing else opened + 1))


def _require_late_places(tournament: Tournament, count: int) -> None:
    if refusal := why_no_late_place(tournament, count):
        raise refusal


def add_roster(tournament: Tournament, entrants: Sequence[Entrant], capacity: int) -> Act:
    require_space_for(tournament, entrants, capacity)
    _require_late_places(tournament, len(entrants))
    taken = {name_key(entrant.name) for entrant in tournament.entrants.values()}
    if twice := [entrant.name for entrant in entrants if name_key(entrant.name) in taken]:
        raise Refusal(Code.NAME_TAKEN, "Already entered: {names}. Nobody was added.", names=", ".join(twice[:10]))
    detail = NAMES if len(entrants) <= NAMES_LOGGED else f"{NAMES} …"
    return Act([e.Entered(entrants=list(entrants))], detail, entrants[:NAMES_LOGGED])


def invite_again(tournament: Tournament, player: str) -> Act:
    entrant = find_entrant(tournament, player)
    if not entrant.from_roster:
        raise Refusal(
            Code.NO_SUCH_PLAYER,
            "{name} entered with an identity of their own, and has no invitation.",
            name=entrant.name,
        )
    return _on(entrant, [])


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
    is_paused = tournament.paused_at is not None
    return NO_CHANGE if paused == is_paused else Act([e.Paused(paused=paused)])


def admit(tournament: Tournament, who: str, outsiders: Sequence[Person], capacity: int) -> Act:
    """Somebody who applied, withdrew or was disqualified is entered. Somebody who never asked is only invited."""
    require_unfinished(tournament)
    _require_space_for_orders(tournament)
    person = _find_anyone(tournament, who, outsiders)
    if person.id not in tournament.seeds:
        _require_late_places(tournament, 1)
    if entrant := tournament.entrants.get(person.id):
        return _on(entrant, status_change(tournament, entrant.id, "active"))
    if entrant := tournament.left.get(person.id):
        entrant = entrant.model_copy(update={"status": "active", "name": free_name(tournament, entrant.name)})
        return add_roster(tournament, [entrant], capacity)
    if person.id in tournament.invited:
        return NO_CHANGE
    if len(tournament.entrants) + len(tournament.invited) >= capacity:
        raise too_many_players(capacity)
    return _on(person, [e.Invited(person=Person(id=person.id, name=person.name))])


def withdraw(tournament: Tournament, who: str) -> Act:
    require_unfinished(tournament)
    entrant = find_person(tournament.entrants.values(), who)
    if entrant is None and (invited := find_person(tournament.invited.values(), who)):
        return _on(invited, [e.Removed(player=invited.id)])
    if entrant is None:
        raise _nobody_called(who)
    if entrant.status in ("withdrawn", "disqualified"):
        return NO_CHANGE
    if entrant.id not in tournament.seeds:
        return _on(entrant, [e.Removed(player=entrant.id)])
    return _on(entrant, status_change(tournament, entrant.id, "withdrawn"))


def disqualify(tournament: Tournament, player: str) -> Act:
    entrant = find_entrant(tournament, player)
    if entrant.status == "disqualified":
        return NO_CHANGE
    return _on(entrant, status_change(tournament, entrant.id, "disqualified"))


def correct(tournament: Tournament, request: requests.TournamentCorrect) -> Act:
    entrant = find_entrant(tournament, request.player)
    played, index, old = _finished_match(tournament, entrant, request.round)
    if request.tied and FORMATS[played.stage].eliminates:
        raise Refusal(Code.BAD_SETTINGS, "A knockout match cannot be tied.")
    new = _with_place(old, entrant.id, request.place, request.tied)
    detail = f"{request.round}: {NAMES} {old[entrant.id] or '-'} -> {new[entrant.id] or '-'}"
    return Act([match_decided(played, index, new)], f"{detail}=" if request.tied else detail, [entrant])


def _finished_match(tournament: Tournament, entrant: Entrant, number: int) -> tuple[Round, int, Ranking]:
    if number <= len(tournament.rounds):
        played = tournament.rounds[number - 1]
        for index, pairing in enumerate(played.pairings):
            if pairing.ranking and entrant.id in pairing.players and not FORMATS[played.stage].is_bye(pairing.players):
                return played, index, pairing.ranking
    raise Refusal(Code.WRONG_PHASE, "{name} has no finished match in round {number}.", name=entrant.name, number=number)


def _with_place(ranking: Ranking, player: str, place: int | None, tied: bool) -> Ranking:
    """The others keep their order."""
    others = renumbered({**ranking, player: None})
    if place is None:
        return others
    places = sorted(other for other in others.values() if other is not None)
    if place > (len(places) if tied else len(places) + 1):
        raise Refusal(Code.BAD_SETTINGS, "Too few others took part for that place. Correct the absent player first.")
    just_ahead = place - 0.5
    return renumbered({**others, player: places[place - 1] if tied else just_ahead})


def rerun(tournament: Tournament) -> Act:
    latest = tournament.latest_round
    if latest is None or tournament.cancelled:
        raise Refusal(Code.WRONG_PHASE, "There is no round to run again.")
    if latest.reruns >= RERUNS_A_ROUND:
        raise Refusal(Code.LIMIT, "A round can be run again at most {count} times.", count=RERUNS_A_ROUND)
    return Act(voiding(tournament), str(latest.number))


def voiding(tournament: Tournament) -> list[e.Event]:
    """Whoever is no longer active forfeits the rerun."""
    events: list[e.Event] = [e.Voided()]
    for index, pairing in enumerate(tournament.rounds[-1].pairings):
        if gone := [player for player in pairing.players if tournament.entrants[player].status != "active"]:
            events.append(e.Forfeited(pairing=index, players=gone))
    return [*events, e.LegRequested()]


def extend(tournament: Tournament, seconds: int, room: str | None) -> Act:
    heats = list(tournament.open_round.open_heats()) if tournament.open_round else []
    if not any(room in (None, heat.room) for heat in heats):
        raise Refusal(Code.WRONG_PHASE, "No such clock is running.")
    if max(heat.extra_ms for heat in heats) + seconds * 1000 > LONGEST_EXTENSION_MS:
        raise Refusal(Code.LIMIT, "A clock can be extended by a day at most.")
    _require_space_for_orders(tournament)
    return Act([e.Extended(ms=seconds * 1000, room=room)], f"+{seconds} s {room or ''}".strip())


def add_organiser(tournament: Tournament, who: str, outsiders: Sequence[Person]) -> Act:
    person = _find_anyone(tournament, who, outsiders)
    if len(tournament.organisers) >= MAX_ORGANISERS:
        raise Refusal(Code.LIMIT, "A tournament has at most {count} organisers.", count=MAX_ORGANISERS)
    added = e.OrganiserAdded(person=Person(id=person.id, name=person.name))
    return _on(person, None if tournament.is_organiser(person.id) else [added])


def announce(tournament: Tournament, text: str) -> Act:
    return Act([e.Announced(text=text.strip())], text.strip())


def cancel(tournament: Tournament) -> Act:
    if tournament.cancelled:
        return NO_CHANGE
    require_unfinished(tournament)
    return Act([e.Cancelled()])
