"""What the solver advises. It can be read without the solver."""

from typing import NamedTuple

from crescent_shared.game.referee import Game


class Advice(NamedTuple):
    """A line of the solver's. It is kept, so that hints follow one plan and never go round in circles."""

    start: dict[str, object]  # a position with every card face up, as JSON
    line: list[str]

    @classmethod
    def at(cls, game: Game, line: list[str]) -> "Advice":
        return cls(game.position.face_up().to_json(), line)


class Hint(NamedTuple):
    move: str | None  # None if the solver found no way to get another card home
    home: int  # where its line ends
    advice: Advice | None  # to be given back with the next question

    def wins(self, game: Game) -> bool:
        return self.home >= game.target
