"""A result's link holds its race's id, and is passed round. It must not give away the code that opens the room."""

import hashlib
from typing import NamedTuple

from crescent_server.race.record import Deal
from crescent_server.randomness import new_id, new_seed
from crescent_shared.names.typed import CODE_ALPHABET


class Veil(NamedTuple):
    """The code is enciphered and not left out, so that the id of a race under way still finds its room."""

    secret: str

    def new_deal(self, room: str) -> Deal:
        return Deal(race=self.race_in(room, new_id()), seed=new_seed())

    def race_in(self, room: str, unique: str) -> str:
        return f"{self._shifted(room, unique, 1)}-{unique}"

    def rooms_of(self, race: str) -> tuple[str, str]:
        """One of the two: a tournament's races, and those of earlier releases, show the code as it is."""
        code, _, unique = race.partition("-")
        return self._shifted(code, unique, -1), code

    def _shifted(self, code: str, unique: str, direction: int) -> str:
        steps = hashlib.shake_256(f"{self.secret}/{unique}".encode()).digest(len(code))
        places = (CODE_ALPHABET.find(letter) + direction * step for letter, step in zip(code, steps, strict=True))
        return "".join(CODE_ALPHABET[place % len(CODE_ALPHABET)] for place in places)
