"""The solver and the bots. Only `beam` needs Numba, and only `search` and `bots` load it."""
