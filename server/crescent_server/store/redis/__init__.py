"""The store in Redis, for any number of nodes."""
