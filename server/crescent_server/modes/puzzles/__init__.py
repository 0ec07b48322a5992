"""Puzzles for programs, and each player's puzzle rating. Our own clients make and judge puzzles themselves."""
