"""The ways to start a game besides a hosted room: Race now, the daily deal, challenges and solo."""
