"""A tournament as stored, and what can be read straight from that."""
