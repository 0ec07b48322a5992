"""The process itself: its settings, its metrics, its log and how it shares its time."""
