"""Practice: one game for each player, with undo and hints."""
