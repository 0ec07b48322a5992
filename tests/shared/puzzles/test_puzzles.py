"""The search, the maker, codes, and missed chains."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import PRESETS
from crescent_shared.language import Refusal
from crescent_shared.puzzles.chains import shortest_chains
from crescent_shared.puzzles.chance import tag_of
from crescent_shared.puzzles.maker import daily_puzzle, make_puzzle
from crescent_shared.puzzles.missed import missed_chains
from crescent_shared.puzzles.puzzle import puzzle_at, puzzle_called
from tests.support.lines import SEED
from tests.support.puzzles import fewest_moves, known_puzzle, solution, stopping_short, wrong_start


@pytest.mark.parametrize(("moves", "count"), [(2, 8), (3, 8), (4, 6), (5, 4), (6, 2), (7, 1), (8, 1)])
def test_another_search_finds_the_length_of_each_puzzle(moves, count):
    for number in range(count):
        puzzle = make_puzzle(f"{moves} {number}", moves).to_json()
        assert puzzle["moves"] == moves == fewest_moves(puzzle["position"], puzzle["rules"])


def positions_of_play(rules):
    game = Game.from_seed(SEED, PRESETS[rules])
    for _ in range(60):
        yield game
        chains = shortest_chains(game.position, game.rules)
        if chains or game.position.reshuffles:
            game = game.play(chains.right_moves[game.position][0] if chains else "*")


@pytest.mark.parametrize("rules", ["standard", "strict", "no-wrap", "classic"])
def test_both_searches_agree_under_each_set_of_rules(rules):
    for game in positions_of_play(rules):
        chains = shortest_chains(game.position, game.rules)
        length = chains.length if chains and chains.length <= 4 else None
        assert length == fewest_moves(game.position.to_json(), game.rules.to_json(), 4)


def test_some_solution_takes_a_card_back():
    lines = (solution(make_puzzle(str(number), 4)) for number in range(20))
    assert any(move[0] in "+-" for line in lines for move in line)


def lines_of(game, length):
    if length == 0:
        yield [], game
    for move in game.legal_moves() if length else ():
        yield from (([move, *rest], end) for rest, end in lines_of(game.play(move), length - 1))


@pytest.mark.parametrize("seed", range(6))
def test_exactly_the_lines_that_are_short_enough_solve_a_puzzle(seed):
    puzzle = make_puzzle(str(seed), 3)
    start = Game(puzzle.rules, puzzle.position)
    lines = list(lines_of(start, 3))
    solving = [line for line, end in lines if end.home > start.home]
    assert [line for line, _ in lines if puzzle.is_solved_by(line)] == solving
    assert len(solving) == puzzle.chains.line_count < 3


@pytest.mark.parametrize("cut", [slice(0), slice(2), slice(1, None)])
def test_a_part_of_a_solution_is_none(cut):
    assert not known_puzzle().is_solved_by(solution(known_puzzle())[cut])


def test_a_puzzle_has_a_wrong_start():
    assert all(wrong_start(make_puzzle(str(number), 2)) for number in range(10))


def test_a_search_that_runs_out_of_budget_claims_no_length():
    puzzle = known_puzzle(5)
    assert shortest_chains(puzzle.position, puzzle.rules, budget=3) is None


def test_a_days_puzzle_never_changes():
    assert daily_puzzle("2030-01-01").code == "3-MWX-YxVUP-----wn-SRZ---WyoTUV---zlm-STNOQ-LRkvAXap"


def test_the_tag_is_fnv_1a():
    assert tag_of("foobar") == 0xBF9CF968


@pytest.mark.parametrize("rules", ["standard", "strict", "no-wrap", "classic"])
def test_a_code_gives_the_same_puzzle_back(rules):
    puzzles = [puzzle for game in positions_of_play(rules) if (puzzle := puzzle_at(game.position, game.rules))]
    assert puzzles and [puzzle_called(puzzle.code) for puzzle in puzzles] == puzzles


@given(st.data())
def test_a_code_with_a_slip_is_refused_or_is_a_true_puzzle(data):
    code = known_puzzle().code
    at, typed = data.draw(st.integers(0, len(code) - 1)), data.draw(st.text("AZaz-07/é", max_size=2))
    try:
        puzzle = puzzle_called(code[:at] + typed + code[at + 1 :]).to_json()
    except Refusal as refusal:
        assert refusal.code == "no_such_puzzle"
    else:
        assert puzzle["moves"] == fewest_moves(puzzle["position"], puzzle["rules"])


def stopped_at():
    return Record(SEED).start().play_all(stopping_short()).position._replace(reshuffles=0)


@pytest.mark.parametrize("then", [(), ("*",)])
def test_a_chain_is_missed_where_the_player_stopped_or_reshuffled(then):
    assert missed_chains(Record(SEED, moves=(*stopping_short(), *then)))[0].position == stopped_at()


def test_a_reshuffle_that_was_undone_missed_nothing():
    record = Record(SEED, PRESETS["casual"], (*stopping_short(), "*", "undo"))
    assert [puzzle.position for puzzle in missed_chains(record)] == [stopped_at()]


def test_no_chain_is_missed_among_face_down_cards():
    assert missed_chains(Record(SEED, PRESETS["blind"], stopping_short())) == []
