"""Challenges: a friend races the ghost of a run, whenever they like."""
