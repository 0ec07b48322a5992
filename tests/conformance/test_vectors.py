"""Agreement with expected values made by other programs. They are not part of the project."""

import json
from pathlib import Path

import pytest

from crescent_shared.game.deal import deal
from crescent_shared.game.position import pile_text
from crescent_shared.game.record import FORMAT, Record
from crescent_shared.game.verdict import verify

VECTORS = Path(__file__).parents[3] / "shared" / "vectors"
pytestmark = pytest.mark.skipif(not VECTORS.is_dir(), reason="the outside test vectors are absent")


def vectors(name):
    rows = [json.loads(line) for line in (VECTORS / f"{name}.jsonl").read_text("utf-8").splitlines()]
    assert rows
    return rows


def test_deals():
    for row in vectors("deals"):
        assert [pile_text(pile) for pile in deal(row["seed"])] == row["piles"]


@pytest.mark.parametrize("name", ["games", "wins", "collect"])
def test_records(name):
    for row in vectors(name):
        record = Record.from_json(row)
        verdict = verify(record)
        found = {**verdict, "collect": verdict["collect"] is not None}
        assert verdict["valid"]
        assert {key: found[key] for key in row["expect"]} == row["expect"]
        if verdict["collect"]:
            assert record.start().play_all([*record.moves, *verdict["collect"]]).state == "won"


def test_games_played_in_pysolfc():
    for row in vectors("pysolfc"):
        data = {"format": FORMAT, "piles": row["piles"], "rules": {"transfer": True}, "moves": []}
        game = Record.from_json(data).start()
        for step in row["steps"]:
            assert game.legal_moves() == sorted(step["legal"].split())
            game = game.play(step["move"])
        assert game.position.to_json() == row["final"]
