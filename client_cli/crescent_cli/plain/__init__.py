"""The line-by-line client, for pipes and screen readers."""
