"""What every feature's services have in common, and those that span the features.

A service takes the node, an actor and a request, and returns the reply or refuses.
"""
