"""Identity, names, blocks, reports, a player's own data, and moderation."""
