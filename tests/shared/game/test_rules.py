from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crescent_shared.game.cards import FACE_DOWN
from crescent_shared.game.collect import collect
from crescent_shared.game.dead_end import is_dead_end
from crescent_shared.game.deal import clean_seed, deal
from crescent_shared.game.places import ENDS, FOUNDATIONS, first_card, goes_home
from crescent_shared.game.position import Position, pile_text
from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import PRESETS, Rules
from crescent_shared.game.typed import read_move, respell
from crescent_shared.language import Refusal
from tests.support.lines import SEED, known_win
from tests.support.tables import table

ANY_RULES = st.builds(Rules, st.integers(0, 3), *[st.booleans()] * 4) | st.just(PRESETS["blind"])


@st.composite
def records(draw):
    seed, rules, random = str(draw(st.integers(0, 999))), draw(ANY_RULES), Random(draw(st.integers(0, 999)))
    game, moves = Game.from_seed(seed, rules), []
    for _ in range(draw(st.integers(0, 120))):
        if legal := game.legal_moves():
            moves.append(random.choice(legal))
            game = game.play(moves[-1])
    return Record(seed, rules, tuple(moves), tuple(range(len(moves))))


@given(records())
def test_all_104_cards_are_always_there(record):
    for game in record.games():
        cards = Counter(card & ~FACE_DOWN for pile in game.position.piles for card in pile)
        for place, top in zip(FOUNDATIONS, game.position.foundations, strict=True):
            cards.update(range(min(top, first_card(place)), max(top, first_card(place)) + 1))
        assert cards == Counter([*range(52)] * 2)


@given(records())
def test_the_list_of_legal_moves_and_the_referee_agree(record):
    game, accepted = record.start().play_all(record.moves), []
    for move in (*ENDS, "*", "undo"):
        try:
            game.play(move)
        except Refusal as refusal:
            assert refusal.code.isidentifier() and str(refusal).endswith(".")
        else:
            accepted.append(move)
    assert sorted(accepted) == game.legal_moves()
    assert (game.state == "playing") == bool(accepted)


@given(records())
def test_notation_and_records_round_trip(record):
    position = record.start().play_all(record.moves).position
    assert Position.from_json(position.to_json()).to_json() == position.to_json()
    assert record.rules.face_down or Position.from_json(position.to_json()) == position
    assert Record.from_json(record.to_json()) == record
    by_piles = Record(deal(record.deal), record.rules, record.moves)
    assert Record.from_json(by_piles.to_json()) == by_piles
    assert [respell(move.swapcase()) for move in record.moves] == list(record.moves)


def test_a_seed_always_deals_the_same_cards():
    assert pile_text(deal("1")[0]) == "QC JD TH 2C 5D 6D"
    assert deal(" cafe\u0301\r\n") == deal("café") != deal("Café")


@pytest.mark.parametrize("seed", ["", " \t", "x" * 65, "a\x00b", "a\nb", "\ud800"])
def test_bad_seeds_are_refused(seed):
    with pytest.raises(Refusal):
        clean_seed(seed)


@pytest.mark.parametrize(
    ("game", "move", "code", "sentence"),
    [
        (table("7S", "9S"), "a>b", "not_neighbour", "7♠ goes on 6♠ or 8♠."),
        (table("7S", "8C"), "a>b", "not_neighbour", "7♠ goes on 6♠ or 8♠."),
        (table("AS", "KS", wrap=False), "a>b", "not_neighbour", "A♠ goes only on 2♠."),
        (table("7S"), "a>b", "empty_target", "An empty pile stays empty."),
        (table("7S"), "b>a", "empty_source", "Pile b is empty."),
        (table("7S"), "a>a", "same_place", "7♠ is already there."),
        (table("TS"), "a>+S", "not_next", "That foundation takes 2♠ next, not 10♠."),
        (table("2S"), "a>+H", "wrong_suit", "2♠ goes only to a foundation of its own suit."),
        (table("AS", tops={"+S": "KS"}), "a>+S", "foundation_complete", "That foundation is complete."),
        (table("2S"), "+S>a", "first_card", "A♠ began its foundation and never leaves it."),
        (table("3S", tops={"+S": "2S"}, take_back=False), "+S>a", "no_take_back", None),
        (table("2C", tops={"+S": "6S", "-S": "7S"}), "+S>-S", "no_transfer", None),
        (table("2C", reshuffles=0), "*", "no_reshuffles", None),
        (table("2C"), "undo", "no_undo", None),
        (table("2C", undo=True), "undo", "nothing_to_undo", None),
        (table("2C"), "A>K", "bad_move", None),
        (table("5C", reshuffles=0), "a>+C", "game_over", None),
    ],
)
def test_a_refusal_says_why(game, move, code, sentence):
    with pytest.raises(Refusal) as caught:
        game.play(move)
    assert caught.value.code == code
    assert sentence in (None, str(caught.value))


def test_wrap_take_back_and_transfer():
    assert table("AS", "KS").play("a>b").position.to_json()["piles"][:2] == ["", "KS AS"]
    taken = table("4S", tops={"+S": "3S"}).play("+S>a").position.to_json()
    assert (taken["piles"][0], taken["foundations"]["+S"]) == ("4S 3S", "2S")
    crossed = table("2C", tops={"+S": "6S", "-S": "7S"}, transfer=True).play("+S>-S").position.to_json()
    assert (crossed["foundations"]["+S"], crossed["foundations"]["-S"]) == ("5S", "6S")


def test_a_reshuffle_brings_bottom_cards_up_and_undo_gives_it_back():
    game = table("2C 5D 9H", "4S", undo=True)
    after = game.play("*")
    assert (after.position.to_json()["piles"][:2], after.position.reshuffles) == (["5D 9H 2C", "4S"], 2)
    assert after.play("undo").position == game.position


def test_a_game_is_not_stuck_while_undo_is_open():
    assert table("5C 2S", reshuffles=0).play("a>+S").state == "stuck"
    assert table("5C 2S", reshuffles=0, undo=True).play("a>+S").legal_moves() == ["undo"]


def test_face_down_cards_stay_seen_once_they_have_been_on_top():
    game = Game.from_seed("1", PRESETS["blind"])
    assert game.position.to_json()["piles"][0] == "?? ?? ?? ?? ?? 6D"
    assert game.play("*").position.to_json()["piles"][0] == "?? ?? ?? ?? 6D QC"
    assert collect(game) is None


@pytest.mark.parametrize(
    "rules",
    [{"reshuffles": 21}, {"reshuffles": True}, {"wrap": 1}, {"jokers": True}, {"undo": True, "face_down": True}, []],
)
def test_bad_rules_are_refused(rules):
    with pytest.raises(Refusal):
        Rules.from_json(rules)


def test_auto_collect_finishes_a_real_game_and_only_once_it_can():
    games = list(Record(SEED, moves=known_win()).games())
    assert collect(games[0]) is None and collect(games[-1]) is None
    ready = next(game for game in games if collect(game))
    assert all(map(goes_home, collect(ready))) and ready.play_all(collect(ready)).state == "won"


@pytest.mark.parametrize(
    ("piles", "first"),
    [
        (("7S 8S 7S", "KS QS JS TS 9S", "AS 2S 3S 4S 5S 6S"), "a>+S"),
        (("7S 6S 7S", "KS QS JS TS 9S 8S", "AS 2S 3S 4S 5S"), "a>-S"),
    ],
)
def test_auto_collect_picks_the_foundation_that_matters(piles, first):
    done = {"+C": "KC", "+D": "KD", "+H": "KH", "-C": "AC", "-D": "AD", "-H": "AH"}
    game = table(*piles, tops=done | {"+S": "6S", "-S": "8S"})
    assert collect(game)[0] == first and game.play_all(collect(game)).state == "won"


def test_a_dead_end_is_only_shifting_back_and_forth():
    assert is_dead_end(table("9C 7S", "4D 8S", reshuffles=0))
    assert not is_dead_end(table("2C 7S", "4D 8S", reshuffles=0))
    assert not is_dead_end(table("9C 7S", "4D 8S", reshuffles=1))
    assert not is_dead_end(table("?? 7S", "4D 8S", reshuffles=0))


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *((text, "a>k") for text in ("a k", "AK", "a>k", " A > K ", "a-k", "a->k", "a to k", "a,k", "фл", "Ф Л")),
        *((text, "a>+H") for text in ("a", "A", "a+", "a +h", "a>+♥")),
        ("a-", "a>-H"),
        ("a-h", "a>-H"),
        ("a-c", "a>c"),
        ("-s d", "-S>d"),
        ("+h-h", "+H>-H"),
        ("UNDO", "undo"),
        ("*", "*"),
    ],
)
def test_moves_are_read_kindly(typed, move):
    assert read_move(typed, table("2H")) == move


def test_a_card_that_fits_both_foundations_is_never_sent_home_unasked():
    game = table("7H", *["2C"] * 6, "8H", tops={"+H": "6H", "-H": "8H"})
    for typed, code in (("a", "choose_foundation"), ("a-h", "ambiguous")):
        with pytest.raises(Refusal) as caught:
            read_move(typed, game)
        assert caught.value.code == code
