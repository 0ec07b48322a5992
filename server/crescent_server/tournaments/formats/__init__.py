"""The ways in which a tournament pairs and scores. Each is a module behind `base.Format`."""

from crescent_server.tournaments.formats.base import Format
from crescent_server.tournaments.formats.first_scoring import FirstKnockout, FirstRoundRobin, FirstSwiss
from crescent_server.tournaments.formats.knockout import Knockout
from crescent_server.tournaments.formats.round_robin import RoundRobin
from crescent_server.tournaments.formats.second_scoring import SecondSwiss
from crescent_server.tournaments.formats.series import Series
from crescent_server.tournaments.formats.swiss import Swiss
from crescent_server.tournaments.model.state import Tournament
from crescent_shared.protocol.vocabulary import FormatName

FORMATS: dict[FormatName, Format] = {format.name: format for format in (Series(), Swiss(), Knockout(), RoundRobin())}
FINAL = FORMATS["knockout"]  # how finalists play on, after the main rounds
SCORING = 3
_EARLIER: dict[int, dict[FormatName, Format]] = {
    1: {format.name: format for format in (FirstSwiss(), FirstKnockout(), FirstRoundRobin())},
    2: {"swiss": SecondSwiss()},
}


def scorer(tournament: Tournament, stage: FormatName) -> Format:
    """The format, with the scoring that the tournament began under."""
    return _EARLIER.get(tournament.scoring, {}).get(stage, FORMATS[stage])
