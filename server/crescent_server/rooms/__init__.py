"""A room on a node: its log, its audience, and what its players ask."""
