"""Rewriting the store of an earlier release."""
