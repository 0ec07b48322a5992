"""What every node must hear of, though no log holds it."""

from pydantic import BaseModel

ACTS_KEPT = 5000
CHANGES_KEPT = 1000


class Notice(BaseModel):
    number: int = 0
    text: str = ""
    until: int = 0  # on the calendar


class Act(BaseModel):
    """Something that the operator did. It holds no name, so that erasing a player need not look here."""

    at: int  # on the calendar
    act: str
    subject: str = ""  # an id or a code
    detail: str = ""


class ChangedAccount(BaseModel):
    player: str
