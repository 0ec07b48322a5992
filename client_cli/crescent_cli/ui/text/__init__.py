"""As lines of text."""
