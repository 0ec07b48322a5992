"""Blocking another player: no chat, no match and no ghost. Nobody is told that they are blocked."""

from crescent_server.hosting.node import Node
from crescent_server.players.ledger.accounts import Account
from crescent_server.players.services.account_view import account_view
from crescent_server.race import rematch
from crescent_server.race.results import player_behind_ghost
from crescent_server.rooms.services import directory
from crescent_server.services.actor import Actor
from crescent_server.services.live_actor import LiveActor
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names.lookup import by_id, find_person, no_such_player
from crescent_shared.protocol import replies, requests

MOST_BLOCKED = 500


async def other_player(node: Node, actor: Actor, who: str) -> Account:
    """A ghost stands for its player."""
    await actor.quota.wait_turn()
    if behind := player_behind_ghost(who.removeprefix(by_id(""))):
        who = by_id(behind)
    fitting = await node.ledger.players.fitting(who)
    other = fitting[0] if len(fitting) == 1 else find_person(fitting, who)
    if other is None:
        raise no_such_player()
    if other.id == actor.id:
        raise Refusal(Code.BAD_FRAME, "That is you.")
    return other


async def block(node: Node, actor: LiveActor, request: requests.Block) -> replies.Account:
    other, before = await other_player(node, actor, request.player), actor.account.blocked
    found = await node.ledger.players.accounts(before)
    erased = {player for player, account in zip(before, found, strict=True) if account is None}

    def edit(own: Account) -> None:
        own.blocked = [player for player in own.blocked if player != other.id and player not in erased]
        if request.blocked and len(own.blocked) >= MOST_BLOCKED:
            raise Refusal(Code.LIMIT, "You have blocked as many players as you can. Unblock one first.")
        if request.blocked:
            own.blocked.append(other.id)

    after = await node.ledger.players.update_own(actor.holder, edit)
    actor.knows(after.name, after.blocked)
    await node.bulletin.account_changed(after.id)
    for room in await directory.rooms_of(node, after.id):
        if rematch.is_blocked(room, after.blocked):
            await node.room(room.record.code).run_if_exists(rematch.withdraw(after.id))
    if (visit := actor.visit) and (here := visit.room.state) and rematch.is_blocked(here, [other.id]):
        actor.tell(visit.view())  # the room is the same, but their offers are not
    return await account_view(node, after)
