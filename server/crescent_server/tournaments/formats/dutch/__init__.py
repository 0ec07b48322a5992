"""FIDE's Dutch system (Handbook C.04.3, as of 2026) without colours. C1 to C21 are its numbers for the criteria."""
