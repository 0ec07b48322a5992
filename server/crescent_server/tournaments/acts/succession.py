"""What an earlier edition takes from the latest."""

from crescent_server.commands import Decision, Lane, command
from crescent_server.race.results import Person
from crescent_server.times import Moment
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.state import Tournament
from crescent_server.tournaments.model.webhook import Webhook
from crescent_server.webhooks.commands import webhook_change


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def follow_latest(
    tournament: Tournament, _now: Moment, organisers: list[Person], webhook: Webhook | None, is_present: bool
) -> Decision:
    """While it `is_present`, no later result has been posted, so one that a broken webhook lost is still news."""
    wanted, own = {person.id for person in organisers}, tournament.webhook
    events: list[e.Event] = [e.OrganiserAdded(person=one) for one in organisers if not tournament.is_organiser(one.id)]
    events += [e.OrganiserRemoved(player=one.id) for one in tournament.organisers if one.id not in wanted]
    has_lost_its_url = own and webhook and own.id == webhook.id and own.state == "stopped"
    if own != webhook and not has_lost_its_url:
        events += webhook_change(tournament, webhook, makes_up=is_present)
    return Decision(events)
