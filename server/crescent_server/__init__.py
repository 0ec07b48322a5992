"""The race server. Nothing here is a public Python interface."""
