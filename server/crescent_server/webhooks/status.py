"""What organisers are told of their webhook."""

from http import HTTPStatus

from crescent_server.outbound.posts import STALE
from crescent_server.tournaments.model.webhook import Webhook
from crescent_shared.language import Text
from crescent_shared.protocol import replies


def _sentence(webhook: Webhook) -> Text:
    chat, status = webhook.chat.capitalize(), webhook.status
    match webhook.state:
        case "untried":
            return Text("Posts go to {chat}.", chat=chat)
        case "testing":
            return Text("A test is on its way to {chat}.", chat=chat)
        case "working":
            return Text("{chat} took the latest post.", chat=chat)
        case "stopped" if status:
            return Text("{chat} no longer knows the webhook, so posts have stopped. Give a new one.", chat=chat)
        case "stopped":
            return Text("Posts to {chat} have stopped. Give the webhook again.", chat=chat)
    if status == STALE.status:
        return Text("A post did not reach {chat} within a day, so it was dropped.", chat=chat)
    if status is None:
        return Text("{chat} does not answer. The post is tried again.", chat=chat)
    if status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Text("{chat} is busy ({status}). The post is tried again.", chat=chat, status=status)
    return Text("The latest post to {chat} was refused ({status}). Check the webhook.", chat=chat, status=status)


def failures(webhook: Webhook | None) -> list[Text]:
    if webhook and webhook.state in ("failing", "stopped"):
        return [_sentence(webhook)]
    if webhook and webhook.has_lost_a_post:
        return [
            Text("An earlier post did not reach {chat}. Send a test to clear this.", chat=webhook.chat.capitalize())
        ]
    return []


def webhook_view(webhook: Webhook, language: str) -> replies.Webhook:
    return replies.Webhook(chat=webhook.chat, state=webhook.state, text=_sentence(webhook).render(language))
