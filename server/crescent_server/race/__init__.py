"""A room and its races, as a pure state machine: commands decide events, and `apply` folds them in."""
