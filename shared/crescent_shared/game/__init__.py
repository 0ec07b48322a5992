"""The rules of Crescent. Pure, and quick to import."""
