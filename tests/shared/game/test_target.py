"""A game that is won before every card is home."""

import pytest

from crescent_shared.game.collect import collect
from crescent_shared.game.record import FORMAT, Record
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.game.verdict import verify
from crescent_shared.language import Refusal
from tests.support.lines import SEED, line_to
from tests.support.tables import table

FIVE = tuple(line_to(Game.from_seed(SEED, Rules()), 5))


def test_a_game_is_won_at_its_target_and_takes_no_further_move():
    *before, won = Record(SEED, moves=FIVE, target=5).games()
    assert {game.state for game in before} == {"playing"} and (won.state, won.legal_moves()) == ("won", [])
    assert verify(Record(SEED, moves=(*FIVE, "*"), target=5))["error"]["code"] == "game_over"


def test_a_record_carries_only_a_target_below_96():
    record = Record(SEED, moves=FIVE, target=5)
    assert Record.from_json(record.to_json()) == record and "target" not in Record(SEED).to_json()


@pytest.mark.parametrize("target", [0, 97, 32.0, "32", True])
def test_a_record_with_a_wrong_target_is_refused(target):
    with pytest.raises(Refusal, match="from 1 to 96"):
        Record.from_json({"format": FORMAT, "seed": SEED, "moves": [], "target": target})


def test_auto_collect_stops_at_the_target():
    whole = table("4C 3C 2C")
    game = Game(whole.rules, whole.position, target=95)
    assert game.play_all(collect(game)).state == "won" and len(collect(game)) == 2
