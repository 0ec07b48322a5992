"""What outlives a room: players, finished races, leaderboards and deals, as documents and sorted sets."""
