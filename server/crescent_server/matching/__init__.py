"""Putting together players who want the same way to play. Pure."""
