"""What people are shown of a tournament."""
