"""A Swiss event with made-up results, kept as the pairer sees it."""

from crescent_server.tournaments.formats.base import SwissPlayer


class Event:
    """Players are named by seed, from "1". `forfeits` and `draws` are shares of the games."""

    def __init__(self, count, random, draws=0.2, forfeits=0.1):
        self.random, self.draws, self.forfeits = random, draws, forfeits
        self.by_id = {str(seed): SwissPlayer(str(seed), 0, 0, []) for seed in range(1, count + 1)}

    @property
    def players(self):
        return sorted(self.by_id.values(), key=lambda player: (-player.half_points, int(player.id)))

    def play(self, pairs):
        for pair in pairs:
            one, *others = (self.by_id[id] for id in self.random.sample(pair, len(pair)))
            if not others or self.random.random() < self.forfeits:
                self._record(one, 2, -1, free=1)
                for absent in others:
                    self._record(absent, 0, 0)
            else:
                other, won = others[0], 1 if self.random.random() < self.draws else 2
                up = (one.half_points < other.half_points) - (one.half_points > other.half_points)
                self._record(one, won, up, met=[other.id])
                self._record(other, 2 - won, -up, met=[one.id])

    def play_at_random(self):
        """Gives histories that good pairing seldom would, with repeats and second byes."""
        ids = self.random.sample(list(self.by_id), len(self.by_id))
        self.play([ids[place : place + 2] for place in range(0, len(ids), 2)])

    def _record(self, player, half_points, float, free=0, met=()):
        self.by_id[player.id] = SwissPlayer(
            player.id,
            player.half_points + half_points,
            player.free_points + free,
            [*player.met, *met],
            (float, player.floats[0]),
            player.unplayed + (not met),
        )
