"""A tournament, as a pure state machine on the same kind of log as a room."""
