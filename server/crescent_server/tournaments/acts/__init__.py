"""What an organiser can do, and how it is undone."""
