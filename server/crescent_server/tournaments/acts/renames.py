"""A new title for a tournament, or a new name for somebody in it. What an organiser wrote in their own words stays."""

import re

from crescent_server.commands import Decision, Lane, command
from crescent_server.race.results import Person
from crescent_server.times import Moment
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.log import FLAGGED, HolderWas, LogLine, OrganiserWas
from crescent_server.tournaments.model.log_sentences import CORRECTION
from crescent_server.tournaments.model.state import Member, Tournament
from crescent_server.tournaments.play.registration import free_name
from crescent_shared.codes import Code
from crescent_shared.language import Refusal


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def rename(tournament: Tournament, _now: Moment, player: str, name: str, *, erased: bool = False) -> Decision:
    """The log restarts from its state, so that no older entry keeps the name."""
    if tournament.entrant(player) and not erased:
        name = free_name(tournament, name, bearer=player)
    borne = [person.name for person in _appearances(tournament, player)]
    borne += [line.by for line in tournament.log if line.by_id == player]
    old = next((one for one in borne if one != name), name)
    moves = [line.number for line in tournament.log if _would_misname(tournament, line, player, name)]
    if old == name and not moves and not (erased and _may_return(tournament, player)):
        return Decision()
    tournament = _copy_of(tournament)
    for person in _appearances(tournament, player):
        person.name = name
        if isinstance(person, Member):
            person.erased = erased
    for line in tournament.log:
        if line.by_id == player:
            line.by = name
        elif line.by_id is None:
            _rename_by_text(line, old, name)
        if line.number in moves or (erased and _gives_back_to(line, player)):
            line.before = None
    return Decision([e.Opened(tournament=tournament)], restart=True)


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def retitle(tournament: Tournament, _now: Moment, title: str) -> Decision:
    """The rooms of an open round have the old title, and would pass it on to their results."""
    if tournament.open_round:
        raise Refusal(Code.WRONG_PHASE, "A round is open. Wait until it is over, or cancel the tournament.")
    tournament = _copy_of(tournament)
    tournament.name = title
    return Decision([e.Opened(tournament=tournament)], restart=True)


def _copy_of(tournament: Tournament) -> Tournament:
    """Through its stored form, which takes less than half the time of a deep copy."""
    return Tournament.model_validate_json(tournament.model_dump_json())


def _appearances(tournament: Tournament, player: str) -> list[Person]:
    """An entry that the player once held keeps its name."""
    entries = [entry for entry in tournament.entries() if entry.holder == player]
    entry_ids = {entry.id for entry in entries} | (set() if tournament.entry(player) else {player})
    found: list[Person] = [*entries, *(person for person in tournament.organisers if person.id == player)]
    for line in tournament.log:
        ids = entry_ids if line.is_about_entries else {player}
        found += [person for person in line.people if person.id in ids]
    return found


def _may_return(tournament: Tournament, player: str) -> bool:
    entry = tournament.member(player)
    return bool(entry and not entry.erased) or any(_gives_back_to(line, player) for line in tournament.log)


def _gives_back_to(line: LogLine, player: str) -> bool:
    """Whether undoing it would hand the player an entry, or the organiser's tools."""
    if isinstance(line.before, HolderWas):
        return line.before.holder == player
    return isinstance(line.before, OrganiserWas) and line.people[0].id == player


def _would_misname(tournament: Tournament, line: LogLine, player: str, name: str) -> bool:
    """Whether undoing it would give an entry back under its holder's former name, or under somebody else's."""
    if not isinstance(line.before, HolderWas) or (entry := tournament.entry(line.people[0].id)) is None:
        return False
    return player in (entry.holder, line.before.holder) and entry.name != name


def _rename_by_text(line: LogLine, old: str, name: str) -> None:
    """Only a whole name, and only where a name stands."""
    line.by = name if line.by == old else line.by
    if line.act == "correct" and (found := CORRECTION.fullmatch(line.detail)):
        if found["name"] == old:
            line.detail = line.detail[: found.start("name")] + name + line.detail[found.end("name") :]
    elif line.act in ("roster", "invite", "admit", "withdraw", "disqualify", "organiser", FLAGGED):
        line.detail = re.sub(rf"(?:^|(?<=, )){re.escape(old)}(?=$|, | …$)", lambda _: name, line.detail)
