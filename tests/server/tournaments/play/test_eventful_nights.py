"""Seeded tournaments in which everything that can go wrong does."""

from contextlib import suppress
from random import Random

import pytest

from crescent_server.tournaments.acts import admission, controls, corrections, entry_transfer, reversal
from crescent_server.tournaments.formats import FORMATS
from crescent_server.tournaments.model import events
from crescent_server.tournaments.model.state import Entrant
from crescent_server.tournaments.play.apply import apply
from crescent_shared.language import Refusal
from tests.support.night import Night

SEEDS, STEPS, ROOM = range(12), 60, 1000
PLANS = {
    **{name: (name, {}) for name in FORMATS},
    **{f"{name} league": (name, {"window": 600}) for name, format in FORMATS.items() if not format.eliminates},
    "best of three": ("knockout", {"best_of": 3}),
    "series with a final": ("series", {"rounds": 2, "drop": 1, "finalists": 3}),
}
every_plan = pytest.mark.parametrize("plan", PLANS)


class Eventful(Night):
    def __init__(self, plan, seed):
        self.random, self.times, self.made = Random(seed), [0], 0
        format, options = PLANS[plan]
        super().__init__(format, [f"p{number}" for number in range(self.random.randint(2, 9))], **options)

    def store(self, decision):
        self.times.append(self.now)
        super().store(decision)

    def new_id(self):
        self.made += 1
        return f"new{self.made}"

    def anyone(self):
        return f"id:{self.random.choice(self.state.entries()).holder}"

    def cards(self, _player):
        return self.random.choice([None, 0, 5, 5, 40, 96])

    def undoable_act(self):
        random, who = self.random, self.anyone()
        round, place = random.randint(1, len(self.state.rounds) or 1), random.choice([None, 1, 2, 3])
        acts = [
            (admission.withdraw, who),
            (admission.disqualify, who),
            (corrections.correct, round, who, place, random.random() < 0.3),
            (corrections.rerun,),
            (entry_transfer.hand_over, who, self.new_id()),
            (controls.cancel,),
        ]
        return random.choices(acts, [3, 3, 4, 1, 2, 0.5])[0]

    def step(self):
        random, heats = self.random, self.open_heats() if self.state.open_round else []
        newcomer = self.new_id()
        steps = [
            (14 if heats else 0, lambda: self.report(*random.choice(heats), self.cards)),
            (5, lambda: self.act(controls.open_next, None)),
            (5, lambda: self.act(*self.undoable_act())),
            (2, lambda: self.act(admission.admit, self.anyone(), [], ROOM)),
            (2, lambda: self.act(reversal.undo, None, ROOM)),
            (1, lambda: self.act(reversal.undo, random.randint(1, self.state.lines_logged or 1), ROOM)),
            (1, lambda: self.join(self.anyone()[3:])),
            (1, lambda: self.act(entry_transfer.hand_over, self.anyone(), self.anyone()[3:])),
            (1, lambda: self.wait(200_000)),
            (0.5, lambda: self.act(admission.add_roster, [Entrant(id=newcomer, name=newcomer)], ROOM)),
        ]
        with suppress(Refusal):
            random.choices([step for _, step in steps], [weight for weight, _ in steps])[0]()


def stages(plan):
    """Each night after each of its steps."""
    for seed in SEEDS:
        night = Eventful(plan, seed)
        for _ in range(STEPS):
            night.step()
            yield night


def endings(plan):
    for seed in SEEDS:
        night = Eventful(plan, seed)
        for _ in range(5 * seed):
            night.step()
        while night.state.main_rounds is None and len(night.state.entrants) < 30:
            night.act(reversal.undo, None, ROOM) if night.state.cancelled else night.join(night.new_id())
            with suppress(Refusal):
                night.act(controls.open_next, None)
        for _ in range(100):
            if night.state.open_round:
                night.leg(night.cards)
            elif not night.state.is_over:
                night.act(controls.open_next, None)
        yield night


@every_plan
def test_it_always_ends_with_everyone_placed(plan):
    for night in endings(plan):
        view = night.view
        assert view.phase == "finished" and (view.cancelled or view.round == view.rounds)
        assert {row.id for row in view.standings} >= set(map(night.state.holder, night.state.seeds))
        assert [row.place for row in view.standings] == sorted(row.place for row in view.standings)


@every_plan
def test_the_log_replays_to_the_same_state(plan):
    for night in endings(plan):
        state = None
        for entry, at in zip(night.entries, night.times, strict=True):
            for event in events.EVENTS.validate_json(entry):
                state = apply(state, event, at)
        assert state == night.state == type(state).model_validate_json(state.model_dump_json())


@every_plan
def test_nobody_is_entered_or_paired_twice(plan):
    for night in stages(plan):
        state = night.state
        ids, holders = [entry.id for entry in state.entries()], [entry.holder for entry in state.members()]
        names = [entrant.name for entrant in state.entrants.values()]
        seated = [player for pair in night.pairs for player in pair] if state.rounds else []
        assert all(len(some) == len(set(some)) for some in (ids, holders, names, state.seeds, seated))
        assert set(seated) <= set(state.seeds) <= set(state.entrants)


@every_plan
def test_an_undo_straight_after_an_act_restores_the_standings(plan):
    undone = 0
    for night in stages(plan):
        if night.random.random() < 0.6:
            continue
        before, lines = night.view, night.state.lines_logged
        with suppress(Refusal):
            night.act(*night.undoable_act())
        if night.state.lines_logged > lines and night.state.log[-1].before:
            night.act(reversal.undo, night.state.lines_logged, ROOM)
            assert (standings_of(night.view), night.view.phase) == (standings_of(before), before.phase)
            undone += 1
    assert undone > 50


def standings_of(view):
    return {row.id: row for row in view.standings}


@every_plan
def test_every_entrant_is_told_something_and_the_log_can_be_read(plan):
    for number, night in enumerate(stages(plan)):
        if number % 10 == 0:
            assert all(night.notices(player) for player in list(night.state.entrants)[:3])
            assert all(line.text for line in night.account.log)


def test_closing_a_round_during_its_check_in_says_to_start_it():
    night = Night("series", "ab")
    night.act(controls.open_next, None)
    with pytest.raises(Refusal, match="Start it first"):
        night.act(controls.close_round, None)
