"""The players of one round, each known by rank: 0 is the highest."""

from collections import Counter
from collections.abc import Sequence

from crescent_server.tournaments.formats.base import SwissPlayer

BYE_SCORE = -1


class Pool:
    """In an odd field the bye is one more member, ranked last, so that a pairing always covers every member."""

    def __init__(self, players: Sequence[SwissPlayer]) -> None:
        ranks = {player.id: rank for rank, player in enumerate(players)}
        self.size = self.bye = len(players)
        self.members = list(range(self.size + self.size % 2))
        self.scores = [*(player.half_points for player in players), BYE_SCORE]
        self.floats = [*(tuple(player.floats) for player in players), (0, 0)]
        self.free_points = [player.free_points for player in players]
        self.unplayed = [player.unplayed or 0 for player in players]
        self.gives_bye_by_seed = any(player.unplayed is None for player in players)
        self.met = [Counter(ranks[rival] for rival in player.met if rival in ranks) for player in players]
        self.most_met = max(map(len, self.met), default=0)

    def enough(self, rounds: int = 1) -> int:
        """Any even number of players from this many up can play `rounds` without a repeat, whoever they are.

        Each then has half of them still to meet, which by Dirac's theorem is sufficient.
        """
        return 2 * (self.most_met + rounds)


def due_a_bye(free_points: Sequence[int]) -> list[int]:
    fewest = min(free_points, default=0)
    return [player for player, points in enumerate(free_points) if points == fewest]
