"""Who organises."""

from collections.abc import Iterator

from crescent_server.race.results import Person
from crescent_server.tournaments.acts.base import NO_CHANGE, Act, act_on
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.log import OrganiserWas
from crescent_server.tournaments.model.state import Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text
from crescent_shared.names.lookup import find_person

MAX_ORGANISERS = 20


def appoint(tournament: Tournament, person: Person, *, has_unused_link: bool = False) -> Act:
    if tournament.is_organiser(person.id):
        return NO_CHANGE
    if len(tournament.organisers) >= MAX_ORGANISERS:
        raise Refusal(Code.LIMIT, "A tournament has at most {count} organisers.", count=MAX_ORGANISERS)
    unclaimed = Text("Nobody has used their personal link, so whoever opens it gets an organiser's tools.")
    added = e.OrganiserAdded(person=Person(id=person.id, name=person.name))
    return act_on(person, [added], *([unclaimed] if has_unused_link else []))


def remove_organiser(tournament: Tournament, who: str) -> Act:
    person = find_person(tournament.organisers, who)
    if person is None:
        raise Refusal(Code.NO_SUCH_PLAYER, "No organiser is called {name}.", name=repr(who))
    if len(tournament.organisers) == 1:
        raise Refusal(Code.WRONG_PHASE, "A tournament needs an organiser. Name another first.")
    warning = Text(
        "{name} loses the organiser's tools, and only another organiser can give them back.", name=person.name
    )
    removed = [e.OrganiserRemoved(player=person.id)]
    return act_on(person, removed, warning, *_left_behind(tournament, person), before=OrganiserWas())


def _left_behind(tournament: Tournament, organiser: Person) -> Iterator[Text]:
    """Players rely on these, so they do not end with the one who made them."""
    if tournament.webhook and tournament.webhook.by == organiser.id and tournament.webhook.state != "stopped":
        yield Text("Posts still go to the chat that they chose, until you change or remove it.")
    if any(member.from_roster for member in tournament.members()):
        yield Text("Any personal links that they made, and nobody has used, still work until you issue new ones.")
