"""Runs the state machines: loads them, commits their events, fans out, and fires deadlines."""
