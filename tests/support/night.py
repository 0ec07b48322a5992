"""A tournament's state machine, with results made up by the test."""

from crescent_server.race.ranking import placed
from crescent_server.race.results import Person, Standing
from crescent_server.race.settings import Settings
from crescent_server.times import Moment
from crescent_server.tournament import concluding, entering, events, organising, play
from crescent_server.tournament.apply import apply
from crescent_server.tournament.formats import swiss_matching
from crescent_server.tournament.state import Entrant, Options, Tournament
from crescent_server.tournament.views import tournament_view
from crescent_shared.protocol.requests import TournamentCorrect
from crescent_shared.protocol.settings import TournamentOptions

BOSS = Person(id="boss", name="Boss")


def standing(player, home):
    """None is an absence."""
    state, moves = "won" if home == 96 else "stopped", 0 if home is None else 1
    return Standing(
        place=0, id=player, name=player, state=state, home=home or 0, moves=moves, time_ms=1000 if home else None
    )


def acting(act, *arguments, reason=""):
    return organising.perform(organising.Signature(BOSS, act.__name__, reason), lambda state: act(state, *arguments))


class Night:
    def __init__(self, format, players, **options):
        options = Options(**dict(TournamentOptions(**options)))
        self.state = Tournament(
            code="T", name="Night", format=format, options=options, settings=Settings.asked_for(), organisers=[BOSS]
        )
        self.now, self.entries = 0, [events.EVENTS.dump_json([events.Opened(tournament=self.state)])]
        for player in players:
            self.join(player)

    def decide(self, command):
        return command.decide(self.state, Moment(self.now, 0))

    def store(self, decision):
        self.entries.append(events.EVENTS.dump_json(list(decision.events)))
        for event in events.EVENTS.validate_json(self.entries[-1]):
            self.state = apply(self.state, event, self.now)

    def do(self, command):
        """And then the chores, as a node would."""
        self.store(self.decide(command))
        while not self.state.is_concluded:
            self.store(self.decide(concluding.conclude(self.state.facts, concluding.next_conclusions(self.state))))
        if self.state.step == "preparing":
            self.do(play.open_leg(*self.drawn(self.state), play.LegDeal(f"seed {self.state.rooms_made}", False, "n")))

    @staticmethod
    def drawn(state):
        draw = play.wanted_draw(state)
        if draw and draw.to_match:
            return draw, swiss_matching.pair(draw.to_match, draw.rounds_left)
        return draw, draw.pairings if draw else []

    def join(self, player, **fields):
        self.do(entering.join(Entrant(id=player, name=player, **fields), 1000))

    def act(self, act, *arguments, reason=""):
        self.do(acting(act, *arguments, reason=reason))

    def open_heats(self):
        return [(pairing, heat) for pairing, heat in self.state.latest_round.heats() if heat.is_open]

    def leg(self, home):
        """`home` gives each player's cards, or None for an absence."""
        for pairing, heat in self.open_heats():
            self.do(play.report(heat.room, placed([standing(player, home(player)) for player in pairing.players]), []))

    def round(self, **cards):
        self.act(organising.open_next, None)
        self.leg(cards.get)

    def correct(self, round, player, place, tied=False, reason=""):
        request = TournamentCorrect(tournament="T", round=round, player=player, place=place, tied=tied)
        self.act(organising.correct, request, reason=reason)

    @property
    def view(self):
        return tournament_view(self.state, self.now)

    @property
    def table(self):
        return [(row.place, row.id, row.points) for row in self.view.standings]

    @property
    def pairs(self):
        return [pairing.players for pairing in self.state.latest_round.pairings]
