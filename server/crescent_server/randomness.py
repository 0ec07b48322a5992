"""Everything random that the server hands out."""

import hashlib
import secrets

from crescent_server.race.record import Deal
from crescent_shared.names.typed import CODE_ALPHABET


def new_code(length: int = 6) -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(length))


def new_id() -> str:
    return secrets.token_hex(6)


def new_seed() -> str:
    return secrets.token_hex(16)


def new_deal(room: str) -> Deal:
    return Deal(race=f"{room}-{new_id()}", seed=new_seed())


def room_of(race: str) -> str:
    """The room in whose `new_deal` that id was made, unless a `Veil` lies over it."""
    return race.partition("-")[0]


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


OWN_CODE_LENGTH = 16  # of a room that nobody is invited to: never typed, and too long to meet another room's
