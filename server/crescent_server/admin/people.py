"""What an operator can do about a player."""

import re
from collections.abc import Callable
from typing import TypeVar

from pydantic import TypeAdapter

from crescent_server.admin.recount import pages_of
from crescent_server.ledger.archive import Archive, run_key
from crescent_server.ledger.players import Account, Players
from crescent_server.ledger.scoring import board_scores
from crescent_server.ledger.secrets import digest, new_id, new_seed
from crescent_server.race import apply as room_apply
from crescent_server.race import events as room_events
from crescent_server.store.interface import WHOLE_LOG, Append, Batch, Change, LogWork, Store
from crescent_server.tournament import apply as tournament_apply
from crescent_server.tournament import events as tournament_events
from crescent_shared.language import Refusal
from crescent_shared.names import clean_name

S = TypeVar("S")
E = TypeVar("E")
ERASED = "(erased)"


async def find(store: Store, id_or_name: str) -> Account:
    if account := await Players(store).account(id_or_name) or await Players(store).named(id_or_name):
        return account
    raise Refusal("no_such_player", "There is no such player.")


async def new_token(store: Store, account: Account) -> tuple[str, str]:
    """A token, and a one-time code for a person to type. Every earlier token stops working."""
    players, token = Players(store), new_seed() + new_seed()
    code = await players.issue_code(account.id, None, sign_out=True)
    await players.update(account.id, lambda account: account.tokens.append(digest(token)))
    return token, code


async def ban(store: Store, account: Account, banned: bool) -> None:
    await Players(store).update(account.id, lambda account: setattr(account, "banned", banned))


async def rename(store: Store, account: Account, name: str) -> None:
    renamed = await Players(store).update(account.id, lambda account: setattr(account, "name", clean_name(name)))
    await _rewrite_name(store, account.id, renamed.name)


async def erase(store: Store, account: Account) -> None:
    """Their identity, name, runs and places on leaderboards. Rivals' results keep a nameless row."""
    player, archive = account.id, Archive(store)
    async for codes in pages_of(store, f"seats:{player}"):
        for code in codes:
            room, _, _ = await _read_log(store, f"room:{code}", room_events.EVENTS, room_apply.apply)
            if room and room.phase in ("countdown", "running") and room.race and player in room.race.runs:
                raise Refusal(
                    "wrong_phase", "That player is in a race. Ban them now, and erase them once it has closed."
                )
    await ban(store, account, True)
    await _rewrite_name(store, player, ERASED)
    change = Change(scores=[(board, player, None) for board, _ in board_scores(await archive.stats(player))])
    async for ids in pages_of(store, f"history:{player}"):
        change.put |= dict.fromkeys(run_key(race, player) for race in ids)
        change.scores += [(f"history:{player}", race, None) for race in ids]
        change.scores += [(f"board:daily:{race.day}", player, None) for race in await archive.races(ids) if race.day]
    await store.write(change)
    await Players(store).delete(account)


async def _read_log(
    store: Store, log: str, codec: TypeAdapter[list[E]], apply: Callable[[S | None, E, int], S]
) -> tuple[S | None, int, int]:
    """Its state and version, and the store's epoch."""
    receipt = await store.commit(Batch(new_id(), 1, 0, [LogWork(log, 0, [])]))
    state, version = None, 0
    for entry in receipt.outcomes[0].missed:
        for event in codec.validate_json(entry.body):
            state, version = apply(state, event, entry.at), entry.version
    return state, version, receipt.epoch


async def _rewrite_name(store: Store, player: str, name: str) -> None:
    """In finished races, as a ghost too, and in tournaments. Rooms forget it when they expire."""
    async for ids in pages_of(store, "races"):
        for race in await Archive(store).races(ids):
            own = [standing for standing in race.result.standings if standing.id in (player, f"ghost:{player}")]
            if own:
                own[0].name = own[-1].name = name
                await store.write(Change(put={f"race:{race.result.race}": race.model_dump_json()}))
    async for codes in pages_of(store, "tournaments"):
        for code in codes:
            while not await _rewrite_tournament(store, f"tournament:{code}", player, name):
                continue


async def _rewrite_tournament(store: Store, log: str, player: str, name: str) -> bool:
    state, version, epoch = await _read_log(store, log, tournament_events.EVENTS, tournament_apply.apply)
    people = [person for person in (*state.entries.values(), *state.organisers) if person.id == player] if state else []
    if state is None or not people:
        return True
    old = people[0].name
    for line in state.log:
        line.by = name if line.by == old else line.by
        line.detail = re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _: name, line.detail)
    for person in people:
        person.name = name
    # The log restarts from its state, so that no older entry keeps the name.
    body = f"[{tournament_events.Opened(tournament=state).model_dump_json()}]"
    work = LogWork(log, version, [Append(WHOLE_LOG, body=body, restart=True)])
    return (await store.commit(Batch(new_id(), 1, 0, [work], epoch=epoch))).outcomes[0].accepted[0]
