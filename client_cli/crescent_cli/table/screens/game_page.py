"""A table on the screen: keys, clicks and pastes become moves."""

import asyncio
from collections import deque
from functools import partial
from time import monotonic
from typing import NamedTuple

from textual import events

from crescent_cli.options import _
from crescent_cli.table.screens.board_view import Area, BoardView, Marks, pile_words
from crescent_cli.table.screens.keys import PLACE_KEYS, MoveKeys
from crescent_cli.table.text import dead_end_words, goal, how_to_play, rules_words, whereabouts
from crescent_cli.ui.screens.canvas import Canvas, paragraphs
from crescent_cli.ui.screens.footer import Action
from crescent_cli.ui.screens.page import Page
from crescent_cli.ui.screens.sheet import Sheet
from crescent_cli.ui.text.layout import table
from crescent_shared.codes import LocalCode
from crescent_shared.game.cards import UNKNOWN
from crescent_shared.game.collect import collect
from crescent_shared.game.dead_end import is_dead_end
from crescent_shared.game.places import FIRST_UP
from crescent_shared.game.referee import Game
from crescent_shared.game.sight import card_typed, with_neighbours
from crescent_shared.game.typed import latin_key, read_move
from crescent_shared.language import Refusal

DOUBLE_CLICK_SECONDS = 0.4
LONG_PILE = 14
MOST_PASTED = 5000
DEAD_END_BUDGET = 4000


class Input(NamedTuple):
    text: str
    is_key: bool  # or else a pasted move

    def needs_unseen_card(self, game: Game) -> bool:
        if self.is_key and len(self.text) > 1:  # a key's name, such as enter
            return False
        places = [PLACE_KEYS.index(letter) for letter in latin_key(self.text) if letter in PLACE_KEYS]
        return any(game.position.top(place) == UNKNOWN for place in places)


class Analysis(NamedTuple):
    """What is looked for in the background after each move."""

    game: Game | None = None
    collect_moves: list[str] | None = None
    is_dead_end: bool = False


class GamePage(Page):
    def __init__(self) -> None:
        super().__init__()
        self.keys = MoveKeys()
        self._held: deque[Input] = deque()  # what waits for a face-down card
        self._picked_at = 0.0
        self._analysis = Analysis()
        self._analysing = False
        self._sought: str | None = None  # the card's name while it is typed
        self._found: int | None = None
        self._pointed_at: int | None = None

    @property
    def game(self) -> Game | None:
        """The game, while a move may be made in it."""
        raise NotImplementedError

    def play(self, move: str) -> None:
        raise NotImplementedError

    def dead_end_advice(self) -> str:
        raise NotImplementedError

    def advised_move(self) -> str | None:
        """It is shown on the table."""
        return None

    def can_undo(self, game: Game) -> bool:
        return game.rules.undo

    def on_mount(self) -> None:
        self.set_interval(0.25, self._tick)

    def _tick(self) -> None:
        if self.game and self.game is not self._analysis.game and not self._analysing:
            self._analysing = True
            self.run_worker(self._analyse(self.game))
        self.redraw()

    async def _analyse(self, game: Game) -> None:
        found = await asyncio.to_thread(collect, game)
        dead_end = not found and await asyncio.to_thread(is_dead_end, game, DEAD_END_BUDGET)
        self._analysis = Analysis(game, found, dead_end)
        self._analysing = False
        self.redraw()

    def draw_table(self, canvas: Canvas, area: Area, game: Game) -> None:
        card = self._found if self._pointed_at is None else self._pointed_at
        marks = Marks(
            self.keys.picked,
            self.keys.targets(game),
            found=() if card is None else with_neighbours(card, game.rules),
            previewing=self.keys.reshuffling and game.position.reshuffles > 0,
        )
        if marks.picked is None:
            marks = marks.showing(self.advised_move())
        BoardView(canvas, area, marks).draw(game.position)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        card = self.painted(*self.size).cards.get((event.screen_x, event.screen_y))
        if card != self._pointed_at:
            self._pointed_at = card
            self.redraw()

    def press(self, key: str) -> None:
        self._pointed_at = None
        if self._sought is None:
            super().press(key)
            return
        typed = self._sought + key
        self._found, self._sought = card_typed(typed), None
        if self._found is None and (len(typed) == 1 or typed == "10"):
            self._sought = typed

    @property
    def is_seeking(self) -> bool:
        """While the name of a card to find is being typed."""
        return self._sought is not None

    @property
    def is_finding(self) -> bool:
        """That, or while the card is shown."""
        return self.is_seeking or self._found is not None

    def _seek(self) -> None:
        self.keys.reset()
        self._sought = ""

    def move_actions(self) -> list[Action]:
        if (game := self.game) is None:
            return []
        offered = self._analysis.game is game and self._analysis.collect_moves
        return [
            Action("z", _("auto-collect") if offered else "", self._collect),
            Action("r", _("reshuffle") if game.position.reshuffles else "", partial(self.other_key, "r")),
            Action("u", _("undo") if self.can_undo(game) else "", partial(self.other_key, "u")),
            Action("/", _("find"), self._seek),
            Action(".", "", self._seek),  # the same key in a Russian layout
        ]

    def needs_every_row(self) -> bool:
        return self.game is not None

    def advises_on_a_move(self) -> bool:
        return self.game is not None and any(GamePage.standing_notice(self))

    def standing_notice(self) -> tuple[str, str]:
        game, picked = self.game, self.keys.picked
        if self.is_seeking:
            return _("Type a rank and a suit, such as 7h, 10s or qd:") + f" {self._sought}_", "title"
        if game and self.keys.reshuffling:
            left = game.position.reshuffles
            question = _("A reshuffle would bring up these. Enter does it, Esc does not. Left: {count}.", count=left)
            return question if left else _("No reshuffles are left."), "title"
        if game and picked is not None:
            if picked < FIRST_UP and len(game.position.piles[picked]) > LONG_PILE:
                return pile_words(game.position, picked), ""
            return _("Now its new place, or Space for home. Esc cancels."), ""
        if game and self._found is not None:
            return whereabouts(game.position, self._found), ""
        if game and self._analysis.game is game and self._analysis.collect_moves:
            return _("Every card can go home. Press z to finish."), "good"
        if game and self._analysis.game is game and self._analysis.is_dead_end:
            return f"{dead_end_words()} {self.dead_end_advice()}", "bad"
        return "", ""

    def draw_footer(self, canvas: Canvas) -> None:
        super().draw_footer(canvas)
        if self.keys.reshuffling:  # the mouse confirms by clicking the question
            canvas.spot(0, canvas.height - 2, canvas.width, 1, partial(self.other_key, "enter"))

    def other_key(self, key: str) -> None:
        self._found = None
        self._held.append(Input(key, is_key=True))
        self.release_held()

    def pasted(self, text: str) -> None:
        self._held.extend(Input(word, is_key=False) for word in text.replace(",", " ").split()[:MOST_PASTED])
        self.release_held()

    def release_held(self) -> None:
        """In a blind race, input that needs a card the server has not yet shown waits for it."""
        while self._held and (game := self.game):
            if self._held[0].needs_unseen_card(game):
                return
            text, is_key = self._held.popleft()
            try:
                move = self.keys.feed(text, game) if is_key else read_move(text, game)
                if move:
                    self.play(move)
            except Refusal as refusal:
                self.show_error(refusal)
                if not is_key:
                    break  # the rest of a paste was meant for another board
        self._held.clear()

    def place_clicked(self, place: int, other_button: bool) -> None:
        if (game := self.game) is None:
            return
        self._found = None
        twice = place == self.keys.picked and monotonic() - self._picked_at < DOUBLE_CLICK_SECONDS
        self._picked_at = monotonic()
        move = self.keys.send_home(place, game) if twice or other_button else self.keys.touch(place, game)
        if move:
            self.play(move)

    async def _collect(self) -> None:
        if (game := self.game) is None:
            return
        moves = self._analysis.collect_moves if self._analysis.game is game else await asyncio.to_thread(collect, game)
        if not moves or game is not self.game:
            raise Refusal(LocalCode.NO_COLLECT, "Auto-collect is not possible yet.")
        self.keys.reset()
        for move in moves:
            self.play(move)

    def goal(self) -> list[str]:
        return goal(self.game)

    def show_help(self) -> None:
        width = self.size.width - 2
        rows = [(keys, what) for what, keys, _typed in how_to_play()]
        notes = [
            _("A move is two keys or clicks: from, to. Piles are a to p, foundations 1 to 8. Double-click: home."),
            _("The top card is the lowest on the screen. The bottom card, marked *, comes up at the next reshuffle."),
            _("A dot marks a pile whose top card can go home. Beside each foundation stands the rank that it needs."),
            *([_("Rules: {rules}", rules=rules_words(self.game.rules))] if self.game else ()),
            ", ".join(f"{action.key}: {action.label}" for action in self.actions() if action.label),
        ]
        lines = [
            *paragraphs(self.goal(), width),
            "",
            *table([_("Keys"), _("What")], rows),
            "",
            *paragraphs(notes, width),
        ]
        self.sheet = Sheet(_("How to play Crescent"), lines)
