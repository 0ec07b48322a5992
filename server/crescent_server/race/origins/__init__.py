"""Why a room exists. Each origin is a module, and owns how its rooms seat, start, seal and report."""

from typing import Annotated

from pydantic import Field

from crescent_server.race.origins.challenge import Challenge
from crescent_server.race.origins.daily import Daily
from crescent_server.race.origins.hosted import Hosted
from crescent_server.race.origins.practice import Practice
from crescent_server.race.origins.tournament import TournamentHeat

AnyOrigin = Annotated[Hosted | TournamentHeat | Daily | Challenge | Practice, Field(discriminator="kind")]
