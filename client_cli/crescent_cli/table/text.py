"""The board, the rules and how to play, in words."""

from crescent_cli.local.solo import Solo, bests
from crescent_cli.options import _, options
from crescent_cli.ui.text.layout import table, word_for
from crescent_shared.figures import clock
from crescent_shared.game.cards import card_label, card_name
from crescent_shared.game.modes import MODES, ModeName, mode_called
from crescent_shared.game.places import (
    ENDS,
    FIRST_DOWN,
    FIRST_UP,
    FOUNDATIONS,
    PILES,
    PLACES,
    RESHUFFLE,
    first_card,
    foundations_of,
    next_card,
)
from crescent_shared.game.position import ALL_HOME, Position
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.game.sight import after_reshuffle, piles_that_go_home
from crescent_shared.solver import has_solver


def figures_line(position: Position, target: int) -> str:
    return _(
        "Home {home}/{target}, reshuffles left: {count}", home=position.home, target=target, count=position.reshuffles
    )


def board_lines(position: Position, target: int = ALL_HOME) -> list[str]:
    def foundations(first: int) -> str:
        return "  ".join(
            f"{PLACES[place]} {card_name(position.foundations[place - FIRST_UP])}" for place in range(first, first + 4)
        )

    def pile(cards: bytes) -> str:
        return " ".join([*map(card_name, cards[:-1]), f"[{card_name(cards[-1])}]"]) if cards else _("empty")

    return [
        *(f"{PLACES[place]}: {pile(position.piles[place])}" for place in PILES),
        _("Up:   {cards}", cards=foundations(FIRST_UP)),
        _("Down: {cards}", cards=foundations(FIRST_DOWN)),
        figures_line(position, target),
    ]


def aid_lines(position: Position) -> list[str]:
    """What the full screen shows with marks."""
    needs = [
        f"{PLACES[place]} {card_name(card)}"
        for place, top in zip(FOUNDATIONS, position.foundations, strict=True)
        if (card := next_card(place, top)) is not None
    ]
    ready = [f"{PLACES[pile]} {card_name(position.piles[pile][-1])}" for pile in piles_that_go_home(position)]
    return [
        *([_("Needed next: {cards}", cards="  ".join(needs))] if needs else []),
        *([_("Can go home: {cards}", cards=", ".join(ready))] if ready else []),
    ]


def preview_line(position: Position) -> str:
    piles = after_reshuffle(position).piles
    tops = [f"{PLACES[pile]} {card_name(piles[pile][-1])}" for pile in PILES if piles[pile]]
    return _("On top after a reshuffle: {cards}", cards=", ".join(tops))


def whereabouts(position: Position, card: int) -> str:
    """Only of copies that lie face up."""
    places = [
        _("{pile} under {count}", pile=PLACES[pile], count=depth) if depth else _("{pile} on top", pile=PLACES[pile])
        for pile in PILES
        for depth, lying in enumerate(reversed(position.piles[pile]))
        if lying == card
    ]
    for place in foundations_of(card):
        low, high = sorted((first_card(place), position.foundations[place - FIRST_UP]))
        if low <= card <= high:
            places.append(_("home on {foundation}", foundation=PLACES[place]))
    return f"{card_label(card)}: {'; '.join(places) or _('face down')}"


def move_in_words(position: Position, move: str) -> str:
    """For a sentence."""
    if move not in ENDS:
        return _("a reshuffle")
    source, target = ENDS[move]
    card, onto = (card_label(position.top(place) or 0) for place in (source, target))
    if target >= FIRST_UP:
        return _("{card} home onto {onto}", card=card, onto=onto)
    if source >= FIRST_UP:
        return _("{card} back onto {onto} (pile {pile})", card=card, onto=onto, pile=PLACES[target])
    return _("{card} onto {onto} (pile {pile})", card=card, onto=onto, pile=PLACES[target])


def move_words(position: Position, move: str) -> str:
    if move not in ENDS:
        return _("reshuffle") if move == RESHUFFLE else _("undo")
    card = position.top(ENDS[move][0])
    return move if card is None else f"{card_label(card)} {move}"


def rules_words(rules: Rules, target: int = ALL_HOME) -> str:
    parts = [
        *([_("to {count} cards", count=target)] if target < ALL_HOME else []),
        _("reshuffles: {count}", count=rules.reshuffles),
        _("take-back") if rules.take_back else _("no take-back"),
        _("ace and king are neighbours") if rules.wrap else _("no wrap from king to ace"),
    ]
    if rules.transfer:
        parts.append(_("transfer"))
    if rules.undo:
        parts.append(_("undo"))
    if rules.face_down:
        parts.append(_("face down"))
    return ", ".join(parts)


def state_word(state: str) -> str:
    words = {
        "waiting": _("waiting"),
        "playing": _("playing"),
        "won": _("won"),
        "stuck": _("stuck"),
        "stopped": _("stopped"),
        "timed_out": _("out of time"),
    }
    return word_for(state, words)


def how_to_play() -> list[tuple[str, str, str]]:
    """What, the keys on the full screen, and the same typed on a line."""
    return [
        (_("7♠ onto 6♠ or 8♠: same suit, one rank apart"), "a k", "a k"),
        (_("Send a card home: 2♥ onto A♥ going up, Q♥ onto K♥ going down"), _("a Space"), "a"),
        (_("Where it fits both foundations, choose up or down"), "a +  a -", "a+  a-"),
        (_("Take a card back from a foundation onto a pile"), "3 k", "+H k"),
        (_("Cross to the other foundation (with the transfer rule)"), "3 7", "+H -H"),
        (_("Reshuffle: each pile's bottom card goes to its top"), "r Enter", "*"),
        (_("Auto-collect: finish, once every card can go straight home"), "z", "collect"),
        (_("Undo: in practice, or where the rules allow it"), "u", "undo"),
        (_("Find both copies of a card, and their neighbours"), "/ 7 h", "find 7h"),
        (_("See the tops that a reshuffle would bring"), "r", "preview"),
    ]


def goal(game: Game | None) -> list[str]:
    return [
        _("Bring {count} cards home. Aces build up in suit, and kings build down.", count=game.target)
        if game and game.target < ALL_HOME
        else _("Bring all 96 cards home. Aces build up in suit, and kings build down."),
        _("Only top cards move, one at a time. An empty pile stays empty."),
        _("If nobody wins a race, whoever had most cards home comes first."),
        _("Of two who are level, the one who got there first is ahead."),
    ]


def dead_end_words() -> str:
    return _("Only shifting cards back and forth is left.")


def seed_words(deal: object, proven: bool) -> str:
    seed = _("Seed: {seed}", seed=deal if isinstance(deal, str) else "-")
    if proven:
        return seed + _(" (the solver has won it)")
    return seed if has_solver() else seed + _(" (unproven: no solver)")


def hint_words(move: str | None, wins: bool) -> str:
    if move is None:
        return _("The solver found no way to get more cards home. A win may still exist.")
    if wins:
        return _("Hint: {move}. It leads to a win.", move=move)
    return _("Best try: {move}. The solver found no win, but one may still exist.", move=move)


def mode_title(name: str | None) -> str:
    """Empty for none, or for a later server's."""
    mode = mode_called(name)
    return MODES[mode].title.render(options.lang) if mode else ""


def mode_line(mode: ModeName) -> str:
    return f"{mode_title(mode)}. {MODES[mode].promise.render(options.lang)}"


def _with_any_best(words: str, solo: Solo) -> str:
    return (
        f"{words} {_('That is your new best in {mode}!', mode=mode_title(solo.mode))}"
        if solo.beats_the_best()
        else words
    )


def time_up_words(solo: Solo) -> str:
    words = _("In a race, time would now be up, with {count} cards home. You can play on.", count=solo.home_in_time)
    return _with_any_best(words, solo)


def game_over_words(solo: Solo) -> str:
    state, time = state_word(solo.game.state), clock(solo.elapsed_ms)
    return _with_any_best(
        _("Game over: {state}, {home} home in {time}.", state=state, home=solo.game.home, time=time), solo
    )


def solo_stats_lines(stats: dict[str, int | None]) -> list[str]:
    rows: list[list[object]] = [
        [_("Games solved"), stats["won"]],
        [_("Cards home, on average"), stats["average_home"]],
        [_("Best time"), clock(stats["best_time_ms"])],
    ]
    for mode, best in bests().items():
        rows.append([mode_title(mode), _("Your best: {home} home in {time}", home=best.home, time=clock(best.time_ms))])
    return table([_("Solo games"), str(stats["games"])], rows)
