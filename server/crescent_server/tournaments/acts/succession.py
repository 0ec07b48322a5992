"""What an earlier edition takes from the latest."""

from crescent_server.commands import Decision, Lane, command
from crescent_server.race.results import Person
from crescent_server.times import Moment
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.state import Tournament
from crescent_server.tournaments.model.webhook import Webhook
from crescent_server.webhooks.commands import webhook_change


def has_organisers(tournament: Tournament, organisers: list[Person]) -> bool:
    return {one.id for one in tournament.organisers} == {one.id for one in organisers}


def has_webhook(tournament: Tournament, webhook: Webhook | None) -> bool:
    """Each edition keeps the state that its own posts have left it in."""
    return (tournament.webhook and tournament.webhook.id) == (webhook and webhook.id)


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def take_organisers(tournament: Tournament, _now: Moment, organisers: list[Person]) -> Decision:
    """The log restarts from its state, since nothing would lead a later deletion to a name in an older entry."""
    if has_organisers(tournament, organisers):
        return Decision()
    changed = tournament.model_copy(update={"organisers": [one.model_copy() for one in organisers]})
    return Decision([e.Opened(tournament=changed)], restart=True)


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def take_webhook(tournament: Tournament, _now: Moment, webhook: Webhook | None, is_present: bool) -> Decision:
    """While it `is_present`, no later result has been posted, so one that a broken webhook lost is still news."""
    if has_webhook(tournament, webhook):
        return Decision()
    untried = webhook and webhook.model_copy(update={"state": "untried", "status": None, "has_lost_a_post": False})
    return Decision(webhook_change(tournament, untried, makes_up=is_present))
