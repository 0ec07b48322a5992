"""Pairs a Swiss round. Matching holds the interpreter lock, so only the worker process runs it."""

from collections.abc import Sequence

from crescent_server.tournaments.formats.base import SwissPlayer
from crescent_server.tournaments.formats.dutch.brackets import pair_brackets
from crescent_server.tournaments.formats.dutch.lookahead import looking_ahead
from crescent_server.tournaments.formats.dutch.pool import Pool


def pair(players: Sequence[SwissPlayer], rounds_left: int) -> list[list[str]]:
    """`players` come in order of score, then seed. `rounds_left` counts this round. A list of one is a bye."""
    pool = Pool(players)
    pairs = looking_ahead(pool, pair_brackets(pool), rounds_left)
    return [
        [players[rank].id for rank in pair if rank != pool.bye]
        for pair in sorted(pairs, key=lambda pair: (pool.bye in pair, pair))
    ]
