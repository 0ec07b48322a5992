"""No sequence of moves strands the guided deal."""

import pytest

from crescent_shared.game.collect import collect
from crescent_shared.game.lesson import COLLECT, STEPS, Lesson
from crescent_shared.game.places import goes_home
from tests.support.lessons import attempt, wander


def at_the_last_step():
    lesson = Lesson()
    for step in STEPS[:-1]:
        lesson.play(step.move)
    return lesson


@pytest.mark.parametrize("seed", range(20))
def test_wherever_a_random_player_gets_to_the_lesson_can_be_followed_to_its_end(seed):
    taken = [move for move, refusal in wander(seed) if not refusal]
    for count in range(len(taken)):
        lesson = Lesson()
        for move in taken[:count]:
            lesson.play(move)
        while not lesson.is_over:
            for move in collect(lesson.game) if lesson.move == COLLECT else [lesson.move]:
                lesson.play(move)


def test_at_the_last_step_only_a_card_that_would_strand_others_may_not_go_home():
    moves = filter(goes_home, at_the_last_step().game.legal_moves())
    answers = {attempt(at_the_last_step(), move) for move in moves}
    assert answers == {None, "That card fits, but it would leave others stuck."}
