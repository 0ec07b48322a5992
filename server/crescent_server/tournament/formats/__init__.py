"""The ways in which a tournament pairs and scores. Each is a module behind `base.Format`."""

from crescent_server.tournament.formats.base import Format
from crescent_server.tournament.formats.first_scoring import FirstKnockout, FirstRoundRobin, FirstSwiss
from crescent_server.tournament.formats.knockout import Knockout
from crescent_server.tournament.formats.round_robin import RoundRobin
from crescent_server.tournament.formats.second_scoring import SecondSwiss
from crescent_server.tournament.formats.series import Series
from crescent_server.tournament.formats.swiss import Swiss
from crescent_server.tournament.state import Tournament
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
