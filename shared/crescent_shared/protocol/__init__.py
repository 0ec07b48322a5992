"""The wire: one family of messages for each direction."""

PROTOCOL = 1
REVISION = 2  # a client that says so in its hello can apply changes to a large tournament's lists
