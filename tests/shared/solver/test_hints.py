from dataclasses import replace

from crescent_shared.game.places import reverse_of
from crescent_shared.game.record import Record
from crescent_shared.game.rules import PRESETS, Rules
from crescent_shared.solver.advice import Advice
from crescent_shared.solver.hints import hint
from crescent_shared.solver.search import search_once
from tests.support.lines import SEED, known_win


def then(record, *moves):
    return replace(record, moves=(*record.moves, *moves))


def test_following_every_hint_wins_with_one_search():
    record = Record(SEED, PRESETS["easy"])
    first = found = hint(record, None, 60)
    for _ in first.advice.line:
        found = hint(record, found.advice, seconds=0)
        record = then(record, found.move)
    assert first.wins(record.start()) and list(record.games())[-1].state == "won"


def test_a_hint_returns_to_its_line_after_an_undo():
    record = Record(SEED, Rules(undo=True))
    advice = Advice.at(record.start(), list(known_win()))
    assert hint(then(record, known_win()[0], "*", "undo"), advice, seconds=0).move == known_win()[1]


def test_a_hint_never_takes_back_the_last_advice_even_where_the_solver_would():
    tempted = 0
    for at in range(100, 140):  # late in the game, where a search is short
        record = Record(SEED, moves=known_win()[:at])
        game = record.start().play_all(record.moves)
        for move in game.legal_moves():
            if tempted < 3 and search_once(game.play(move), 30).moves[:1] == [reverse_of(move)]:
                tempted += 1
                assert hint(then(record, move), Advice.at(game, [move]), 0.1).move not in (None, reverse_of(move))
        if tempted == 3:
            break
    assert tempted == 3


def test_a_search_that_finds_nothing_gives_no_move():
    assert hint(Record(SEED), None, seconds=0) == (None, 0, None)
