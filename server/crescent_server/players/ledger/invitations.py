"""The operator's invitations, without which a private server takes no new name."""

from pydantic import BaseModel

from crescent_server.randomness import digest, new_code
from crescent_server.store import keys
from crescent_server.store.documents import read_each
from crescent_server.store.index import Index
from crescent_server.store.interface import Change, Store
from crescent_shared.codes import Code
from crescent_shared.language import Refusal

CODE_LENGTH = 16
TAG_LENGTH = 6


class Invitation(BaseModel):
    digest: str
    uses_left: int
    expires_at: int  # on the calendar

    @property
    def tag(self) -> str:
        """Names it in lists and logs, where the code must not stand."""
        return self.digest[:TAG_LENGTH]


class Invitations:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def issue(self, uses: int, expires_at: int) -> tuple[str, Invitation]:
        code = new_code(CODE_LENGTH)
        invitation, change = Invitation(digest=digest(code), uses_left=uses, expires_at=expires_at), Change()
        _keep(change, invitation)
        await self._store.write(change)
        return code, invitation

    async def spend(self, change: Change, code: str, calendar: int) -> None:
        """Adds one use of it to the change that makes the account."""
        key = keys.invitation(digest(code))
        (doc,) = await self._store.get(key)
        invitation = Invitation.model_validate_json(doc) if doc else None
        if invitation is None or not invitation.uses_left or invitation.expires_at <= calendar:
            raise Refusal(Code.NO_INVITATION, "That invitation is wrong, used or expired. Ask for a new one.")
        change.expect[key] = doc
        _keep(change, invitation.model_copy(update={"uses_left": invitation.uses_left - 1}))

    async def unspent(self, calendar: int) -> list[Invitation]:
        found: list[Invitation] = []
        async for page in Index(self._store, keys.INVITATIONS).pages():
            found += filter(None, await read_each(self._store, Invitation, [keys.invitation(one) for one in page]))
        return [invitation for invitation in found if invitation.uses_left and invitation.expires_at > calendar]

    async def withdraw(self, invitation: Invitation) -> None:
        change = Change()
        _keep(change, invitation.model_copy(update={"uses_left": 0}))
        await self._store.write(change)


def _keep(change: Change, invitation: Invitation) -> None:
    """A spent one stays, so that a restore can tell it from one that the replaced store never had."""
    is_spent = invitation.uses_left == 0
    change.put[keys.invitation(invitation.digest)] = invitation.model_dump_json()
    change.scores.append((keys.INVITATIONS, invitation.digest, None if is_spent else invitation.expires_at))
