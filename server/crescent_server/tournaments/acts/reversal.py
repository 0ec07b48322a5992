"""Taking an act back. Play never goes on with a deal that has been shown: what is unfinished gets a new one."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from crescent_server.tournaments.acts import admission, appointments, corrections, entry_transfer
from crescent_server.tournaments.acts.base import NO_CHANGE, Act
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.log import (
    HolderWas,
    LogLine,
    OrganiserWas,
    PlaceWas,
    RoundWas,
    Status,
    StatusWas,
    WasOn,
    WasUnlisted,
)
from crescent_server.tournaments.model.log_sentences import sentence
from crescent_server.tournaments.model.state import Entrant, Round, Tournament
from crescent_server.tournaments.play.outcomes import match_decided
from crescent_server.tournaments.play.registration import (
    readmission,
    require_space_for_orders,
    require_unfinished,
    status_change,
)
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text

OFFERED = 20  # of the latest acts; an older one can still be named


def undo(tournament: Tournament, number: int | None, capacity: int) -> Act:
    if number is None:
        line = next(undoable(tournament, capacity), None)
    else:
        line = next((line for line in tournament.log if line.number == number), None)
    if line is None:
        raise Refusal(Code.WRONG_PHASE, "There is nothing to undo.")
    events = _reversal(tournament, line, capacity)
    warnings = [Text("This is taken back: {act}", act=sentence(tournament, line))]
    if isinstance(line.before, RoundWas):
        warnings.append(Text("Whatever has been played since is void."))
    if isinstance(line.before, WasUnlisted):
        warnings.append(Text("Its entries go, and their links stop working. Whoever has used one needs a new link."))
    return Act([*events, e.Undone(line=line.number)], str(line.number), line.people, warnings)


def require_no_later_removal(edition: Tournament, latest: Tournament, capacity: int) -> None:
    """An organiser's removal is logged in the latest edition. An undo that is meant for it must take no other act."""
    if latest.code == edition.code:
        return
    removal = next((line for line in undoable(latest, capacity) if isinstance(line.before, OrganiserWas)), None)
    if removal and all(line.when <= removal.when for line in edition.log[-1:]):
        raise Refusal(
            Code.WRONG_PHASE,
            "An organiser's removal is undone in the latest edition, {code}. For an act of this one, give its line.",
            code=latest.code,
        )


def follow_earlier_edition(tournament: Tournament, holders: dict[str, str], capacity: int) -> Act:
    """An entry moves in the later editions too, so it goes back in them too. `holders` are the earlier edition's."""
    for line in undoable(tournament, capacity):
        if isinstance(line.before, HolderWas) and holders.get(_holder_now(tournament, line)) == line.before.holder:
            return undo(tournament, line.number, capacity)
    return NO_CHANGE


def _holder_now(tournament: Tournament, line: LogLine) -> str:
    entry = tournament.entry(line.people[0].id)
    return entry.holder if entry else ""


def undoable(tournament: Tournament, capacity: int) -> Iterator[LogLine]:
    """The latest first."""
    for line in islice((line for line in reversed(tournament.log) if line.before and not line.undone), OFFERED):
        try:
            _reversal(tournament, line, capacity)
        except Refusal:
            continue
        yield line


def _overtaken() -> Refusal:
    return Refusal(Code.WRONG_PHASE, "That cannot be undone, or no longer.")


def _reversal(tournament: Tournament, line: LogLine, capacity: int) -> Sequence[e.Event]:
    events: Sequence[e.Event] | None = None
    latest = tournament.latest_round
    match None if line.undone else line.before:
        case StatusWas(status=status):
            events = _restored_status(tournament, line, status, capacity)
        case PlaceWas() as was if not _is_superseded(tournament, line, was):
            decided = _without_correction(tournament, line, was)
            events = [decided] if decided else None
        case HolderWas(holder=holder, from_roster=from_roster):
            member = tournament.entry(line.people[0].id)
            if member and member.earlier_ids[-1:] == [holder] and not member.erased:
                events = entry_transfer.move(tournament, member, holder, from_roster=from_roster)
        case RoundWas(voided_in=revision) if latest and latest.voided_in == revision and not tournament.cancelled:
            events = [e.Unvoided(), *_readmitted_since(tournament, latest)]
        case OrganiserWas() if not tournament.next_edition:
            events = appointments.appoint(tournament, line.people[0]).events
        case WasUnlisted():
            events = _without_import(tournament, line)
        case WasOn() if tournament.cancelled:
            events = [e.Revived()]
    if events is None:
        raise _overtaken()
    return events


def _without_import(tournament: Tournament, line: LogLine) -> list[e.Event] | None:
    require_unfinished(tournament)
    is_drawing = tournament.step in ("preparing", "stalled") or (tournament.seeds and not tournament.rounds)
    if is_drawing or line.round < len(tournament.rounds):
        raise Refusal(Code.WRONG_PHASE, "A round has been drawn since that import. Withdraw those who should not play.")
    if tournament.next_edition:
        raise Refusal(
            Code.WRONG_PHASE, "The next edition has invited these players. Withdraw those who should not play."
        )
    entries = (*tournament.entrants.values(), *tournament.left.values())
    players = [entry.id for entry in entries if entry.imported_in == line.number]
    return [e.StruckOff(players=players)] if players else None


def _without_correction(tournament: Tournament, line: LogLine, was: PlaceWas) -> e.MatchDecided | None:
    played, player = tournament.rounds[was.round - 1], line.people[0].id
    if was.is_listed:
        return corrections.without_correction(played, line.number)
    # Format 2 kept only the old place, which gives the old result only if no later correction stands on it.
    index, pairing = next((index, one) for index, one in enumerate(played.pairings) if player in one.players)
    if pairing.ranking is None or any(one.people[0].id in pairing.players for one in _later(tournament, line, was)):
        return None
    ranking = corrections.with_place(pairing.ranking, player, was.place, was.tied)
    return match_decided(played, index, ranking, corrected=True)


def _later(tournament: Tournament, line: LogLine, was: PlaceWas) -> Iterator[LogLine]:
    """The later corrections of that round that stand."""
    for later in takewhile(lambda one: one.number > line.number, reversed(tournament.log)):
        if isinstance(later.before, PlaceWas) and later.before.round == was.round and not later.undone:
            yield later


def _readmitted_since(tournament: Tournament, latest: Round) -> Iterator[e.Event]:
    """The results that come back may hold the forfeit of somebody who is in again."""
    for index, pairing in enumerate(latest.pairings):
        verdict = pairing.before_rerun
        for player in verdict.forfeits if verdict and not verdict.corrected else ():
            if tournament.entrants[player].status == "active":
                yield e.Reinstated(pairing=index, player=player)


def _is_superseded(tournament: Tournament, line: LogLine, was: PlaceWas) -> bool:
    """The round has been run again since."""
    since = takewhile(lambda one: one.number > line.number, reversed(tournament.log))
    return any(one.act == "rerun" and one.round == was.round and not one.undone for one in since)


def _restored_status(
    tournament: Tournament, line: LogLine, status: Status | None, capacity: int
) -> Sequence[e.Event] | None:
    person = line.people[0]
    entrant, leaver = tournament.entrants.get(person.id), tournament.left.get(person.id)
    if any(one and one.erased for one in (entrant, leaver)):
        return None
    if entrant:
        if status is None or entrant.status != ("withdrawn" if line.act == "withdraw" else "disqualified"):
            return None
        require_space_for_orders(tournament)
        if status != "active":
            return status_change(tournament, person.id, status)
        if tournament.main_rounds is not None:
            admission.require_place_for(tournament, person.id)
        _require_nothing_lost(tournament, line, entrant)
        # Unlike an admission, it forgives no absence.
        return [event for event in readmission(tournament, entrant) if not isinstance(event, e.Forgiven)]
    require_unfinished(tournament)
    if leaver and not leaver.struck_off and leaver.never_joined == (status is None):
        return admission.take_back(tournament, leaver, status or "active", capacity).events
    return None


def _require_nothing_lost(tournament: Tournament, line: LogLine, entrant: Entrant) -> None:
    if line.round < len(tournament.rounds):
        raise Refusal(
            Code.WRONG_PHASE,
            "A later round has been drawn, so {name} cannot have back what they lost.",
            name=entrant.name,
        )
    pairings = tournament.latest_round.pairings if tournament.latest_round else ()
    if any(entrant.id in pairing.forfeits and pairing.corrected for pairing in pairings):
        raise Refusal(Code.WRONG_PHASE, "That match has been corrected since. Undo the correction first.")
