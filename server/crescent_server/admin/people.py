"""What an operator can do about a player."""

import re
from functools import partial

from crescent_server.admin.recount import pages_of
from crescent_server.decision import Decision
from crescent_server.hosting import directory
from crescent_server.hosting.node import Node
from crescent_server.ledger.archive import run_key
from crescent_server.ledger.players import ERASED, Account
from crescent_server.ledger.scoring import board_scores
from crescent_server.ledger.secrets import digest, new_seed
from crescent_server.race import seating
from crescent_server.store.interface import WHOLE_LOG, Change
from crescent_server.tournament import events
from crescent_server.tournament.state import Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names import clean_name, plain_text
from crescent_shared.naming import find_person


async def find(node: Node, who: str) -> Account:
    who = plain_text(who)
    if account := find_person(await node.players.fitting(who), who):
        return account
    raise Refusal(Code.NO_SUCH_PLAYER, "There is no such player.")


async def new_token(node: Node, account: Account) -> tuple[str, str]:
    """A token, and a one-time code for a person to type. Every earlier token stops working."""
    token = new_seed() + new_seed()
    code = await node.players.issue_code(account.id, None, sign_out=True)
    await directory.sign_out(node, account.id, banned=False)
    await node.players.update(account.id, lambda account: account.tokens.append(digest(token)))
    return token, code


async def ban(node: Node, account: Account, banned: bool) -> None:
    await node.players.update(account.id, lambda account: setattr(account, "banned", banned))
    if banned:
        await directory.sign_out(node, account.id, banned=True)


async def rename(node: Node, account: Account, name: str) -> None:
    renamed = await node.players.update(account.id, lambda account: setattr(account, "name", clean_name(name)))
    await _rewrite_name(node, account.id, renamed.name, withdraw=False)


async def erase(node: Node, account: Account) -> None:
    """Their identity, name, runs and places on leaderboards. Rivals' results keep a nameless row."""
    player, archive = account.id, node.archive
    await ban(node, account, True)
    async for codes in pages_of(node.store, f"seats:{player}"):
        for code in codes:
            await node.room(code).ask(
                lambda room, _: seating.remove_for_good(room, player) if room else Decision(), WHOLE_LOG
            )
    await _rewrite_name(node, player, ERASED, withdraw=True)
    change = Change(scores=[(board, player, None) for board, _ in board_scores(await archive.stats(player))])
    async for ids in pages_of(node.store, f"history:{player}"):
        change.put |= dict.fromkeys(run_key(race, player) for race in ids)
        change.scores += [(f"history:{player}", race, None) for race in ids]
        change.scores += [(f"board:daily:{race.day}", player, None) for race in await archive.races(ids) if race.day]
    await node.store.write(change)
    await node.players.delete(account)


async def _rewrite_name(node: Node, player: str, name: str, *, withdraw: bool) -> None:
    """In finished races, as a ghost too, and in tournaments. Rooms forget it when they expire."""
    async for ids in pages_of(node.store, "races"):
        for race in await node.archive.races(ids):
            own = [standing for standing in race.result.standings if standing.id in (player, f"ghost:{player}")]
            if own:
                own[0].name = own[-1].name = name
                await node.store.write(Change(put={f"race:{race.result.race}": race.model_dump_json()}))
    async for codes in pages_of(node.store, "tournaments"):
        for code in codes:
            hosted = node.tournament(code)
            if withdraw:
                await hosted.ask(partial(_withdrawn, player), WHOLE_LOG)
            await hosted.ask(partial(_renamed, player, name), WHOLE_LOG)
            hosted.evict()


def _withdrawn(player: str, tournament: Tournament | None, _now: int) -> Decision:
    if tournament is None or tournament.finished:
        return Decision()
    entry = tournament.entries.get(player)
    if entry and entry.status == "active":
        return Decision([events.StatusSet(player=player, status="withdrawn")])
    if player in tournament.invited or (entry and entry.status == "applied"):
        return Decision([events.Removed(player=player)])
    return Decision()


def _renamed(player: str, name: str, tournament: Tournament | None, _now: int) -> Decision:
    """The log restarts from its state, so that no older entry keeps the name."""
    if tournament is None or all(person.id != player for person in tournament.people()):
        return Decision()
    tournament = tournament.model_copy(deep=True)
    people = [person for person in tournament.people() if person.id == player]
    old = people[0].name
    for line in tournament.log:
        line.by = name if line.by == old else line.by
        line.detail = re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _: name, line.detail)
    for person in people:
        person.name = name
    return Decision([events.Opened(tournament=tournament)], restart=True)
