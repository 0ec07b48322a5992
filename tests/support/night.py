"""A tournament's state machine, with results made up by the test."""

from crescent_server.race.ranking import placed
from crescent_server.race.results import Person, Standing
from crescent_server.race.settings import Settings
from crescent_server.times import Moment
from crescent_server.tournaments.acts import base, controls, corrections
from crescent_server.tournaments.formats import swiss_matching
from crescent_server.tournaments.model import events
from crescent_server.tournaments.model.state import Entrant, Options, Tournament
from crescent_server.tournaments.play import outcomes, registration, round_commands, timers
from crescent_server.tournaments.play.apply import apply
from crescent_server.tournaments.standings import standings
from crescent_server.tournaments.views.notices import STRANGER, told_to_each
from crescent_server.tournaments.views.tournament_views import report_view, tournament_view
from crescent_shared.protocol.settings import TournamentOptions

BOSS = Person(id="boss", name="Boss")


def standing(player, home):
    """None is an absence."""
    state, moves = "won" if home == 96 else "stopped", 0 if home is None else 1
    return Standing(place=0, id=player, state=state, home=home or 0, moves=moves, time_ms=1000 if home else None)


def acting(act, *arguments, reason="", ask_first=False):
    signature = base.Signature(BOSS, act.__name__, reason, ask_first)
    return base.perform(signature, lambda state: act(state, *arguments))


class Night:
    def __init__(self, format, players, **options):
        options = Options(**dict(TournamentOptions(**options)))
        self.state = Tournament(
            code="T", name="Night", format=format, options=options, settings=Settings.asked_for(), organisers=[BOSS]
        )
        self.now, self.entries = 0, [events.EVENTS.dump_json([events.Opened(tournament=self.state)])]
        for player in players:
            self.join(player)

    @property
    def moment(self):
        return Moment(self.now, self.now)

    def decide(self, command):
        return command.decide(self.state, self.moment)

    def store(self, decision):
        self.entries.append(events.EVENTS.dump_json(list(decision.events)))
        for event in events.EVENTS.validate_json(self.entries[-1]):
            self.state = apply(self.state, event, self.now)

    def do(self, command):
        """And then the chores, as a node would."""
        self.store(self.decide(command))
        while not self.state.is_concluded:
            self.store(self.decide(outcomes.conclude(self.state.facts, outcomes.next_conclusions(self.state))))
        if self.state.step == "preparing":
            first, *more = (f"seed {self.state.rooms_made + index}" for index in range(len(self.state.seeds)))
            self.do(round_commands.open_leg(*self.drawn(self.state), round_commands.LegDeal(first, False, "n", more)))

    def wait(self, ms):
        self.now += ms
        while self.decide(timers.advance()).events:
            self.do(timers.advance())

    @staticmethod
    def drawn(state):
        draw = round_commands.wanted_draw(state)
        if draw and draw.to_match:
            return draw, swiss_matching.pair(draw.to_match, draw.rounds_left)
        return draw, draw.pairings if draw else []

    def join(self, player, **fields):
        self.do(registration.join(Entrant(id=player, name=player, **fields), 1000))

    def act(self, act, *arguments, **manner):
        self.do(acting(act, *arguments, **manner))

    def open_heats(self):
        return [(pairing, heat) for pairing, heat in self.state.latest_round.heats() if heat.is_open]

    def report(self, pairing, heat, home):
        """`home` gives each player's cards, or None for an absence."""
        rows = [standing(self.state.holder(player), home(player)) for player in pairing.players_in(heat)]
        self.do(round_commands.report(heat.room, placed(rows)))

    def leg(self, home):
        for pairing, heat in self.open_heats():
            self.report(pairing, heat, home)

    def round(self, **cards):
        self.act(controls.open_next, None)
        self.leg(cards.get)

    def correct(self, round, player, place, tied=False, **manner):
        self.act(corrections.correct, round, player, place, tied, **manner)

    def notices(self, player):
        told = told_to_each(self.state, standings(self.state))
        return told.get(player, told[STRANGER]).part("en").notices

    @property
    def account(self):
        return report_view(self.state, self.moment, for_organiser=True, capacity=1000)

    @property
    def view(self):
        return tournament_view(self.state, self.moment)

    @property
    def table(self):
        return [(row.place, row.id, row.points) for row in self.view.standings]

    @property
    def pairs(self):
        return [pairing.players for pairing in self.state.latest_round.pairings]
