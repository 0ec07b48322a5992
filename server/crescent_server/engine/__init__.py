"""Runs logs of any kind: caches them, commits their events, and keeps their deadlines and chores."""
