"""A result in words, for its room and for its lasting address."""

from collections.abc import Iterator

from crescent_server.race.results import RATING_RULE, Names, Racer, Result, player_behind_ghost, to_be_rated
from crescent_server.race.state import Run
from crescent_shared.game.modes import MODES
from crescent_shared.game.position import ALL_HOME
from crescent_shared.language import Text
from crescent_shared.protocol.given_names import shown_name

JOINED_LATE = Text("You joined late, so this race counts in the tournament but not for your rating.")
WITH_A_BOT = Text("Not ranked: a bot takes part.")
WITH_A_GHOST = Text("Not ranked: the rival is a ghost.")
OPEN_BOARDS = Text("Not ranked: the boards were open to watchers.")
KNOWN_DEAL = Text("Not ranked: the deal was chosen, or seen before.")


def name_of(racer: Racer | Run, names: Names) -> Text:
    return shown_name(racer.id, racer.label or names[racer.id])


def cards_home(count: int) -> Text:
    return Text("All 96 cards home") if count == ALL_HOME else Text("{count} cards home", count=count)


def headline(result: Result, names: Names, reader: str | None, *, void: bool, is_corrected: bool) -> Text:
    if void:
        return Text("This race is void")
    if is_corrected:
        return Text("The organiser has corrected this result")
    first, *others = result.standings[:2]
    if not first.home:
        return Text("No card came home")
    if not others:
        return cards_home(first.home)
    if others[0].place == 1:
        return Text("First place is shared")
    if first.id == reader:
        return Text("You won")
    if player_behind_ghost(first.id):
        return Text("The ghost of {name} wins", name=name_of(first, names))
    return Text("{name} wins", name=name_of(first, names))


def ranking(result: Result, *, void: bool, struck: bool, rule: int = RATING_RULE) -> Text | None:
    """Nobody expects a run against the clock to be ranked."""
    rows = result.standings
    if struck:
        return Text("The operator has struck this race, so it counts for no board or rating.")
    if void or len(rows) == 1:
        return None
    if result.ranked:
        return Text("Ranked.") if to_be_rated(rows, rule) else None
    if result.open_boards:
        return OPEN_BOARDS
    if any(row.bot for row in rows):
        return WITH_A_BOT
    if any(player_behind_ghost(row.id) for row in rows):
        return WITH_A_GHOST
    if sum(1 for row in rows if row.moves) < 2:
        return Text("Not ranked: fewer than two players made a move.")
    return KNOWN_DEAL


def remarks(result: Result, reader: str | None) -> Iterator[Text]:
    """Of a hold it accuses nobody, and gives no reason that would teach a cheat."""
    for mode in (row.best_in for row in result.standings if row.id == reader and row.best_in):
        yield Text("That is your new best in {mode}!", mode=MODES[mode].title)
    held = [row.id for row in result.standings if row.doubts]
    if reader in held:
        yield Text(
            "Your run is held until the server's operator has looked at it, which can happen to anybody. "
            "It keeps its place here, and counts on boards and ratings if it is cleared."
        )
    elif held:
        yield Text("A held run keeps its place here. Boards and ratings leave it out unless the operator clears it.")
    if any(row.late and row.id == reader for row in result.standings):
        yield JOINED_LATE
    if any(row.barred for row in result.standings):
        yield Text("A player here has been banned, so boards and ratings leave their run out.")
    if result.awaits_check:
        yield Text("The race will be counted in a moment.")
