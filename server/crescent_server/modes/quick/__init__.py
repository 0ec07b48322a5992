"""Race now."""
