"""Rosters: lists, CSV files and workbooks. What is plain is read, and the rest is asked."""

from crescent_shared.roster.model import MAX_BYTES, MAX_ROSTER_NAME, Choices, Column, Doubt, Reading
from crescent_shared.roster.name_checks import check_names
from crescent_shared.roster.reader import read, read_roster
from crescent_shared.roster.text_file import ENCODINGS

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "MAX_ROSTER_NAME",
    "Choices",
    "Column",
    "Doubt",
    "Reading",
    "check_names",
    "read",
    "read_roster",
]
