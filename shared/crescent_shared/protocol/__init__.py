"""The wire: one closed family of messages per direction."""

PROTOCOL = 1
