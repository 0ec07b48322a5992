"""The solver's hints and reviews."""
