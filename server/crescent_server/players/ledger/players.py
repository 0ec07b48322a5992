"""Making, finding, changing and deleting accounts, and signing in to them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from crescent_server.players.ledger.accounts import (
    TAG_LENGTH,
    Account,
    Deleted,
    LinkTerms,
    Pass,
    concerns_connections,
    deleting,
    writing,
)
from crescent_server.players.ledger.bulletins import CHANGES_KEPT, ChangedAccount
from crescent_server.players.ledger.invitations import Invitations
from crescent_server.players.ledger.names import Names, require_unofficial
from crescent_server.race.results import player_behind
from crescent_server.randomness import digest, new_code, new_id, new_seed
from crescent_server.runtime.pacing import Pace
from crescent_server.store import keys
from crescent_server.store.documents import Feed, read_each
from crescent_server.store.index import Index
from crescent_server.store.interface import Change, Store
from crescent_server.times import DAY_MS, Moment
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text
from crescent_shared.names.lookup import Wanted, no_such_player
from crescent_shared.names.typed import clean_name
from crescent_shared.protocol.given_names import ERASED
from crescent_shared.protocol.vocabulary import BotLevel

REPEAT_MS = 60_000
PASS_LENGTH = 12
KEY_GROUPS, KEY_GROUP_LENGTH = 6, 4  # 93 bits, too many to guess even from the hash
NAMES_A_READ = 250
WAS_DELETED = Text("This account has been deleted, and cannot be brought back.")


class SignedIn(NamedTuple):
    account: Account
    token: str


def _bad_token() -> Refusal:
    return Refusal(Code.BAD_TOKEN, "This server does not know that identity, or it has been replaced.")


def bad_code() -> Refusal:
    return Refusal(Code.BAD_TOKEN, "That code is wrong, used or expired. Ask for a new one.")


def link_tag(code: str) -> str:
    return digest(code)[:TAG_LENGTH]


def _new_account(name: str, now: Moment) -> Account:
    return Account(id=new_id(), name=name, created_at=now.service, joined_at=now.calendar, salt=new_seed())


class Players:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.everyone, self.banned = Index(store, keys.PLAYERS), Index(store, keys.BANS)
        self.changes = Feed(store, keys.CHANGED_ACCOUNTS, ChangedAccount, CHANGES_KEPT)

    async def accounts(self, ids: Sequence[str]) -> list[Account | None]:
        """For showing others: one that cannot be read is None too."""
        return await read_each(self._store, Account, [keys.player(player) for player in ids])

    async def account(self, player: str) -> Account | None:
        (doc,) = await self._store.get(keys.player(player))
        return Account.model_validate_json(doc) if doc else None

    async def names(self, racers: Iterable[str]) -> dict[str, str]:
        """As the public sees them now. A ghost has its player's."""
        ids, found = list(racers), {}
        for start in range(0, len(ids), NAMES_A_READ):
            some = ids[start : start + NAMES_A_READ]
            for racer, account in zip(some, await self.accounts(list(map(player_behind, some))), strict=True):
                found[racer] = account.public_name if account else ERASED
        return found

    async def _follow(self, index: str) -> Account | None:
        (player,) = await self._store.get(index)
        return await self.account(player) if player else None

    async def named(self, name: str) -> Account | None:
        return await self._follow(keys.owner_of_name(name))

    async def fitting(self, text: str) -> list[Account]:
        """The player with that id, and then the one with that name."""
        wanted = Wanted.parse(text)
        by_id = await self.account(wanted.id) if wanted.id else None
        by_name = await self.named(wanted.name) if wanted.name else None
        return [account for account in (by_id, by_name) if account]

    async def register(
        self, name: str, nonce: str | None, bot: bool, now: Moment, invitation: str | None = None
    ) -> SignedIn:
        """An invitation is checked before anything is told about the name."""
        name, nonce = clean_name(name), nonce or new_seed()
        account = _new_account(name, now)
        account.bot = bot
        account.note_use(account.token_for(nonce), now.calendar)
        while True:
            owner, change = await self.named(name), writing(None, account)
            if owner and now.service - owner.created_at <= REPEAT_MS and digest(owner.token_for(nonce)) in owner.tokens:
                return SignedIn(self.admitted(owner, owner.token_for(nonce)), owner.token_for(nonce))
            if invitation is not None:
                await Invitations(self._store).spend(change, invitation, now.calendar)
            if owner is None:  # whoever had such a name before the rule is told how to get it back
                require_unofficial(name)
            try:
                await Names(self._store).exchange(change, account.id, None, name)
            except Refusal:
                if owner is None and await self.named(name):  # it may be this same hello, sent twice
                    continue
                raise
            if await self._store.write(change):
                return SignedIn(account, account.token_for(nonce))

    @staticmethod
    def admitted(account: Account | None, token: str) -> Account:
        if account is None or digest(token) not in account.tokens:
            raise _bad_token()
        if account.banned:
            raise Refusal(Code.BANNED, "The server's operator has banned this player.")
        return account

    async def with_token(self, token: str) -> Account | None:
        return await self._follow(keys.owner_of_token(digest(token)))

    async def sign_in(self, token: str) -> SignedIn:
        return SignedIn(self.admitted(await self.with_token(token), token), token)

    async def note_use(self, holder: SignedIn, calendar: int) -> None:
        """Its token has come back. It writes once a day at most."""
        if calendar - holder.account.tokens[digest(holder.token)] > DAY_MS:
            await self.update_own(holder, lambda account: account.note_use(holder.token, calendar))

    async def issue_key(self, holder: SignedIn) -> str:
        groups = [new_code(KEY_GROUP_LENGTH) for _ in range(KEY_GROUPS)]
        await self.update_own(holder, lambda account: setattr(account, "key", digest("".join(groups))))
        return "-".join(groups)

    async def recover(self, key: str, nonce: str | None, now: Moment) -> SignedIn:
        refusal = Refusal(Code.BAD_TOKEN, "That recovery key is wrong, or has been replaced.")
        found = await self._follow(keys.owner_of_key(digest(key)))
        if found is None:
            raise refusal
        token = found.token_for(key + (nonce or new_seed()))

        def use(account: Account) -> None:
            if account.key != digest(key):
                raise refusal
            account.add_token(token, now.calendar)
            self.admitted(account, token)

        return SignedIn(await self.update(found.id, use), token)

    async def check(self, earlier: SignedIn) -> SignedIn:
        account = await self.account(earlier.account.id)
        if account is None and await self.is_deleted(earlier.account.id):
            raise Refusal.saying(Code.BAD_TOKEN, WAS_DELETED)
        return SignedIn(self.admitted(account, earlier.token), earlier.token)

    async def choose_bot(self, player: Account, level: BotLevel) -> None:
        if player.bot_level != level:
            await self.update(player.id, lambda account: setattr(account, "bot_level", level))

    async def with_code(self, code: str) -> Account:
        """Even if the code is used or expired."""
        if account := await self._follow(keys.owner_of_pass(digest(code))):
            return account
        raise bad_code()

    async def spend_code(self, player: str, now: int) -> None:
        def spend(account: Account) -> None:
            if account.code and account.code.used_at is None:
                account.code.used_at = now

        await self.update(player, spend)

    async def redeem(self, code: str, nonce: str | None, now: Moment) -> SignedIn:
        refusal, found = bad_code(), await self.with_code(code)
        token = found.token_for(code + (nonce or new_seed()))

        def use(account: Account) -> None:
            ticket = account.code
            if ticket is None or ticket.digest != digest(code):
                raise refusal
            if ticket.used_at is None and (ticket.expires_at is None or now.service < ticket.expires_at):
                ticket.used_at = now.service
                account.add_token(token, now.calendar)
            elif digest(token) not in account.tokens or now.service - (ticket.used_at or 0) > REPEAT_MS:
                raise refusal

        return SignedIn(self.admitted(await self.update(found.id, use), token), token)

    async def issue_own_code(self, holder: SignedIn, expires_at: int) -> str:
        code = new_code(PASS_LENGTH)
        ticket = Pass(digest=digest(code), expires_at=expires_at)
        await self.update_own(holder, lambda account: setattr(account, "code", ticket))
        return code

    async def issue_code(self, player: str, terms: LinkTerms | None, *, sign_out: bool) -> str:
        """A personal link's, or with no terms the operator's."""
        code = new_code(PASS_LENGTH)

        def issue(account: Account) -> None:
            if sign_out:
                account.sign_out()
            account.code = Pass(digest=digest(code), expires_at=None, terms=terms)

        await self.update(player, issue)
        return code

    async def enrol(
        self, tournament: str, names: Sequence[str], terms: LinkTerms, now: Moment
    ) -> list[tuple[Account, str]]:
        """An account and its invitation code for each roster name."""
        enrolled, change, pace = [], Change(), Pace()
        for name in names:
            account, code = _new_account(name, now), new_code(PASS_LENGTH)
            account.tournament, account.code = tournament, Pass(digest=digest(code), expires_at=None, terms=terms)
            own = writing(None, account)
            change.put |= own.put
            change.scores += own.scores
            enrolled.append((account, code))
            await pace.give_way()
        await self._store.write(change)
        return enrolled

    async def update(self, player: str, edit: Callable[[Account], None]) -> Account:
        while True:
            (doc,) = await self._store.get(keys.player(player))
            if doc is None:
                raise no_such_player()
            old, new = Account.model_validate_json(doc), Account.model_validate_json(doc)
            edit(new)
            new.end_spent_subscriptions()
            new.revision += 1
            change = writing(old, new)
            change.expect[keys.player(player)] = doc
            await Names(self._store).exchange(change, player, old.reserved_name, new.reserved_name)
            if concerns_connections(old, new):
                await self.changes.add_to(change, ChangedAccount(player=player))
            if await self._store.write(change):
                return new

    async def update_own(self, holder: SignedIn, edit: Callable[[Account], None]) -> Account:
        """A device that was signed out a moment ago changes nothing."""
        return await self.update(holder.account.id, lambda account: edit(self.admitted(account, holder.token)))

    async def delete(self, player: str) -> None:
        """In one write. A chore then frees the name, and removes what was theirs."""
        while doc := (await self._store.get(keys.player(player)))[0]:
            account = Account.model_validate_json(doc)
            change = deleting(account, account.banned_at if account.banned else 0, was_barred=account.is_barred)
            change.expect[keys.player(player)] = doc
            await self.changes.add_to(change, ChangedAccount(player=player))
            await self._store.write(change)

    async def is_deleted(self, player: str) -> bool:
        return await self._store.get(keys.deleted(player)) != [None]

    async def deleted(self, player: str) -> Deleted | None:
        return (await read_each(self._store, Deleted, [keys.deleted(player)]))[0]

    async def ban_deleted(self, player: str, calendar: int) -> None:
        key = keys.deleted(player)
        while doc := (await self._store.get(key))[0]:
            rest = Deleted.model_validate_json(doc).model_copy(update={"banned_at": calendar})
            if await self._store.write(Change({key: doc}, {key: rest.model_dump_json()})):
                return

    async def free_name_of(self, deleted: str) -> None:
        key = keys.deleted(deleted)
        while (doc := (await self._store.get(key))[0]) and (rest := Deleted.model_validate_json(doc)).held_name:
            change = Change({key: doc}, {key: rest.model_copy(update={"held_name": None}).model_dump_json()})
            await Names(self._store).exchange(change, deleted, rest.held_name, None)
            await self._store.write(change)
