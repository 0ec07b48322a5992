"""The queue of Race now, and who races whom.

It is one stored document, which each node brings into line with its own connections.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pydantic import BaseModel

from crescent_shared.game.modes import ModeName

T = TypeVar("T")

FEWEST, MOST = 2, 4
WIDEST_SPREAD = 200  # of ratings in a race of four; beyond it, two pairs are better


def grouped(players: Sequence[T], rating: Callable[[T], int]) -> list[list[T]]:
    """Two or more players, cut at the widest gaps in rating, with nobody left over."""
    groups, uncut = [], [sorted(players, key=rating)]
    while uncut:
        group = uncut.pop()
        ratings = [rating(player) for player in group]
        if len(group) < MOST or (len(group) == MOST and ratings[-1] - ratings[0] <= WIDEST_SPREAD):
            groups.append(group)
        else:
            cut = _widest_gap(ratings)
            uncut += [group[:cut], group[cut:]]
    return groups


def _widest_gap(ratings: list[int]) -> int:
    """Of equal gaps, the one nearest the middle."""
    cuts = range(FEWEST, len(ratings) - FEWEST + 1)
    return max(cuts, key=lambda cut: (ratings[cut] - ratings[cut - 1], -abs(2 * cut - len(ratings))))


FILL_MS = 1000  # once there are two, so that a crowd can be sorted by rating
ANSWER_MS = 3000
MATCH_KEPT_MS = 30_000  # for a player whose line dropped as it was made


class Rival(BaseModel):
    id: str
    bot: bool


class Match(BaseModel):
    room: str
    mode: ModeName
    players: list[Rival]
    at: int


class Call(BaseModel):
    room: str
    at: int
    answered: bool = False


class Ticket(BaseModel):
    id: str
    node: str
    player: Rival
    mode: ModeName
    rating: int
    since: int
    avoids: list[str] = []  # those whom the player has blocked, and has been called with
    call: Call | None = None
    match: Match | None = None

    @property
    def pool(self) -> tuple[ModeName, bool]:
        """Programs meet only each other, since a race with one is not ranked."""
        return self.mode, self.player.bot

    @property
    def is_free(self) -> bool:
        return self.call is None and self.match is None

    def may_meet(self, other: "Ticket") -> bool:
        return other.player.id not in self.avoids and self.player.id not in other.avoids


@dataclass(eq=False)
class Wish:
    """What a node knows of one of its waiting players."""

    ticket: Ticket  # as it is first entered
    alone_at: int | None  # when nobody else will do
    answered: str | None = None  # the room of the last call that their connection answered
    avoids: frozenset[str] = frozenset()
    leaves: bool = False
    spent: str | None = None  # the room of a match that they have already raced


def _willing(tickets: Iterable[Ticket]) -> list[Ticket]:
    """As many as may all meet each other, the first first. Fewer than two only if no two may."""
    tickets = list(tickets)
    chosen = [ticket for ticket in tickets if _has_rival(ticket, tickets)][:1]
    for ticket in tickets:
        if chosen and ticket is not chosen[0] and all(map(ticket.may_meet, chosen)):
            chosen.append(ticket)
    return chosen


def _has_rival(ticket: Ticket, pool: Iterable[Ticket]) -> bool:
    return any(other is not ticket and ticket.may_meet(other) for other in pool)


def _races(pool: list[Ticket]) -> Iterator[list[Ticket]]:
    """By rating. Those whom a block keeps out of their group are then paired among themselves."""
    left_over: list[Ticket] = []
    for group in grouped(pool, lambda ticket: ticket.rating):
        race = _willing(group)
        left_over += [ticket for ticket in group if ticket not in race]
        if race:
            yield race
    while race := _willing(left_over)[:FEWEST]:
        left_over = [ticket for ticket in left_over if ticket not in race]
        yield race


class Queue(BaseModel):
    tickets: dict[str, Ticket] = {}  # by player

    def drop_stale(self, is_node_lost: Callable[[Ticket], bool], now: int) -> None:
        self._remove(
            ticket
            for ticket in self.tickets.values()
            if (now - ticket.match.at > MATCH_KEPT_MS if ticket.match else is_node_lost(ticket))
        )

    def follow(self, node: str, wishes: Collection[Wish], seated: Collection[str], now: int) -> None:
        """Makes that node's tickets those of its wishes. `seated` are the ids of those that have had their race."""
        wanted = {wish.ticket.id for wish in wishes if not wish.leaves}
        own = [ticket for ticket in self.tickets.values() if ticket.node == node and ticket.id not in wanted]
        self._remove(ticket for ticket in own if ticket.match is None or ticket.id in seated)
        for wish in wishes:
            if not wish.leaves:
                self._enter(wish)
        pools = self._free_pools()
        lonely = {ticket.id: ticket for pool in pools for ticket in pool if not _has_rival(ticket, pool)}
        out_of_time = [wish.ticket.id for wish in wishes if wish.alone_at is not None and now >= wish.alone_at]
        self._remove(lonely[ticket] for ticket in out_of_time if ticket in lonely)

    def _enter(self, wish: Wish) -> None:
        """A player has one ticket. Their newer one takes over any race that the older was given."""
        player = wish.ticket.player.id
        old = self.tickets.get(player)
        if old and old.id == wish.ticket.id:
            old.avoids = sorted(wish.avoids)
            if old.call and old.call.room == wish.answered:
                old.call.answered = True
        elif old is None or (old.since, old.id) < (wish.ticket.since, wish.ticket.id) or old.node == wish.ticket.node:
            match = old.match if old and old.match and old.match.room != wish.spent else None
            self.tickets[player] = wish.ticket.model_copy(update={"match": match})

    def match(self, now: int, new_room: Callable[[], str]) -> None:
        for room, tickets in self.called_to().items():
            self._conclude(room, tickets, now)
        for pool in self._free_pools():
            if len(pool) >= FEWEST and now >= sorted(ticket.since for ticket in pool)[FEWEST - 1] + FILL_MS:
                for group in _races(pool):
                    room = new_room()
                    for ticket in group:
                        ticket.call = Call(room=room, at=now)

    def _conclude(self, room: str, tickets: list[Ticket], now: int) -> None:
        silent = [ticket for ticket in tickets if ticket.call and not ticket.call.answered]
        if any(ticket.call and now < ticket.call.at + ANSWER_MS for ticket in silent):
            return
        self._remove(silent)
        present = [ticket for ticket in tickets if ticket.player.id in self.tickets]
        racers = _willing(present)
        for ticket in present:
            ticket.call = None
        for ticket in racers:
            ticket.match = Match(room=room, mode=ticket.mode, players=[racer.player for racer in racers], at=now)

    def called_to(self) -> dict[str, list[Ticket]]:
        """By room."""
        called: dict[str, list[Ticket]] = defaultdict(list)
        for ticket in self.tickets.values():
            if ticket.call:
                called[ticket.call.room].append(ticket)
        return called

    def _free_pools(self) -> list[list[Ticket]]:
        pools: dict[tuple[ModeName, bool], list[Ticket]] = defaultdict(list)
        for ticket in self.tickets.values():
            if ticket.is_free:
                pools[ticket.pool].append(ticket)
        return list(pools.values())

    def _remove(self, tickets: Iterable[Ticket]) -> None:
        for ticket in list(tickets):
            del self.tickets[ticket.player.id]
