"""How much a room's log may hold besides moves.

In the lobby the log restarts when it is long. From the countdown to the rematch it cannot, so it is capped.
"""

from crescent_server.race.state import Room
from crescent_shared.codes import Code
from crescent_shared.language import Refusal

LOBBY_EVENTS_KEPT = 2000
ASIDES_A_RACE, ASIDES_A_RACER = 2000, 20  # chat, mutes and the comings of those who do not race
RETURNS_A_RUN = 2000
PEEKS_A_RUN = 100
LOOKERS_A_RACE = 5000  # with a name, at open boards
SEARCHES_A_RUN = 300  # for hints; following a line takes none
NAMES_KEPT = 1000  # in each of a room's lists of ids


def require_space_for_aside(room: Room) -> None:
    race = room.shown_race
    if race and room.asides >= ASIDES_A_RACE + ASIDES_A_RACER * len(race.runs):
        raise Refusal(Code.LIMIT, "This room has been too busy. Chat and new seats are closed until the rematch.")


def require_space_for_arrival(room: Room, player: str) -> None:
    """A racer has an allowance of their own, so that nobody else can use up their way back."""
    run = room.shown_race.runs.get(player) if room.shown_race else None
    if run is None:
        require_space_for_aside(room)
    elif run.returns >= RETURNS_A_RUN:
        raise Refusal(
            Code.LIMIT, "You have come back to this race {count} times, which is the most.", count=RETURNS_A_RUN
        )
