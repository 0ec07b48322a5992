"""A room, from its lobby to its result."""
