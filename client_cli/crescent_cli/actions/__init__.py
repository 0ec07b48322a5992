"""What a person can do, whether by a command, on a screen or in plain mode."""
