"""The first screen: what is the player's own, and every way to start."""
