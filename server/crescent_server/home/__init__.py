"""The first screen: what is the player's own, what is waiting for them, and who is about."""
