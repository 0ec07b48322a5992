"""A result in words, for its room and for its lasting address."""

from crescent_server.race.results import Names, Racer, Result, player_behind_ghost
from crescent_server.race.state import Run
from crescent_shared.game.position import ALL_HOME
from crescent_shared.language import Text
from crescent_shared.protocol.given_names import shown_name

WITH_A_BOT = Text("Not ranked: a bot takes part.")
WITH_A_GHOST = Text("Not ranked: the rival is a ghost.")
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


def ranking(result: Result, *, void: bool) -> Text | None:
    """Nobody expects a run against the clock to be ranked."""
    rows = result.standings
    if void or len(rows) == 1:
        return None
    if result.ranked:
        return Text("Ranked.")
    if any(row.bot for row in rows):
        return WITH_A_BOT
    if any(player_behind_ghost(row.id) for row in rows):
        return WITH_A_GHOST
    if sum(1 for row in rows if row.moves) < 2:
        return Text("Not ranked: fewer than two players made a move.")
    return KNOWN_DEAL
