"""What an operator can do about a player or a race. Only `crescent-admin` calls these, so they take no actor."""

from crescent_server.hosting.node import Node
from crescent_server.ledger.players import ERASED, Account
from crescent_server.ledger.secrets import digest, new_seed
from crescent_server.race import seating
from crescent_server.services import directory
from crescent_server.services.results import no_such_race
from crescent_server.tournament import entering, renaming
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names import clean_name, plain_text
from crescent_shared.naming import find_person


async def find(node: Node, who: str) -> Account:
    who = plain_text(who)
    if account := find_person(await node.ledger.players.fitting(who), who):
        return account
    raise Refusal(Code.NO_SUCH_PLAYER, "There is no such player.")


async def new_token(node: Node, account: Account) -> tuple[str, str]:
    """A token, and a one-time code for a person to type. Every earlier token stops working."""
    token, players = new_seed() + new_seed(), node.ledger.players
    code = await players.issue_code(account.id, None, sign_out=True)
    await directory.sign_out(node, account.id, banned=False)
    await players.update(account.id, lambda account: account.tokens.append(digest(token)))
    return token, code


async def ban(node: Node, account: Account, banned: bool) -> None:
    await node.ledger.players.update(account.id, lambda account: setattr(account, "banned", banned))
    if banned:
        await directory.sign_out(node, account.id, banned=True)


async def rename(node: Node, account: Account, name: str) -> None:
    name = clean_name(name)
    await node.ledger.players.update(account.id, lambda account: setattr(account, "name", name))
    await _rewrite_name(node, account.id, name, erased=False)


async def erase(node: Node, account: Account) -> None:
    """Their identity, name, runs and places on leaderboards. Rivals' results keep a nameless row."""
    await ban(node, account, True)
    async for codes in node.ledger.seats(account.id).pages():
        for code in codes:
            await node.room(code).run_if_exists(seating.remove_for_good(account.id))
    await _rewrite_name(node, account.id, ERASED, erased=True)
    await node.ledger.revising.erase(account.id)
    await node.ledger.players.delete(account)


async def _rewrite_name(node: Node, player: str, name: str, *, erased: bool) -> None:
    """Rooms come first, since a race may end meanwhile."""
    async for codes in node.ledger.seats(player).pages():
        for code in codes:
            await node.room(code).run_if_exists(seating.rename(player, name))
    await node.ledger.revising.rename(player, name)
    async for codes in node.ledger.tournaments.pages():
        for code in codes:
            hosted = node.tournament(code)
            await hosted.run_if_exists(renaming.rename(player, name, erased=erased))
            if erased:
                await hosted.run_if_exists(entering.remove_for_good(player))
            hosted.evict()


async def strike(node: Node, race: str) -> int:
    """Takes a race off the leaderboards. Returns how many players' figures changed."""
    found = await node.ledger.archive.races([race])
    if not found:
        raise no_such_race()
    return await node.ledger.revising.strike(found[0])
