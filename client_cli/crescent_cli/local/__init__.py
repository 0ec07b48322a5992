"""This computer: the client's files, and what differs between systems."""
