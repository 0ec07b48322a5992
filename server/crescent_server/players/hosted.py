"""What must follow a new name, a ban or a deletion. Each step reads the account as it is now, and is safe to repeat.

A chore is done twice: at once, and a minute later, for any request that was under way with the old account.
A recount is a chore too. It may be long, so it runs beside the others.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from crescent_server.engine.committer import TICK_SECONDS
from crescent_server.engine.containment import contained
from crescent_server.hosting.bulletin import Bulletin
from crescent_server.hosting.facilities import Facilities
from crescent_server.players.ledger.bulletins import ChangedAccount
from crescent_server.players.ledger.chores import Chore
from crescent_server.race import chat, seating
from crescent_server.rooms.hosted.room import HostedRoom
from crescent_server.runtime.pacing import until_woken
from crescent_server.store.interface import StoreUnavailable
from crescent_server.tournaments.acts import renames
from crescent_server.tournaments.hosted.editions import latest_edition
from crescent_server.tournaments.hosted.tournament import HostedTournament
from crescent_server.tournaments.model.state import Tournament
from crescent_server.tournaments.play import registration, round_commands
from crescent_server.webhooks.hosted import stop_posting
from crescent_shared.language import Refusal
from crescent_shared.protocol.given_names import ERASED

AGAIN_MS = 60_000
EVERY_TOURNAMENT = 100_000


class Aftercare:
    def __init__(
        self,
        facilities: Facilities,
        bulletin: Bulletin,
        room: Callable[[str], HostedRoom],
        tournament: Callable[[str], HostedTournament],
    ) -> None:
        self._ledger, self._committer, self._bulletin = facilities.ledger, facilities.committer, bulletin
        self._room, self._tournament = room, tournament

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_doing_chores())
            tasks.create_task(self._keep_recounting())

    async def _keep_recounting(self) -> None:
        recount = self._ledger.recount
        while True:
            await until_woken(recount.was_asked_here, TICK_SECONDS)
            with contained("recount"):
                await recount.finish()

    async def _keep_doing_chores(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            with contained("look for chores"):
                for chore, is_new in await self._ledger.chores.due(self._committer.now()):
                    await self._attend(chore, is_last=not is_new)

    async def follow(self, chore: Chore) -> None:
        """For whoever has just changed the account, so that their reply comes after its consequences."""
        await self._bulletin.account_changed(chore.player)
        with suppress(StoreUnavailable):
            await self._attend(chore, is_last=False)

    async def _attend(self, chore: Chore, *, is_last: bool) -> None:
        """One that fails is put off, so that it holds up no other."""
        is_over = False
        with contained(f"do the chore {chore.kind}"), suppress(Refusal):
            is_last = is_last and not (chore.kind == "erase" and await self._awaits_result(chore.player))
            await self._do(chore, is_last=is_last)
            is_over = is_last
        if is_over:
            await self._ledger.chores.remove(chore)
        else:
            await self._ledger.chores.put_off(chore, self._committer.now() + AGAIN_MS)

    async def _awaits_result(self, player: str) -> bool:
        """A restore may bring back a deleted player's race. Its rivals are rated by their figures, so those wait."""
        return any([room.state and room.state.awaits_result_of(player) async for room in self._rooms_of(player)])

    async def _do(self, chore: Chore, *, is_last: bool) -> None:
        match chore.kind:
            case "name":
                await self._carry_name(chore.player)
            case "ban":
                await self._follow_ban(chore.player)
            case "erase" if await self._ledger.players.is_deleted(chore.player):
                await self._erase(chore.player)
                if is_last:
                    await self._ledger.revising.drop_lists_of(chore.player)
            case "address":
                await self._ledger.addresses.forget(chore.player, chore.detail)
            case "look":
                await self._ledger.dailies.forget_look(chore.detail, chore.player)

    async def _carry_name(self, player: str) -> None:
        """A tournament keeps a name for each entry, since organisers type some, and no two may look alike."""
        holders: set[str] = set()
        async for hosted in self._tournaments_of(player):
            carried = None
            while (account := await self._ledger.players.account(player)) and account.revision != carried:
                await hosted.run(renames.rename(player, account.name_in(hosted.current.editions_so_far)))
                carried = account.revision  # another node may be carrying a newer name, and be quicker
            holders.update(_holders_of_entry(hosted.current, player))
        await self._follow_entries(holders)

    async def _follow_entries(self, holders: set[str]) -> None:
        """A tournament's rooms show its entries' names, so they must look again."""
        for holder in holders:
            await self._clear_spent_identity(holder)
            await self._ledger.players.changes.add(ChangedAccount(player=holder))
            await self._bulletin.account_changed(holder)

    async def _clear_spent_identity(self, holder: str) -> None:
        """The one that was made for a claimed link has the entry's first name, and nobody can sign in to it."""
        (made,) = await self._ledger.players.accounts([holder])
        is_spent = made and made.tournament and not (made.tokens or made.key or made.unused_link)
        if made and is_spent and made.name != made.public_name:
            await self._ledger.players.update(holder, lambda account: setattr(account, "name", account.public_name))

    async def _follow_ban(self, player: str) -> None:
        account = await self._ledger.players.account(player)
        if account and account.banned:
            async for room in self._rooms_of(player):
                await room.run_if_exists(seating.ban(player))
                await room.run_if_exists(chat.unsay(player))
            await self._ledger.revising.leave_boards(player)
        elif account:
            await self._ledger.revising.return_to_boards(player)
        elif deleted := await self._ledger.players.deleted(player):  # a restore has brought their runs back
            await self._ledger.revising.bar(player, deleted.was_barred)
        if account:
            await self._ledger.revising.bar(player, account.is_barred)
            async for hosted in self._tournaments_of(player):
                await hosted.run(round_commands.note_ban(player, account.is_barred))

    async def _erase(self, player: str) -> None:
        """Rivals' results keep a nameless row. A name that is reported stays taken until the operator has looked."""
        await self._ledger.reports.forget(player)
        if not await self._ledger.reports.about(player):
            await self._ledger.players.free_name_of(player)
        holders: set[str] = set()
        async for hosted in self._tournaments_of(player):
            await hosted.run(renames.rename(player, ERASED, erased=True))
            holders.update(_holders_of_entry(hosted.current, player))
            await hosted.run(registration.remove_for_good(player))
            if hosted.current.webhook:
                await self._forget_webhook(player, hosted.current.lasting_code)
        await self._follow_entries(holders)
        async for room in self._rooms_of(player):
            await room.run_if_exists(chat.unsay(player))
            await room.run_if_exists(seating.remove_for_good(player))
        await self._ledger.revising.erase(player)

    async def _forget_webhook(self, player: str, lasting_code: str) -> None:
        """The editions share one URL, and the latest knows whose it is now."""
        latest = await latest_edition(self._ledger, self._tournament, lasting_code)
        if (webhook := latest.state and latest.state.webhook) and webhook.by == player:
            await stop_posting(self._ledger, [latest], webhook.id)

    async def _rooms_of(self, player: str) -> AsyncIterator[HostedRoom]:
        for code in [code async for page in self._ledger.seats(player).pages() for code in page]:
            if await (room := self._room(code)).load_if_sound():
                yield room

    async def _tournaments_of(self, player: str) -> AsyncIterator[HostedTournament]:
        for code in await self._ledger.tournaments_of(player, EVERY_TOURNAMENT):
            with (hosted := self._tournament(code)).held():
                if await hosted.load_if_sound():
                    yield hosted


def _holders_of_entry(tournament: Tournament, player: str) -> list[str]:
    entry = tournament.member(player)
    return [*entry.earlier_ids, player] if entry else []
