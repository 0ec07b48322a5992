"""On the full screen."""
