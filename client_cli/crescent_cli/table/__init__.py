"""The cards, and making moves with them."""
