"""One server process, in which the features are joined."""
