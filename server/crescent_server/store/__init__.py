"""Logs, documents and sorted sets, kept in SQLite or Redis."""
