"""What client and server have in common: the rules, the wire and the solver."""
