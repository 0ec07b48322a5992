"""What a player can do about their own account."""

import logging

from crescent_server.hosting.node import Node
from crescent_server.players.ledger.accounts import Account
from crescent_server.players.ledger.chores import Chore
from crescent_server.players.ledger.names import require_unofficial
from crescent_server.players.services.account_view import account_view
from crescent_server.randomness import digest, new_seed
from crescent_server.rooms.services import directory
from crescent_server.services.actor import Actor
from crescent_server.services.live_actor import LiveActor
from crescent_server.times import DAY_MS
from crescent_server.tournaments.services.organisers import organised_alone
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names.typed import clean_name
from crescent_shared.protocol import replies, requests

log = logging.getLogger(__name__)

RENAMES_A_DAY = 5  # each rewrites all of the player's tournaments


async def account(node: Node, actor: Actor, _: requests.Account) -> replies.Account:
    await actor.quota.wait_turn()
    return await account_view(node, actor.account)


async def recovery(node: Node, actor: Actor, _: requests.Recovery) -> replies.Recovery:
    await actor.quota.wait_turn()
    return replies.Recovery(key=await node.ledger.players.issue_key(actor.holder))


async def rename(node: Node, actor: LiveActor, request: requests.Rename) -> replies.Account:
    """A roster's player thereby gets a name that is their own everywhere."""
    await actor.quota.wait_turn()
    before, name, now = actor.account, clean_name(request.name), node.committer.moment()
    if name == before.reserved_name:  # it may have been sent twice
        return await account_view(node, before)
    require_unofficial(name)

    def edit(own: Account) -> None:
        today = [at for at in own.renamed_at if now.calendar - at < DAY_MS]
        if len(today) >= RENAMES_A_DAY:
            raise Refusal(Code.LIMIT, "You have changed your name too often today.")
        own.name, own.tournament, own.renamed_at = name, None, [*today, now.calendar]

    actor.knows(name, before.blocked)
    try:
        after = await node.ledger.players.update_own(actor.holder, edit)
    except Refusal:
        actor.knows(before.name, before.blocked)
        raise
    log.info("Rename: %s %r to %r", before.id, before.name, name)
    await node.aftercare.follow(Chore("name", after.id, str(after.revision)))
    return await account_view(node, after)


async def sign_out(node: Node, actor: LiveActor, _: requests.SignOut) -> replies.SignedOut:
    """Connections with that token lose their seats as they hear of it. The player's other devices keep theirs."""
    await actor.quota.wait_turn()

    def edit(own: Account) -> None:
        del own.tokens[digest(actor.holder.token)]
        own.salt = new_seed()  # or the same key and nonce would make that token again

    after = await node.ledger.players.update_own(actor.holder, edit)
    actor.leave_everything()
    await node.bulletin.account_changed(after.id)
    return replies.SignedOut()


async def sign_out_others(node: Node, actor: LiveActor, _: requests.SignOutOthers) -> replies.Account:
    await actor.quota.wait_turn()
    token = actor.holder.token

    def edit(own: Account) -> None:
        own.sign_out()
        own.note_use(token, node.committer.moment().calendar)

    after = await node.ledger.players.update_own(actor.holder, edit)
    await directory.sign_out(node, after.id, but=actor.connection)
    return await account_view(node, after)


async def erase(node: Node, actor: LiveActor, request: requests.Erase) -> replies.Erased:
    await actor.quota.wait_turn()
    await actor.check_account(node)  # it may have been signed out or banned while it waited
    own = actor.account
    if request.player != own.id:
        raise Refusal(Code.BAD_FRAME, "You can delete only your own account.")
    if await directory.is_in_a_race(node, own.id):
        raise Refusal(Code.WRONG_PHASE, "A race of yours is not over. Delete your account once it has ended.")
    if tournament := await organised_alone(node, own.id):
        raise Refusal(
            Code.WRONG_PHASE,
            "You are the only organiser of {name} ({code}), and its players count on you. Name another organiser or "
            "cancel it, and then delete your account.",
            name=tournament.name,
            code=tournament.code,
        )
    actor.leave_everything()
    await node.ledger.players.delete(own.id)
    log.info("Account deleted by its player: %s", own.id)
    await node.aftercare.follow(Chore("erase", own.id))
    return replies.Erased()
