"""Each person's own part in a room: how they stand, what they may do, and what they are told."""
