"""Use cases, by subject. A service takes the node, an actor and a request, and returns the reply or refuses."""
