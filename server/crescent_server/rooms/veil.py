"""A result's link holds its race's id, and is passed round. It must not give away the code that opens the room."""

import hashlib
from typing import NamedTuple

from crescent_server.race.record import Deal
from crescent_shared.names.typed import CODE_ALPHABET


class Veil(NamedTuple):
    """The code is enciphered and not left out, so that the id of a race under way still finds its room."""

    secret: str

    def over(self, deal: Deal) -> Deal:
        return deal.model_copy(update={"race": self._shifted(deal.race, 1)})

    def lifted_from(self, race: str) -> str:
        return self._shifted(race, -1)

    def _shifted(self, race: str, direction: int) -> str:
        code, _, unique = race.partition("-")
        steps = hashlib.shake_256(f"{self.secret}/{unique}".encode()).digest(len(code))
        places = (CODE_ALPHABET.find(letter) + direction * step for letter, step in zip(code, steps, strict=True))
        return f"{''.join(CODE_ALPHABET[place % len(CODE_ALPHABET)] for place in places)}-{unique}"
