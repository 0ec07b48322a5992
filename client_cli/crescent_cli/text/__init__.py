"""Turning things into lines of text, for the plain client and the screens alike."""
