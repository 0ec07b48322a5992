"""Guests: a name, and tokens and a recovery key of which only hashes are kept."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from crescent_server.ledger import keys
from crescent_server.ledger.index import Index
from crescent_server.ledger.invitations import Invitations
from crescent_server.ledger.names import Names, require_unofficial
from crescent_server.ledger.secrets import digest, new_code, new_id, new_seed
from crescent_server.store.interface import Change, Store
from crescent_server.times import Moment
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.names import clean_name
from crescent_shared.naming import Wanted, no_such_player

REPEAT_MS = 60_000
TOKENS_KEPT = 20
PASS_LENGTH = 12
KEY_GROUPS, KEY_GROUP_LENGTH = 6, 4  # 93 bits, too many to guess even from the hash
TAG_LENGTH = 4  # of a digest: enough to tell a link from the last, and no help in guessing one
ERASED = "(erased)"


class Pass(BaseModel):
    """A one-time code that is exchanged for a token."""

    digest: str
    expires_at: int | None
    used_at: int | None = None


class Account(BaseModel):
    id: str
    name: str
    bot: bool = False
    tournament: str | None = None  # a roster name belongs to its tournament, and reserves nothing
    created_at: int
    salt: str
    tokens: list[str] = []
    code: Pass | None = None
    key: str | None = None
    banned: bool = False
    banned_at: int = 0  # this and the next are on the calendar; the first release kept neither
    joined_at: int = 0
    ban_reason: str = ""
    blocked: list[str] = []
    renamed_at: list[int] = []  # the latest times that they asked to be

    @property
    def reserved_name(self) -> str | None:
        return None if self.tournament else self.name

    @property
    def public_name(self) -> str:
        return f"{self.name} [{self.tournament}]" if self.tournament else self.name

    @property
    def unused_link(self) -> str | None:
        """A tag for its personal invitation, while nobody has used that."""
        ticket = self.code
        is_unused = ticket is not None and ticket.used_at is None and ticket.expires_at is None
        return ticket.digest[:TAG_LENGTH] if ticket and is_unused and self.tournament else None

    def token_for(self, nonce: str) -> str:
        """The same for a repeated hello, without being stored."""
        return digest(f"token/{self.salt}/{nonce}")

    def add_token(self, token: str) -> None:
        others = [kept for kept in self.tokens if kept != digest(token)]
        self.tokens = [*others[1 - TOKENS_KEPT :], digest(token)]

    def sign_out(self) -> None:
        """Nothing that was issued so far will sign in, and no token will be made again."""
        self.tokens, self.code, self.key, self.salt = [], None, None, new_seed()


class SignedIn(NamedTuple):
    account: Account
    token: str


def _bad_token() -> Refusal:
    return Refusal(Code.BAD_TOKEN, "This server does not know that identity, or it has been replaced.")


def bad_code() -> Refusal:
    return Refusal(Code.BAD_TOKEN, "That code is wrong, used or expired. Ask for a new one.")


def link_tag(code: str) -> str:
    return digest(code)[:TAG_LENGTH]


def _indexes(account: Account | None) -> set[str]:
    """The documents that lead from a secret to an account."""
    if account is None:
        return set()
    indexes = {keys.owner_of_token(token) for token in account.tokens}
    if account.code:
        indexes.add(keys.owner_of_pass(account.code.digest))
    if account.key:
        indexes.add(keys.owner_of_key(account.key))
    return indexes


def places_in_lists(account: Account) -> list[tuple[str, str, float | None]]:
    return [
        (keys.PLAYERS, account.id, -account.created_at),
        (keys.BANS, account.id, -account.banned_at if account.banned else None),
    ]


def _new_account(name: str, now: Moment) -> Account:
    return Account(id=new_id(), name=name, created_at=now.service, joined_at=now.calendar, salt=new_seed())


class Players:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.everyone, self.banned = Index(store, keys.PLAYERS), Index(store, keys.BANS)

    async def accounts(self, ids: Sequence[str]) -> list[Account | None]:
        docs = await self._store.get(*(keys.player(player) for player in ids))
        return [Account.model_validate_json(doc) if doc else None for doc in docs]

    async def account(self, player: str) -> Account | None:
        return (await self.accounts([player]))[0]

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
        account.bot, account.tokens = bot, [digest(account.token_for(nonce))]
        while True:
            owner, change = await self.named(name), self._change(None, None, account)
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

    async def issue_key(self, holder: SignedIn) -> str:
        groups = [new_code(KEY_GROUP_LENGTH) for _ in range(KEY_GROUPS)]
        await self.update_own(holder, lambda account: setattr(account, "key", digest("".join(groups))))
        return "-".join(groups)

    async def recover(self, key: str, nonce: str | None) -> SignedIn:
        refusal = Refusal(Code.BAD_TOKEN, "That recovery key is wrong, or has been replaced.")
        found = await self._follow(keys.owner_of_key(digest(key)))
        if found is None:
            raise refusal
        token = found.token_for(key + (nonce or new_seed()))

        def use(account: Account) -> None:
            if account.key != digest(key):
                raise refusal
            account.add_token(token)
            self.admitted(account, token)

        return SignedIn(await self.update(found.id, use), token)

    async def check(self, earlier: SignedIn) -> SignedIn:
        return SignedIn(self.admitted(await self.account(earlier.account.id), earlier.token), earlier.token)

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

    async def redeem(self, code: str, nonce: str | None, now: int) -> SignedIn:
        refusal, found = bad_code(), await self.with_code(code)
        token = found.token_for(code + (nonce or new_seed()))

        def use(account: Account) -> None:
            ticket = account.code
            if ticket is None or ticket.digest != digest(code):
                raise refusal
            if ticket.used_at is None and (ticket.expires_at is None or now < ticket.expires_at):
                ticket.used_at = now
                account.add_token(token)
            elif digest(token) not in account.tokens or now - (ticket.used_at or 0) > REPEAT_MS:
                raise refusal

        return SignedIn(self.admitted(await self.update(found.id, use), token), token)

    async def issue_own_code(self, holder: SignedIn, expires_at: int) -> str:
        code = new_code(PASS_LENGTH)
        ticket = Pass(digest=digest(code), expires_at=expires_at)
        await self.update_own(holder, lambda account: setattr(account, "code", ticket))
        return code

    async def issue_code(self, player: str, expires_at: int | None, *, sign_out: bool) -> str:
        code = new_code(PASS_LENGTH)

        def issue(account: Account) -> None:
            if sign_out:
                account.sign_out()
            account.code = Pass(digest=digest(code), expires_at=expires_at)

        await self.update(player, issue)
        return code

    async def enrol(self, tournament: str, names: Sequence[str], now: Moment) -> list[tuple[Account, str]]:
        """An account and its invitation code for each roster name."""
        enrolled, change = [], Change()
        for name in names:
            account, code = _new_account(name, now), new_code(PASS_LENGTH)
            account.tournament, account.code = tournament, Pass(digest=digest(code), expires_at=None)
            own = self._change(None, None, account)
            change.put |= own.put
            change.scores += own.scores
            enrolled.append((account, code))
        await self._store.write(change)
        return enrolled

    async def update(self, player: str, edit: Callable[[Account], None]) -> Account:
        while True:
            (doc,) = await self._store.get(keys.player(player))
            if doc is None:
                raise no_such_player()
            old, new = Account.model_validate_json(doc), Account.model_validate_json(doc)
            edit(new)
            change = self._change(doc, old, new)
            await Names(self._store).exchange(change, player, old.reserved_name, new.reserved_name)
            if await self._store.write(change):
                return new

    async def update_own(self, holder: SignedIn, edit: Callable[[Account], None]) -> Account:
        """A device that was signed out a moment ago changes nothing."""
        return await self.update(holder.account.id, lambda account: edit(self.admitted(account, holder.token)))

    async def delete(self, player: str) -> None:
        key = keys.player(player)
        while doc := (await self._store.get(key))[0]:
            account = Account.model_validate_json(doc)
            change = Change({key: doc}, dict.fromkeys([key, *_indexes(account)]))
            change.scores = [(index, player, None) for index, _, _ in places_in_lists(account)]
            await Names(self._store).exchange(change, player, account.reserved_name, None)
            await self._store.write(change)

    @staticmethod
    def _change(doc: str | None, old: Account | None, new: Account) -> Change:
        added, key = _indexes(new) - _indexes(old), keys.player(new.id)
        return Change(
            expect={key: doc, **dict.fromkeys(added)},
            put={
                key: new.model_dump_json(),
                **dict.fromkeys(_indexes(old) - _indexes(new)),
                **dict.fromkeys(added, new.id),
            },
            scores=places_in_lists(new),
        )
