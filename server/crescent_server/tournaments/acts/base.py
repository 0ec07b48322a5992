"""An organiser's act: what it changes, what it warns of, and the line that it leaves in the log."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b
from typing import NamedTuple, TypeVar

from crescent_server.commands import Decision, Lane, command
from crescent_server.race.results import Person
from crescent_server.times import Moment
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.log import NAMES, Before, LogLine
from crescent_server.tournaments.model.rulings import overruled_by
from crescent_server.tournaments.model.state import Entrant, Member, Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Sentences, Text
from crescent_shared.names.lookup import find_person

M = TypeVar("M", bound=Member)
NAMES_LOGGED = 10


class Act(NamedTuple):
    events: Sequence[e.Event] | None  # None when it changes nothing, and is not logged
    detail: str = ""
    people: Sequence[Person] = ()  # whose names stand for NAMES in the detail
    warnings: Sequence[Text] = ()  # what it would destroy
    before: Before | None = None  # if it can be undone
    promises_undo: bool = True  # false where an `undo` that follows would not find it
    figures: Sequence[Text] = ()  # said with the warnings, but changing too fast to be agreed to


NO_CHANGE = Act(None)


def act_on(person: Person, events: Sequence[e.Event], *warnings: Text, before: Before | None = None) -> Act:
    return Act(events, NAMES, [person], warnings, before)


def act_on_all(people: Sequence[Person], events: Sequence[e.Event]) -> Act:
    return Act(events, NAMES if len(people) <= NAMES_LOGGED else f"{NAMES} …", people[:NAMES_LOGGED])


class Question(Refusal):
    def __init__(self, warnings: Sequence[Text], figures: Sequence[Text]) -> None:
        super().__init__(Code.CONFIRM, "{message}", message=Sentences([*warnings, *figures]))
        self.tag = blake2b(Sentences(warnings).render().encode(), digest_size=8).hexdigest()


class Signature(NamedTuple):
    """Who asks for an act, and how."""

    by: Person
    act: str
    reason: str
    ask_first: bool = False
    agreed: str = ""  # to the question with this tag

    def warn_of(self, warnings: Sequence[Text], *, may_undo: bool, figures: Sequence[Text] = ()) -> None:
        """A question can stay open until it is no longer true, and is then asked anew."""
        if not self.ask_first:
            return
        if warnings:
            question = Question([*warnings, *([Text("You can undo this.")] if may_undo else [])], figures)
            if question.tag != self.agreed:
                raise question
        elif self.agreed:
            raise Refusal(Code.WRONG_PHASE, "That question is no longer true. Nothing was changed.")


def require_organiser(tournament: Tournament, player: str) -> None:
    if not tournament.is_organiser(player):
        raise Refusal(Code.NOT_HOST, "Only an organiser can do that.")


def in_leg(leg: int | None, act: Callable[[Tournament], Act]) -> Callable[[Tournament], Act]:
    """A question can stay open while the game that it asks about ends."""

    def unless_stale(tournament: Tournament) -> Act:
        done = act(tournament)
        if done.events is not None and leg not in (None, tournament.leg_mark):
            raise Refusal(Code.WRONG_PHASE, "Another round or game has begun since you asked. Nothing was changed.")
        return done

    return unless_stale


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def perform(
    tournament: Tournament, now: Moment, signature: Signature, act: Callable[[Tournament], Act], *, anyone: bool = False
) -> Decision:
    """The value is false if conclusions must be drawn first, and the act tried again."""
    if not anyone:
        require_organiser(tournament, signature.by.id)
    if not tournament.is_concluded:
        return Decision(value=False)
    done = act(tournament)
    if done.events is None:
        return Decision(value=True)
    before = None if anyone else done.before  # what a player chose is not for an organiser to undo
    is_resigning = e.OrganiserRemoved(player=signature.by.id) in done.events
    signature.warn_of(
        done.warnings, may_undo=before is not None and done.promises_undo and not is_resigning, figures=done.figures
    )
    line = LogLine(
        round=len(tournament.rounds),
        when=now.for_people,
        by=signature.by.name,
        act=signature.act,
        detail=done.detail,
        reason=signature.reason,
        by_id=signature.by.id,
        people=[Person(id=person.id, name=person.name) for person in done.people],
        before=before,
    )
    return Decision([*done.events, *overruled_by(tournament, done.events), e.Logged(line=line)], value=True)


def nobody_called(who: str) -> Refusal:
    return Refusal(Code.NO_SUCH_PLAYER, "Nobody in this tournament is called {name}.", name=repr(who))


def _find_entry(entries: Iterable[M], who: str) -> M | None:
    """By its name, or its holder's id."""
    by_holder = {entry.holder: entry for entry in entries}
    found = find_person((entry.shown for entry in by_holder.values()), who)
    return by_holder[found.id] if found else None


def find_entrant(tournament: Tournament, who: str) -> Entrant:
    if entrant := _find_entry(tournament.entrants.values(), who):
        return entrant
    raise nobody_called(who)


def find_anyone(tournament: Tournament, who: str, outsiders: Sequence[Person]) -> Person:
    """With their own id. The tournament's people come before the server's other players."""
    for entries in (tournament.entrants, tournament.left, tournament.invited):
        if (entry := _find_entry(entries.values(), who)) and not entry.erased:
            return entry.shown
    if person := find_person(outsiders, who):
        return person
    raise nobody_called(who)


def find_member(tournament: Tournament, who: str) -> Member:
    """An entrant, or somebody who is invited."""
    if member := _find_entry(tournament.entrants.values(), who) or _find_entry(tournament.invited.values(), who):
        return member
    raise nobody_called(who)


def already_in(tournament: Tournament, holder: str) -> Refusal:
    member = tournament.member(holder)
    return Refusal(
        Code.NAME_TAKEN, "That player is already in this tournament, as {name}.", name=member and member.name
    )


def unfinished_games(tournament: Tournament) -> list[Text]:
    """The warning of an act that cuts the open round short."""
    if not (tournament.open_round and tournament.open_round.has_open_heat):
        return []
    if tournament.is_league:
        lost = sum(heat.counts for pairing, heat in tournament.open_round.heats() if not pairing.outcomes)
        return [
            Text(
                "Even after an undo, attempts under way are lost for good, and so are finished ones whose rivals have "
                "yet to play. Such finished attempts: {number}.",
                number=lost,
            )
        ]
    return [Text("Games that are not over are lost: after an undo they are played again on a new deal.")]
