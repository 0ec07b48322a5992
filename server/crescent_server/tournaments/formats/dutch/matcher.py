"""Cheapest perfect matchings, and choosing among those that cost the same. It knows nothing of Swiss rules."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush

import rustworkx

Pair = tuple[int, int]  # the smaller number first
Pairs = list[Pair]
Cost = Callable[[int, int], int | None]  # of a pair; None forbids it
TieBreak = Callable[[int, int], int]
Accept = Callable[[Pairs], bool]

# rustworkx counts in 128 bits, and needs some of them for its sums.
MAX_COST = 2**112
_SPARE_PAIRS = 16


def ordered(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def cheapest(members: Iterable[int], cost: Cost) -> Pairs | None:
    """None if they cannot all be paired."""
    nodes = sorted(members)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(nodes)
    for a, first in enumerate(nodes):
        graph.add_edges_from(
            [(a, b, price) for b in range(a + 1, len(nodes)) if (price := cost(first, nodes[b])) is not None]
        )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=MAX_COST.__sub__)
    return sorted(ordered(nodes[a], nodes[b]) for a, b in matching) if 2 * len(matching) == len(nodes) else None


def cheapest_first(members: Iterable[int], cost: Cost) -> Iterator[Pairs]:
    """Every perfect matching in order of cost, by Murty's method. The first takes only one search."""
    everyone = set(members)
    queue: list[tuple[int, Pairs, int, set[Pair]]] = []

    def search(kept: Pairs, banned: set[Pair]) -> None:
        def unless_banned(first: int, second: int) -> int | None:
            return None if (first, second) in banned else cost(first, second)

        rest = cheapest(everyone.difference(*kept), unless_banned if banned else cost)
        if rest is not None:
            heappush(queue, (_total(kept + rest, cost), kept + rest, len(kept), banned))

    search([], set())
    while queue:
        _, pairs, kept, banned = heappop(queue)
        yield pairs
        for place in range(kept, len(pairs)):
            search(pairs[:place], banned | {pairs[place]})


def _total(pairs: Pairs, cost: Cost) -> int:
    return sum(cost(*pair) or 0 for pair in pairs)


class Matcher:
    """Holds a cheapest matching among those that `accept` allows, and moves only to others that are as cheap."""

    def __init__(self, members: Iterable[int], cost: Cost, accept: Accept) -> None:
        self.fixed: Pairs = []
        self.rivals: dict[int, int] = {}  # of the members who are not fixed
        self._cost, self._accept = cost, accept
        self._search(members, cost)

    def fix(self, member: int) -> None:
        """Makes the member's present pair final."""
        rival = self.rivals.pop(member)
        del self.rivals[rival]
        self.fixed.append(ordered(member, rival))

    def restrict(self, member: int, rivals: Iterable[int]) -> None:
        """From now on the member meets one of `rivals`, which must include the present one."""
        cost, allowed = self._cost, {member, *rivals}

        def restricted(first: int, second: int) -> int | None:
            if member in (first, second) and not (first in allowed and second in allowed):
                return None
            return cost(first, second)

        self._cost = restricted

    def refine(self, tie_break: TieBreak) -> None:
        """From now on only the matchings that are least by `tie_break` count as cheapest."""
        self._cost = self.favour(tie_break)

    def favour(self, tie_break: TieBreak) -> Cost:
        """Moves to a matching that is least by `tie_break`. Returns the cost that says so."""
        cost, present = self._cost, _total(self._pairs(), tie_break)

        # No tie-break can save more than its present total, so a step in cost outweighs it.
        def combined(first: int, second: int) -> int | None:
            price = cost(first, second)
            return None if price is None else price * (present + 1) + tie_break(first, second)

        if present:
            self._search(list(self.rivals), combined)
        return combined

    def prefer(self, member: int, options: Sequence[int]) -> bool:
        """Gives the member the earliest of `options` that costs no more. False if none does."""
        first = next((option for option in options if self._cost(*ordered(member, option)) is not None), None)
        if first is None:
            return False
        if self.rivals[member] != first and not self._swap(member, first):
            places = {ordered(member, option): place for place, option in enumerate(options)}
            self.favour(lambda a, b: places.get((a, b), len(options)) if member in (a, b) else 0)
        return self.rivals[member] in options

    def _swap(self, member: int, rival: int) -> bool:
        """Pairs the two by changing a few pairs only, which in a large field nearly always saves a full search."""
        pairs = self._pairs()
        broken = {ordered(one, self.rivals[one]) for one in (member, rival)}
        for spare in ([], pairs[:: len(pairs) // _SPARE_PAIRS + 1]):
            old = broken.union(spare)
            new = cheapest({one for pair in old for one in pair} - {member, rival}, self._cost)
            if new is None:
                continue
            new.append(ordered(member, rival))
            untouched = [pair for pair in pairs if pair not in old]
            if _total(new, self._cost) == _total(list(old), self._cost) and self._accept(self.fixed + untouched + new):
                self._adopt(new)
                return True
        return False

    def _search(self, members: Iterable[int], cost: Cost) -> None:
        self._adopt(next(pairs for pairs in cheapest_first(members, cost) if self._accept(self.fixed + pairs)))

    def _adopt(self, pairs: Pairs) -> None:
        for first, second in pairs:
            self.rivals[first], self.rivals[second] = second, first

    def _pairs(self) -> Pairs:
        return [(member, rival) for member, rival in self.rivals.items() if member < rival]
