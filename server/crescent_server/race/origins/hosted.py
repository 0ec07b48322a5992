"""A room that somebody opened, for whoever has its code."""

from typing import Literal

from crescent_server.race.origins.base import Origin


class Hosted(Origin):
    kind: Literal["hosted"] = "hosted"

    shown_as = "casual"
    is_open = True
    allows_peeking = True
