"""Finished races: the archive, ratings, leaderboards and profiles, and how they are published."""
