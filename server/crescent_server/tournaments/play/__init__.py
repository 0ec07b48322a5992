"""How a tournament goes on from round to round."""
