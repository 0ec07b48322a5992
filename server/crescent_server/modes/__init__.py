"""The ways to start a game besides a hosted room. Each has its origin, its services and what it stores."""
