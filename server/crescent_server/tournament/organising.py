"""What an organiser can do. Each act gives its events and a line of detail for the log."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from crescent_server.decision import Decision
from crescent_server.tournament import events as e
from crescent_server.tournament.matches import is_bye, renumbered
from crescent_server.tournament.play import check_plan, require_room_for, require_unfinished
from crescent_server.tournament.schedule import main_rounds, rounds_to_meet_all, starters
from crescent_server.tournament.state import Entry, Tournament
from crescent_shared.language import Refusal
from crescent_shared.names import name_key
from crescent_shared.protocol import requests
from crescent_shared.protocol.replies import LogLine, Person

MAX_ORGANISERS = 20


class Act(NamedTuple):
    events: Sequence[BaseModel] | None  # None when it changes nothing, and is not logged
    detail: str = ""


def require_organiser(tournament: Tournament, player: str) -> None:
    if not tournament.is_organiser(player):
        raise Refusal("not_host", "Only an organiser can do that.")


def perform(
    tournament: Tournament, by: Person, when: str, name: str, reason: str, act: Callable[[Tournament], Act]
) -> Decision:
    events, detail = act(tournament)
    if events is None:
        return Decision()
    line = LogLine(round=len(tournament.rounds), when=when, by=by.name, act=name, detail=detail, reason=reason)
    return Decision([*events, e.Logged(line=line)])


def find_entry(tournament: Tournament, id_or_name: str) -> Entry:
    named = [entry for entry in tournament.entries.values() if name_key(entry.name) == name_key(id_or_name)]
    if entry := tournament.entries.get(id_or_name) or (named[0] if len(named) == 1 else None):
        return entry
    raise Refusal("no_such_player", "Nobody in this tournament is called {name}.", name=repr(id_or_name))


def open_next(tournament: Tournament, number: int | None) -> Act:
    current, opened = tournament.open_round, len(tournament.rounds)
    if (number is not None and number <= opened and not tournament.stalled) or tournament.called:
        return Act(None)
    require_unfinished(tournament)
    if current and current.has_open_game:
        raise Refusal("wrong_phase", "A match of this round is still open.")
    if number is not None and number > opened + 1:
        raise Refusal("wrong_phase", "The next round is number {number}.", number=opened + 1)
    if tournament.main_rounds is None:
        players = len(starters(tournament))
        if players < 2:
            raise Refusal("not_ready", "A tournament needs at least two players.")
        if tournament.format == "swiss" and main_rounds(tournament, players) > rounds_to_meet_all(players):
            raise Refusal(
                "bad_settings",
                "{players} players can play at most {rounds} Swiss rounds without meeting twice. Lower the rounds.",
                players=players,
                rounds=rounds_to_meet_all(players),
            )
    return Act([e.Called()], str(opened + (current is None)))


def _require_late_places(tournament: Tournament, count: int) -> None:
    if tournament.main_rounds is None:
        return
    if tournament.format == "knockout" or len(tournament.rounds) > tournament.main_rounds:
        raise Refusal("wrong_phase", "The bracket is drawn, so nobody can be added.")
    if tournament.format == "round_robin" and len(tournament.seeds) + count > tournament.main_rounds + 1:
        raise Refusal("wrong_phase", "The schedule is full: a round robin can only give a latecomer the bye's place.")


def add_roster(tournament: Tournament, entries: Sequence[Entry], capacity: int) -> Act:
    require_room_for(tournament, entries, capacity)
    _require_late_places(tournament, len(entries))
    taken = {name_key(entry.name) for entry in tournament.entries.values()}
    if twice := [entry.name for entry in entries if name_key(entry.name) in taken]:
        raise Refusal("name_taken", "Already entered: {names}. Nobody was added.", names=", ".join(twice[:10]))
    return Act(
        [e.Entered(entries=list(entries))],
        ", ".join(entry.name for entry in entries[:10]) + " …" * (len(entries) > 10),
    )


def invite_again(tournament: Tournament, player: str) -> Act:
    entry = find_entry(tournament, player)
    if not entry.from_roster:
        raise Refusal(
            "no_such_player",
            "{name} entered with an identity of their own, and has no invitation.",
            name=entry.name,
        )
    return Act([], entry.name)


def configure(tournament: Tournament, request: requests.TournamentConfigure) -> Act:
    require_unfinished(tournament)
    given = request.model_dump(include={"rounds", "check_in", "auto_advance", "registration"}, exclude_unset=True)
    change = {key: value for key, value in given.items() if value is not None or key == "auto_advance"}
    if "rounds" in change and tournament.main_rounds is not None:
        raise Refusal("wrong_phase", "The number of rounds is fixed once the first has opened.")
    options = tournament.options.model_copy(update=change)
    check_plan(tournament.format, options, tournament.settings)
    return Act([e.Configured(options=options)], ", ".join(f"{key}={value}" for key, value in change.items()))


def pause(tournament: Tournament, paused: bool) -> Act:
    require_unfinished(tournament)
    return Act([e.Paused(paused=paused)] if paused != (tournament.paused_at is not None) else None)


def admit(tournament: Tournament, player: str, outsider: Entry | None, capacity: int) -> Act:
    """Somebody who applied, withdrew or was disqualified; failing that, a player of this server."""
    require_unfinished(tournament)
    try:
        entry = find_entry(tournament, player)
    except Refusal:
        if outsider is None:
            raise
        return add_roster(tournament, [outsider], capacity)
    if entry.id not in tournament.seeds:
        _require_late_places(tournament, 1)
    return Act([e.StatusSet(player=entry.id, status="active")], entry.name)


def withdraw(tournament: Tournament, player: str) -> Act:
    require_unfinished(tournament)
    entry = find_entry(tournament, player)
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
            "wrong_phase",
            "{name} has no finished match in round {number}.",
            name=entry.name,
            number=request.round,
        )
    (index, pairing), old = found[0], found[0][1].ranking
    assert old is not None
    if request.tied and played.stage == "knockout":
        raise Refusal("bad_settings", "A knockout match cannot be tied.")
    others = renumbered({player: place for player, place in old.items() if player != entry.id})
    places = sorted(place for place in others.values() if place is not None)
    if request.place is not None and request.place > len(places) + (not request.tied):
        raise Refusal("bad_settings", "Too few others took part for that place. Correct the absent player first.")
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
        raise Refusal("wrong_phase", "There is no round to run again.")
    return Act([e.Voided()], str(tournament.current.number))


def extend(tournament: Tournament, seconds: int, room: str | None) -> Act:
    games = [game for _, game in tournament.open_round.games() if game.is_open] if tournament.open_round else []
    if not any(room in (None, game.room) for game in games):
        raise Refusal("wrong_phase", "No such clock is running.")
    if max(game.extra_ms for game in games) + seconds * 1000 > 86_400_000:
        raise Refusal("limit", "A clock can be extended by a day at most.")
    return Act([e.Extended(ms=seconds * 1000, room=room)], f"+{seconds} s {room or ''}".strip())


def add_organiser(tournament: Tournament, player: str, outsider: Person | None) -> Act:
    person = outsider or find_entry(tournament, player)
    if len(tournament.organisers) >= MAX_ORGANISERS:
        raise Refusal("limit", "A tournament has at most {count} organisers.", count=MAX_ORGANISERS)
    added = e.OrganiserAdded(person=Person(id=person.id, name=person.name))
    return Act(None if tournament.is_organiser(person.id) else [added], person.name)


def announce(tournament: Tournament, text: str) -> Act:
    return Act([e.Announced(text=text.strip())], text.strip())


def cancel(tournament: Tournament) -> Act:
    if tournament.cancelled:
        return Act(None)
    require_unfinished(tournament)
    return Act([e.Cancelled()])
