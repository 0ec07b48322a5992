"""The guided deal: the end of a game, laid out so that each step needs one rule."""

from typing import NamedTuple

from crescent_shared.codes import LocalCode
from crescent_shared.game.collect import collect
from crescent_shared.game.places import goes_home
from crescent_shared.game.position import Position
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal, Text

COLLECT = "collect"
START = {
    "piles": [
        *("9S KC AC", "JS AS 5H", "7S QC 8S", "4S 6H", "QD TS", "3H JC QS", "TH KS", "AH 7H"),
        *("4H 2D QH", "2H 3C KD", "2S AD", "JH 8H", "6S 8H", "7H 3S 5S", "TS 9H 6H", "JS 2C KH"),
    ],
    "foundations": {"+C": "TC", "+D": "JD", "+H": "5H", "+S": "9S", "-C": "4C", "-D": "3D", "-H": "9H", "-S": "QS"},
    "reshuffles": 1,
}


class Step(NamedTuple):
    move: str  # or COLLECT
    text: Text


STEPS = (
    Step("d>+H", Text("You win by sending every card home to the eight foundations. Four build up: put 6♥ on 5♥.")),
    Step("l>-H", Text("The other four build down from the king. Put 8♥ on 9♥.")),
    Step("f>g", Text("Only top cards move. On a pile, a card needs its own suit, one rank away. Put Q♠ on K♠.")),
    Step("f>+C", Text("That uncovered J♣. The table marks every card that can go home. Send J♣.")),
    Step("j>k", Text("On the piles, king and ace are neighbours too. Put K♦ on A♦.")),
    Step("j>-C", Text("Now 3♣ is free. Each foundation shows what it needs next: send it home.")),
    Step("h>+H", Text("7♥ fits both foundations, so you choose. Put it on 6♥, because an 8♥ waits to follow it up.")),
    Step("m>+H", Text("Send that 8♥ after it.")),
    Step("+S>e", Text("8♠ lies on Q♣ and has nowhere to go. Take 9♠ back from its foundation, onto 10♠.")),
    Step("c>e", Text("Now 8♠ has a place. Put it on 9♠.")),
    Step("c>+C", Text("Send Q♣ home.")),
    Step("*", Text("Nothing more goes home. Reshuffle: each pile's bottom card comes to its top. You get only a few.")),
    Step(COLLECT, Text("Every card can now go straight home. Auto-collect finishes the game for you.")),
)


def lesson_game() -> Game:
    return Game(Rules(), Position.from_json(START))


class Lesson:
    """It takes a move only if what it says next can still be done. The page's twin is `game/lesson.js`."""

    def __init__(self) -> None:
        self.game, self.done = lesson_game(), 0

    @property
    def is_over(self) -> bool:
        return self.game.state == "won"

    @property
    def move(self) -> str:
        return STEPS[self.done].move

    def play(self, move: str) -> None:
        """An illegal move gets the referee's reason, which teaches too."""
        after = self.game.play(move)
        if move == self.move:
            self.done += 1
        elif self.move != COLLECT or not goes_home(move):
            raise Refusal(LocalCode.BAD_COMMAND, "That move is allowed, but this lesson needs another.")
        elif after.state != "won" and not collect(after):
            raise Refusal(LocalCode.BAD_COMMAND, "That card fits, but it would leave others stuck.")
        self.game = after
