"""What a person can do, by a command, on a screen or in plain mode."""
