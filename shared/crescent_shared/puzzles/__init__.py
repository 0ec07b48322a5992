"""Puzzles: bring one more card home in so many moves. The page has a twin of this code, in `puzzles/`."""
