"""A player who does not listen to the lesson."""

from random import Random

from crescent_shared.game.lesson import COLLECT, Lesson
from crescent_shared.game.places import PLACES, goes_home
from crescent_shared.language import Refusal


def attempt(lesson, move):
    """The refusal's sentence, if there is one."""
    try:
        lesson.play(move)
    except Refusal as refusal:
        return str(refusal)
    return None


def wander(seed, most=400):
    """Legal moves and illegal ones, each with its refusal, until the lesson is won."""
    random, lesson, tried = Random(seed), Lesson(), []
    while not lesson.is_over and len(tried) < most:
        legal = lesson.game.legal_moves()
        onward = list(filter(goes_home, legal)) if lesson.move == COLLECT else [lesson.move]
        wild = [f"{random.choice(PLACES)}>{random.choice(PLACES)}"] * 8 + ["*", "undo"]
        move = random.choice(random.choice([onward, legal, wild]))
        tried.append((move, attempt(lesson, move)))
    return tried
