"""A tournament's webhook, as stored. Its URL is not here but in the ledger, where it can be deleted."""

from pydantic import BaseModel

from crescent_shared.protocol.vocabulary import ChatService, WebhookState


class Webhook(BaseModel):
    id: str
    chat: ChatService
    host: str  # the entry of `--outbound-hosts` that admitted it
    by: str  # the organiser who gave it...
    language: str  # ...their language...
    site: str  # ...and the address at which they reached the server
    state: WebhookState = "untried"
    status: int | None = None  # of the answer that made it fail
    has_lost_a_post: bool = False  # the chat refused it for good, or it went stale
