"""The changes that a webhook makes to its tournament."""

from crescent_server.commands import Decision, Lane, command
from crescent_server.outbound.posts import Answer
from crescent_server.times import Moment
from crescent_server.tournaments.acts.base import Act, require_organiser
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.state import Tournament
from crescent_server.tournaments.model.webhook import Webhook
from crescent_server.tournaments.seasons import not_the_latest
from crescent_server.webhooks import news
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol.vocabulary import WebhookState

MOST_TESTS, TESTS_WITHIN_MS = 5, 600_000


def _require_latest(tournament: Tournament) -> None:
    """The editions share its webhook."""
    if tournament.next_edition:
        raise not_the_latest(tournament.next_edition)


def with_webhook(tournament: Tournament, act: Act, webhook: Webhook | None) -> Act:
    """A change of the plan that also sets or removes it."""
    _require_latest(tournament)
    detail = ", ".join(filter(None, [act.detail, f"webhook={webhook and webhook.chat}"]))
    return act._replace(events=[*(act.events or ()), *webhook_change(tournament, webhook)], detail=detail)


def webhook_change(tournament: Tournament, webhook: Webhook | None, *, makes_up: bool = True) -> list[e.Event]:
    """A new chat hears of no earlier round, except that it `makes_up` for a loss with the latest result."""
    events: list[e.Event] = [e.WebhookSet(webhook=webhook)]
    old = tournament.webhook
    if webhook and not (old and old.id == webhook.id):
        past = [one.key for one in news.results(tournament)]
        owed = past[-1:] if makes_up and old and (old.state in ("failing", "stopped") or old.has_lost_a_post) else []
        events.append(e.Posted(posted=[key for key in dict.fromkeys([*tournament.posted, *past]) if key not in owed]))
    return events


def _now_in(webhook: Webhook, state: WebhookState, status: int | None = None, *, lost: bool = False) -> list[e.Event]:
    """A loss is remembered until an organiser sends a test."""
    has_lost = state != "testing" and (lost or webhook.has_lost_a_post)
    changed = webhook.model_copy(update={"state": state, "status": status, "has_lost_a_post": has_lost})
    return [] if changed == webhook else [e.WebhookSet(webhook=changed)]


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def ask_for_test(tournament: Tournament, now: Moment, by: str) -> Decision:
    require_organiser(tournament, by)
    _require_latest(tournament)
    if tournament.webhook is None or tournament.webhook.state == "stopped":
        raise Refusal(Code.WRONG_PHASE, "This tournament has no webhook that works. Give it one first.")
    recent = [at for at in tournament.tested_at if at > now.calendar - TESTS_WITHIN_MS]
    if len(recent) >= MOST_TESTS:
        raise Refusal(Code.LIMIT, "Too many tests have been sent. Wait ten minutes.")
    at = max([now.calendar, *(earlier + 1 for earlier in recent)])  # it also tells the tests apart
    others = [key for key in tournament.posted if not key.startswith("test")]
    testing = _now_in(tournament.webhook, "testing")
    return Decision([e.WebhookTested(tested_at=[*recent, at]), e.Posted(posted=others), *testing])


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def note_posted(tournament: Tournament, _now: Moment, key: str) -> Decision:
    kept = [other for other in tournament.posted if not (other.startswith("end") and key.startswith("end"))]
    return Decision([] if key in tournament.posted else [e.Posted(posted=[*kept, key])])


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def note_answer(tournament: Tournament, _now: Moment, webhook_id: str, answer: Answer) -> Decision:
    """To be asked to wait is no failure, but whoever has sent a test is told of it."""
    webhook = tournament.webhook
    if webhook is None or webhook.id != webhook_id or webhook.state == "stopped":
        return Decision()
    if answer.is_taken:
        return Decision(_now_in(webhook, "working"))
    if answer.asks_to_wait and webhook.state != "testing":
        return Decision()
    return Decision(_now_in(webhook, "failing", answer.status, lost=answer.is_final and webhook.state != "testing"))


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def note_stopped(tournament: Tournament, _now: Moment, webhook_id: str, status: int | None = None) -> Decision:
    webhook = tournament.webhook
    is_live = webhook and webhook.id == webhook_id and webhook.state != "stopped"
    return Decision(_now_in(webhook, "stopped", status) if webhook and is_live else [])
