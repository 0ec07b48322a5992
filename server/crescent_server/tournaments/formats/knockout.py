"""Winners go on, until one is left."""

from crescent_server.tournaments.formats import base
from crescent_server.tournaments.formats.base import Draw, Field, Format, absentees
from crescent_server.tournaments.model.state import Options, Pairing, Ranking, Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal


class Knockout(Format):
    name = "knockout"
    eliminates = has_fixed_field = True

    def rounds(self, options: Options, players: int) -> int:
        return base.halvings(players)

    def draw(self, field: Field) -> Draw:
        slots, seed_of = _later_slots(field) if field.played else _first_slots(field)
        pairs = zip(slots[::2], [*slots[1::2], None], strict=False)
        present = [[player for player in pair if player and player in field.able] for pair in pairs]
        return Draw(self.name, [sorted(players, key=seed_of.__getitem__) for players in present])

    def why_no_late_place(self, tournament: Tournament, newcomers: int) -> Refusal:
        return Refusal(Code.WRONG_PHASE, "The bracket is drawn, so nobody can be added.")

    def most_legs(self, options: Options) -> int:
        return options.best_of + 1

    def ranking(self, pairing: Pairing, options: Options) -> Ranking | None:
        """A level match gets one replay, and then goes to the higher seed."""
        if absent := absentees(pairing):
            return {player: None if player in absent else 1 for player in pairing.players}
        higher, lower = pairing.players
        wins, losses = match_score(pairing, higher)
        heats_left = options.best_of - len(pairing.outcomes)
        if abs(wins - losses) <= heats_left:
            return None
        return {higher: 1, lower: 2} if wins >= losses else {higher: 2, lower: 1}


def match_score(pairing: Pairing, player: str) -> tuple[int, int]:
    """The games that they have won, and lost."""
    (rival,) = (other for other in pairing.players if other != player)
    places = [(heat[player].place or 0, heat[rival].place or 0) for heat in pairing.outcomes]
    return sum(own < other for own, other in places), sum(own > other for own, other in places)


def bracket(size: int) -> list[int]:
    """Seeds from 0 in bracket order, so that the best meet last."""
    order = [0]
    while len(order) < size:
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return order


def _first_slots(field: Field) -> tuple[list[str | None], dict[str, int]]:
    """Who stands in each slot of the bracket, and each player's seed."""
    by_seed = dict(enumerate(field.seeds))
    slots = [by_seed.get(seed) for seed in bracket(2 ** base.halvings(len(field.seeds)))]
    return slots, {player: seed for seed, player in by_seed.items()}


def _later_slots(field: Field) -> tuple[list[str | None], dict[str, int]]:
    """The seeds are read back from the first round, since a final's are kept nowhere else."""
    first_round = field.played[0].pairings
    seeds = bracket(2 * len(first_round))
    seed_of = {
        player: seeds[2 * index + side]
        for index, pairing in enumerate(first_round)
        for side, player in enumerate(pairing.players)
    }
    return [pairing.winner for pairing in field.played[-1].pairings], seed_of
