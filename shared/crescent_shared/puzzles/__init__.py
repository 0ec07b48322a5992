"""Puzzles: bring one more card home in so many moves. The page has a twin of each file, in `puzzles/`."""
