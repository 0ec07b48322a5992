"""Of a bracket's equally good pairings, the one that the Dutch system would come to first."""

from collections.abc import Collection, Sequence
from functools import partial

from crescent_server.tournaments.formats.dutch.matcher import Matcher


def pair_moved_down(matcher: Matcher, moved_down: Sequence[int], residents: Sequence[int]) -> None:
    """First who is paired here at all, the highest first. Then each takes the highest resident possible."""
    staying = []
    for player in moved_down:
        if matcher.rivals[player] in residents or matcher.prefer(player, residents):
            matcher.restrict(player, residents)
            staying.append(player)
    for player in staying:
        matcher.prefer(player, [resident for resident in residents if resident in matcher.rivals])
        matcher.fix(player)


def pair_residents(matcher: Matcher, residents: Sequence[int]) -> None:
    """The upper half meets the lower. Exchanges between the halves come first, to keep them as few as can be."""
    upper = _exchange(matcher, residents)
    lower = sorted(set(residents).difference(upper))
    for player in upper:
        options = [rival for rival in lower if rival > player]
        matcher.prefer(player, options)
        rival = matcher.rivals[player]
        matcher.fix(player)
        lower.remove(rival)
        # One who has to float would otherwise be tried, in a full search, for every player that follows.
        for passed in options[: options.index(rival)]:
            if matcher.rivals[passed] > residents[-1] and not matcher.prefer(passed, upper[upper.index(player) + 1 :]):
                lower.remove(passed)


class _Halves:
    """The upper half is whoever leads a pair: the higher of its two players.

    At first that is meant to be the highest residents. One who ends up in the other half has been exchanged.
    """

    def __init__(self, matcher: Matcher, residents: Sequence[int]) -> None:
        self._matcher, self._residents = matcher, residents
        self._places = {player: place for place, player in enumerate(residents)}
        self.size = len(self.leaders())
        # Fewest exchanges, then the nearest to the middle in all. No exchange at all costs nothing.
        each = self.size * len(residents)
        self._unless_leading = {one: self.size - self._places[one] for one in residents[: self.size]}
        self._if_leading = {one: each + self._places[one] - self.size for one in residents[self.size :]}

    def leaders(self) -> list[int]:
        return [player for player in self._residents if self._leads(player, self._matcher.rivals[player])]

    def _leads(self, player: int, rival: int) -> bool:
        return player < rival and rival in self._places

    def would_exchange(self, player: int, rival: int) -> bool:
        return self._leads(player, rival) != (self._places[player] < self.size)

    def is_exchanged(self, player: int) -> bool:
        return self.would_exchange(player, self._matcher.rivals[player])

    def cost_of_exchanges(self, first: int, second: int) -> int:
        own = self._if_leading if second in self._places else self._unless_leading
        return own.get(first, 0) + self._unless_leading.get(second, 0)

    def count_unexchanged(self, among: Collection[int], first: int, second: int) -> int:
        sides = (first, second), (second, first)
        return sum(player in among and not self.would_exchange(player, rival) for player, rival in sides)


def _exchange(matcher: Matcher, residents: Sequence[int]) -> list[int]:
    """Settles the upper half."""
    halves = _Halves(matcher, residents)
    if not halves.size:
        return []
    matcher.refine(halves.cost_of_exchanges)
    _exchange_earliest(matcher, halves, residents[: halves.size][::-1])
    _exchange_earliest(matcher, halves, residents[halves.size :])
    return halves.leaders()


def _exchange_earliest(matcher: Matcher, halves: _Halves, players: Sequence[int]) -> None:
    """Of the exchanges that still tie, takes the one whose players come earliest in `players`."""
    while (player := next(filter(halves.is_exchanged, players), None)) is not None:
        place = players.index(player)
        earlier = set(players[:place])
        matcher.favour(partial(halves.count_unexchanged, earlier))
        if not any(map(halves.is_exchanged, earlier)):
            # The search may have wandered off to a later exchange.
            rivals = [rival for rival in matcher.rivals if rival != player and halves.would_exchange(player, rival)]
            if matcher.rivals[player] not in rivals:
                matcher.prefer(player, rivals)
            matcher.restrict(player, rivals)
            players = players[place + 1 :]
