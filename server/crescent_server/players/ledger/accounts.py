"""A player as stored: the one place that holds their name. Of tokens and keys only hashes are kept."""

from collections.abc import Collection, Sequence

from pydantic import BaseModel

from crescent_server.players.ledger.chores import Chore
from crescent_server.pushes.subscription import MOST_A_PLAYER, Subscription
from crescent_server.randomness import digest, new_seed
from crescent_server.store import keys
from crescent_server.store.interface import Change
from crescent_server.times import DAY_MS
from crescent_shared.protocol.given_names import guest_name
from crescent_shared.protocol.vocabulary import BotLevel, PushKind

TOKENS_KEPT = 20
IN_USE_MS = 30 * DAY_MS  # a token that has signed in this lately outlasts newer ones that never came back
TAG_LENGTH = 4  # of a digest: enough to tell a link from the last, and no help in guessing one


class LinkTerms(BaseModel):
    """What a personal link depends on until it is used."""

    makers: list[str]  # one, except that format 2 kept only who had made links in each tournament
    event: str | None  # it ends with this tournament's season; None if that was over already
    needs_trust: bool = True  # on a private server; false for the links of format 2


class Pass(BaseModel):
    """A one-time code that is exchanged for a token."""

    digest: str
    expires_at: int | None
    used_at: int | None = None
    terms: LinkTerms | None = None


class Account(BaseModel):
    id: str
    name: str
    revision: int = 0  # rises with each write
    bot: bool = False
    tournament: str | None = None  # a roster name belongs to its tournament, and reserves nothing
    created_at: int
    salt: str
    tokens: dict[str, int] = {}  # each with the calendar time at which it last came back, the latest last
    code: Pass | None = None
    key: str | None = None
    banned: bool = False
    banned_at: int = 0  # this and the next are on the calendar; the first release kept neither
    joined_at: int = 0
    ban_reason: str = ""
    trusted: bool = False  # on a private server, their personal links admit new people
    blocked: list[str] = []
    bot_level: BotLevel | None = None  # their rung on the ladder
    renamed_at: list[int] = []  # the latest times that they asked to be
    pushes: list[Subscription] = []  # the latest last
    pushes_off: list[PushKind] = []

    @property
    def is_barred(self) -> bool:
        """From the ratings. The ban that comes before a deletion has no date, and takes nothing from their rivals."""
        return self.banned and self.banned_at > 0

    @property
    def reserved_name(self) -> str | None:
        return None if self.tournament else self.name

    @property
    def public_name(self) -> str:
        """A name that an organiser typed shows only in their tournament."""
        return guest_name(self.id) if self.tournament else self.name

    def name_in(self, editions: Collection[str]) -> str:
        """In a tournament, given by its code and its earlier editions' codes."""
        return self.name if self.tournament in editions else self.public_name

    @property
    def name_for_operator(self) -> str:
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

    def add_token(self, token: str, calendar: int) -> None:
        if digest(token) not in self.tokens and len(self.tokens) >= TOKENS_KEPT:
            del self.tokens[min(self.tokens, key=lambda old: calendar - self.tokens[old] < IN_USE_MS)]
        self.tokens.setdefault(digest(token), 0)

    def note_use(self, token: str, calendar: int) -> None:
        self.tokens.pop(digest(token), None)
        self.tokens[digest(token)] = calendar

    def sign_out(self) -> None:
        """Nothing that was issued so far will sign in, and no token will be made again."""
        self.tokens, self.code, self.key, self.salt = {}, None, None, new_seed()

    def subscribe(self, device: Subscription) -> None:
        if device not in self.pushes:
            self.unsubscribe(device.id)
            self.pushes = [*self.pushes[1 - MOST_A_PLAYER :], device]

    def unsubscribe(self, device_id: str) -> None:
        self.pushes = [device for device in self.pushes if device.id != device_id]

    def end_spent_subscriptions(self) -> None:
        """Each lasts only while its token signs in."""
        self.pushes = [device for device in self.pushes if device.token in self.tokens and not self.banned]

    def shuns(self, organisers: Sequence[str]) -> bool:
        """An organiser can enter or appoint a player again, and chooses the title. Blocking them all must end that."""
        is_founder = not organisers or organisers[0] == self.id
        return not is_founder and set(organisers) <= {self.id, *self.blocked}

    def devices_for(self, kind: PushKind, organisers: Sequence[str]) -> list[Subscription]:
        return [] if kind in self.pushes_off or self.shuns(organisers) else self.pushes


class Deleted(BaseModel):
    """What stands in the place of a deleted account, so that no restore brings it back."""

    held_name: str | None = None  # until it is free for others
    banned_at: int = 0  # which may be later than the deletion
    was_barred: bool = False  # from the ratings, when it was deleted


def _ways_in(account: Account | None) -> set[str]:
    """The documents that lead from a secret to an account."""
    if account is None:
        return set()
    found = {keys.owner_of_token(token) for token in account.tokens}
    if account.code:
        found.add(keys.owner_of_pass(account.code.digest))
    if account.key:
        found.add(keys.owner_of_key(account.key))
    return found


def places_in_lists(account: Account) -> list[tuple[str, str, float | None]]:
    return [
        (keys.PLAYERS, account.id, -account.created_at),
        (keys.BANS, account.id, -account.banned_at if account.banned else None),
    ]


def writing(old: Account | None, new: Account) -> Change:
    """The account, the ways to it, and the chores that follow from what has changed."""
    added = _ways_in(new) - _ways_in(old)
    change = Change(
        expect=dict.fromkeys(added),
        put={
            keys.player(new.id): new.model_dump_json(),
            **dict.fromkeys(_ways_in(old) - _ways_in(new)),
            **dict.fromkeys(added, new.id),
        },
        scores=places_in_lists(new),
    )
    if old and (old.name, old.tournament) != (new.name, new.tournament):
        change.scores += [*_roster_entry(old), Chore("name", new.id, str(new.revision)).at_once()]
    if old and (old.banned, old.is_barred) != (new.banned, new.is_barred):
        change.scores.append(Chore("ban", new.id, str(new.revision)).at_once())
    return change


def deleting(old: Account, banned_at: int, *, was_barred: bool) -> Change:
    rest = Deleted(held_name=old.reserved_name, banned_at=banned_at, was_barred=was_barred)
    return Change(
        put={**dict.fromkeys([keys.player(old.id), *_ways_in(old)]), keys.deleted(old.id): rest.model_dump_json()},
        scores=[
            *((index, old.id, None) for index, _, _ in places_in_lists(old)),
            *_roster_entry(old),
            Chore("erase", old.id).at_once(),
        ],
    )


def concerns_connections(old: Account, new: Account) -> bool:
    """Whether a node that has the old account must be told."""
    lost_a_token = not old.tokens.keys() <= new.tokens.keys()
    shown = {"name", "tournament", "banned", "blocked", "pushes"}
    return lost_a_token or old.model_dump(include=shown) != new.model_dump(include=shown)


def _roster_entry(account: Account) -> list[tuple[str, str, float | None]]:
    """A roster's player has entered without asking, so only the account leads to that tournament."""
    return [(keys.entered(account.id), account.tournament, -account.created_at)] if account.tournament else []
