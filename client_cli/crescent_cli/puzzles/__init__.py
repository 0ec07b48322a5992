"""Puzzles. They need no server, which only keeps a player's rating for their other devices."""
