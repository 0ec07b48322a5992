"""A tournament: a pure state machine on the same kind of log as a room, and what runs it."""
