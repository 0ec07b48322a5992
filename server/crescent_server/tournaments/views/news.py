"""What everybody is told of a tournament, at the table too."""

from collections.abc import Iterator

from crescent_server.tournaments.formats import FORMATS
from crescent_server.tournaments.model.attendance import pairable
from crescent_server.tournaments.model.log import REPEATS_NO_MORE, LogLine
from crescent_server.tournaments.model.log_sentences import sentence, some_names, with_reason
from crescent_server.tournaments.model.state import Round, Tournament
from crescent_shared.durations import duration_words
from crescent_shared.language import Text

RECENT_LINES = 200
EXTENSIONS_TOLD = 3


def news_of(tournament: Tournament) -> Iterator[Text]:
    """It lasts as long as the round that it is about."""
    if tournament.is_over and not tournament.options.repeat:
        yield from (sentence(tournament, line) for line in tournament.log[-1:] if line.act == REPEATS_NO_MORE)
    if tournament.step == "break" and tournament.options.drop_in and not pairable(tournament):
        yield Text("Nobody is playing. It goes on as soon as somebody joins.")
    if tournament.shows_as_paused:
        pauses = [line for line in tournament.log[-RECENT_LINES:] if line.act == "pause"]
        yield from (with_reason(sentence(tournament, line), line) for line in pauses[-1:] if line.reason)
    if (latest := tournament.latest_round) and latest.is_restored and not tournament.is_over:
        yield Text(
            "The rerun of round {number} was undone. Games that were over before it count again.", number=latest.number
        )
    if (playing := tournament.open_round) is None or tournament.is_over:
        return
    of_round = [line for line in tournament.log[-RECENT_LINES:] if line.round == playing.number]
    lines = [line for line in of_round if not line.undone]
    rerun = next((line for line in reversed(lines) if line.act == "rerun"), None)
    if any(line.act == "cancel" and line.number > (rerun.number if rerun else 0) for line in of_round):
        yield Text("The cancellation was undone. Matches that were not over are played again, on a new deal.")
    elif rerun and not playing.is_restored:
        text = Text("Round {number} is void, and is played again on a new deal.", number=playing.number)
        yield with_reason(text, rerun)
    if FORMATS[playing.stage].eliminates:
        yield from _which_game(playing, tournament.options.best_of)
    since = max(rerun.number if rerun else 0, playing.leg.after_line if playing.leg else 0)
    extensions = [line for line in lines if line.act == "extend" and line.number > since]
    for line in extensions[-EXTENSIONS_TOLD:]:
        yield with_reason(_extension(tournament, playing, line), line)


def _which_game(playing: Round, best_of: int) -> Iterator[Text]:
    number = max((sum(not heat.void for heat in pairing.heats) for pairing in playing.pairings), default=0)
    if number > best_of:
        yield Text("A level match gets one more game; after a tie the higher seed goes on.")
    elif number and best_of > 1:
        yield Text("Game {number} of up to {most}.", number=number, most=best_of)


def _extension(tournament: Tournament, playing: Round, line: LogLine) -> Text:
    """The log names a match by its room, which means nothing to a hall."""
    seconds, _, room = line.detail.removeprefix("+").partition(" s ")
    for pairing, heat in playing.heats() if room else ():
        if heat.room == room:
            names = some_names([tournament.entrants[player].name for player in pairing.players])
            return Text("More time for {names}: {time}.", names=names, time=duration_words(int(seconds)))
    return sentence(tournament, line)
