"""The terminal client. `crescent_cli.connection` is the public library for bots; the rest is private."""
