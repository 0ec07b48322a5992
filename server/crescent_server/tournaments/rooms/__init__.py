"""The side of a tournament's rooms: why they exist, the orders that they obey and what they report."""
