"""For every type of request, the costliest valid and invalid forms that we know."""

import base64
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from benchmarks.tools.costly_scenes import ROSTER, Scenes
from benchmarks.tools.load import LINE

MARKS = "a" + "\u0301" * 32_000 + "\u0316" * 32_000  # out of order, so that normalising them is quadratic
NAME_OF_MARKS = "a" + "\u0301" * 2000 + "\u0316" * 2000
UNFOLDING = "\ufdfa" * 128
TEXT = "🌙" * 500
UNKNOWN_KEYS = {f"{number:x}": 0 for number in range(14_000)}
UNSOLVABLE = {"winnable": True, "seed": "2", "rules": {"reshuffles": 1}, "listed": True}
LONG_PUZZLE = (
    "3BHftON-FUyXT-oYtein-CaxRQ-VAJG-lWirfJK-SIgcd-jWbLKu-kPEmh-hZLk-SIFzpV-BvDM-EUldsD-GPjCcq-XwQRH-beTg-AOasMYmu"
)
PUSH_HOST = "127.0.0.1:9"  # nothing is sent there, since its one subscriber is never called
# The generator of P-256, which is as good a public key as any.
PUSH_KEYS = {
    "p256dh": "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU",
    "auth": "A" * 22,
}
_numbers = count()


def _file(text):
    return base64.b64encode(text.encode()).decode()


class Forms(NamedTuple):
    """`valid` gives the frames of one turn, from the scene's fields and the turn's number. Those of another type only
    set the stage for the next turn. `invalid` lists fields, beside the scene's, that must be refused."""

    scene: Callable
    valid: Callable
    invalid: list[dict]


def just(kind, **fields):
    return lambda scene, _turn: [{"type": kind, **scene, **fields}]


def about_scene(scene, kind, invalid, **fields):
    return Forms(scene, just(kind, **fields), invalid)


def toggling(kind, key, **fields):
    return lambda scene, turn: [{"type": kind, **scene, **fields, key: turn % 2 == 0}]


def in_turn(*kinds, **fields):
    return lambda scene, _turn: [{"type": kind, **scene, **fields} for kind in kinds]


def race_after_race(_scene, _turn):
    # The lookup gives the countdown time to end.
    return [{"type": kind, "force": True} for kind in ("start", "stats", "stop", "stats", "rematch")]


def new_tries(_scene, _turn):
    tries = [{"tag": next(_numbers), "moves": 5, "day": f"{2000 + number}-01-01"} for number in range(100)]
    return [{"type": "puzzle_progress", "tries": tries}]


def longest_game(kind):
    def frames(_scene, _turn):
        game = {
            "seed": str(next(_numbers)),
            "moves": ["*", "undo"] * 2500,
            "times": [10**9] * 5000,
            "elapsed_ms": 10**9,
        }
        return [{"type": kind, "game": game}]

    empty = {"seed": "1", "moves": [], "times": []}
    wrong = [
        {"rules": UNKNOWN_KEYS},
        {"moves": [0] * 5000},
        {"moves": ["*", "undo"] * 2499 + ["undo"], "times": [0] * 4999},
    ]
    return Forms(Scenes.nothing, frames, [{"game": empty | fields} for fields in wrong])


def _endpoint(number):
    return f"http://{PUSH_HOST}/{number:02000}"


def subscribing(_scene, turn):
    """The account then holds all that it can, each as long as it can be."""
    return [{"type": "push_subscribe", "endpoint": _endpoint(turn), **PUSH_KEYS}]


def subscribing_and_ending(scene, turn):
    return [*subscribing(scene, turn), {"type": "push_unsubscribe", "endpoint": _endpoint(turn)}]


BAD_REF = [{"ref": MARKS}]
BAD_SETTINGS = [{"settings": {"seed": MARKS}}, {"settings": UNKNOWN_KEYS}, {"settings": {"rules": UNKNOWN_KEYS}}]
BAD_RACE = [{"race": "A-" + "0" * 126}]
NOBODY = [{"player": UNFOLDING, "reason": TEXT}]
NOWHERE = [{"tournament": "F" * 128, "reason": TEXT}]
ROSTER_FILE = _file("Name;Club\n" + "".join(f"{name};x\n" for name in ROSTER))

FORMS = {
    "hello": Forms(
        Scenes.nothing,
        lambda _scene, _turn: [{"type": "hello", "protocol": 1, "name": "\ufdfa" * 24 + str(next(_numbers))}],
        [{"protocol": 1, "name": NAME_OF_MARKS}, {"protocol": 1, "name": MARKS}],
    ),
    "visit": about_scene(Scenes.nothing, "visit", [{"protocol": 1, "language": MARKS}], protocol=1),
    "ping": about_scene(Scenes.nothing, "ping", BAD_REF, ref="🌙" * 128),
    "link": about_scene(Scenes.nothing, "link", BAD_REF),
    "recovery": about_scene(Scenes.nothing, "recovery", BAD_REF),
    "account": about_scene(Scenes.many_blocked, "account", BAD_REF),
    "rename": Forms(
        Scenes.as_entrant,
        lambda _scene, _turn: [{"type": "rename", "name": "\ufdfa" * 24 + str(next(_numbers))}],
        [{"name": NAME_OF_MARKS}],
    ),
    "sign_out": Forms(
        Scenes.nothing,
        lambda _scene, _turn: [
            {"type": "hello", "protocol": 1, "name": f"Gone {next(_numbers)}"},
            {"type": "sign_out"},
        ],
        BAD_REF,
    ),
    "sign_out_others": about_scene(Scenes.many_seats, "sign_out_others", BAD_REF),
    "own_data": about_scene(Scenes.as_past_racer, "own_data", [{"part": 10**4000}]),
    "erase": about_scene(Scenes.as_entrant, "erase", [{"player": "f" * 128}]),
    "block": Forms(Scenes.many_blocked, toggling("block", "blocked"), [{"player": UNFOLDING}]),
    "report": about_scene(Scenes.many_blocked, "report", NOBODY, reason=TEXT),
    "push_subscribe": Forms(
        Scenes.nothing,
        subscribing,
        [
            PUSH_KEYS | {"endpoint": "https://" + "a." * 1000},
            PUSH_KEYS | {"endpoint": _endpoint(0), "p256dh": "B" + "A" * 86},
        ],
    ),
    "push_unsubscribe": Forms(Scenes.nothing, subscribing_and_ending, [{"endpoint": MARKS}]),
    "pushes": Forms(
        Scenes.nothing,
        lambda _scene, turn: [{"type": "pushes", "off": ["result"] * 20 * (turn % 2)}],
        [{"off": ["result"] * 10_000}],
    ),
    "looking": Forms(Scenes.nothing, toggling("looking", "looking"), [{"looking": MARKS}]),
    "create": Forms(Scenes.nothing, in_turn("create", "leave", settings=UNSOLVABLE), BAD_SETTINGS),
    "join": Forms(Scenes.race, in_turn("watch", "join"), [{"room": "F" * 128}]),
    "watch": about_scene(Scenes.race, "watch", [{"room": "F" * 128}]),
    "ready": Forms(Scenes.lobby, toggling("ready", "ready"), [{"ready": MARKS}]),
    "start": Forms(Scenes.lobby, race_after_race, [{"force": MARKS}]),
    "move": Forms(
        Scenes.race,
        lambda scene, turn: [{"type": "move", "race": scene["race"], "seq": turn + 1, "move": LINE[turn]}],
        [{"seq": 2**31 - 1, "move": "*"}, {"seq": 1, "move": MARKS}],
    ),
    "stop": Forms(Scenes.lobby, race_after_race, [{"race": MARKS}]),
    "end": about_scene(Scenes.race, "end", BAD_REF),
    "leave": Forms(Scenes.guest_in_lobby, in_turn("leave", "join"), BAD_REF),
    "rematch": Forms(Scenes.lobby, race_after_race, [{"race": MARKS}]),
    "result_seen": about_scene(Scenes.race, "result_seen", BAD_REF),
    "configure": Forms(
        Scenes.lobby,
        lambda _scene, turn: [{"type": "configure", "settings": UNSOLVABLE | {"seed": str(turn)}}],
        BAD_SETTINGS,
    ),
    "kick": about_scene(Scenes.lobby, "kick", [{"player": "f" * 128}]),
    "add_bot": about_scene(Scenes.lobby, "add_bot", [{"level": MARKS}], level="hard"),
    "chat": about_scene(Scenes.lobby, "chat", [{"text": MARKS}], text=TEXT),
    "mute": Forms(Scenes.race, toggling("mute", "muted"), [{"player": "f" * 128}]),
    "peek": Forms(Scenes.last_racer, in_turn("peek", "peek_stop"), [{"player": "f" * 128}]),
    "peek_stop": Forms(Scenes.last_racer, in_turn("peek", "peek_stop"), BAD_REF),
    "course": about_scene(Scenes.longest_run, "course", BAD_REF),
    "own_run": about_scene(Scenes.longest_run, "own_run", BAD_REF),
    "rooms": about_scene(Scenes.open_rooms, "rooms", BAD_REF),
    "seats": about_scene(Scenes.many_seats, "seats", BAD_REF),
    "daily": about_scene(Scenes.nothing, "daily", BAD_REF),
    "daily_info": about_scene(Scenes.as_past_racer, "daily_info", [{"day": "9999-12-31"}]),
    "overview": about_scene(Scenes.many_seats, "overview", BAD_REF, follow=True),
    "quick": Forms(Scenes.nothing, in_turn("quick", "quick_cancel", mode="easy", wait=None), [{"mode": MARKS}]),
    "quick_cancel": Forms(Scenes.nothing, in_turn("quick", "quick_cancel", mode="easy", wait=None), BAD_REF),
    "challenge_back": about_scene(Scenes.as_challenged, "challenge_back", [{"challenge": "F" * 128}]),
    "challenge_decline": about_scene(Scenes.as_challenged, "challenge_decline", [{"challenge": "F" * 128}]),
    "challenge_player": about_scene(Scenes.past_race, "challenge_player", [{"player": UNFOLDING}]),
    "profile": about_scene(Scenes.past_race, "profile", [{"player": UNFOLDING}]),
    "practice": about_scene(Scenes.nothing, "practice", BAD_SETTINGS, anew=True, settings={"seed": "1"}),
    "practice_again": about_scene(Scenes.past_race, "practice_again", BAD_RACE, moves=1000),
    "practice_resume": longest_game("practice_resume"),
    "practice_played": longest_game("practice_played"),
    "hint": Forms(
        Scenes.nothing,
        lambda _scene, turn: [{"type": "practice", "anew": True, "settings": {"seed": str(turn)}}, {"type": "hint"}],
        BAD_REF,
    ),
    "review": about_scene(Scenes.past_race, "review", BAD_RACE),
    "puzzle": about_scene(Scenes.nothing, "puzzle", BAD_REF, level=8),
    "puzzle_answer": about_scene(
        Scenes.nothing, "puzzle_answer", [{"puzzle": "3" + "A" * 127}], puzzle=LONG_PUZZLE, moves=["a>b"] * 200
    ),
    "puzzle_progress": Forms(Scenes.nothing, new_tries, [{"tries": [{}] * 10_000}]),
    "challenge": about_scene(Scenes.as_past_racer, "challenge", BAD_RACE),
    "challenge_info": about_scene(Scenes.as_past_racer, "challenge_info", [{"challenge": "F" * 128}]),
    "accept": about_scene(Scenes.as_past_racer, "accept", [{"challenge": "F" * 128}]),
    "record": about_scene(Scenes.past_race, "record", [{"player": "f" * 128}]),
    "race": about_scene(Scenes.past_race, "race", BAD_RACE),
    "leaderboard": about_scene(
        Scenes.leaderboards, "leaderboard", [{"board": "fastest", "rules": UNKNOWN_KEYS}], board="rating", limit=1000
    ),
    "stats": about_scene(Scenes.past_race, "stats", [{"player": UNFOLDING}]),
    "history": about_scene(Scenes.as_past_racer, "history", [{"offset": 10**4000}], limit=100),
    "tournament_create": about_scene(
        Scenes.nothing,
        "tournament_create",
        [{"name": NAME_OF_MARKS}, *({"name": "X"} | bad for bad in BAD_SETTINGS)],
        name="\ufdfa" * 64,
    ),
    "tournament_join": Forms(
        Scenes.full_tournament,
        lambda scene, _turn: [
            {"type": kind, "tournament": scene["tournament"]} for kind in ("tournament_join", "tournament_withdraw")
        ],
        NOWHERE,
    ),
    "tournament_roster": about_scene(
        Scenes.empty_tournament,
        "tournament_roster",
        [
            {"file": _file("@." * 45_000 + " x,1\n")},
            {"file": _file("a,b\n" * 19_000)},
            {"names": [NAME_OF_MARKS] * 15},
            {"names": [0] * 60_000},
            {"file": ROSTER_FILE},  # they are all entered by now
        ],
        file=ROSTER_FILE,
    ),
    "tournament_next": about_scene(Scenes.swiss_break, "tournament_next", [{"round": 9, "reason": TEXT}], round=2),
    "tournament_correct": Forms(
        Scenes.swiss_break,
        lambda scene, turn: [
            {"type": "tournament_correct", **scene, "round": 1, "place": 1 if turn % 2 == 0 else None, "reason": TEXT}
        ],
        [{"round": 1, "place": 1} | NOBODY[0]],
    ),
    "tournament_invite": about_scene(Scenes.swiss_round, "tournament_invite", NOBODY, reason=TEXT),
    "tournament_configure": Forms(
        Scenes.swiss_round,
        toggling("tournament_configure", "registration", reason=TEXT),
        [{"rounds": 5}, {"webhook": "https://" + "a." * 250}],
    ),
    "tournament_pause": Forms(Scenes.swiss_round, toggling("tournament_pause", "paused", reason=TEXT), NOWHERE),
    "tournament_admit": Forms(Scenes.swiss_round, in_turn("tournament_withdraw", "tournament_admit"), NOBODY),
    "tournament_withdraw": Forms(Scenes.swiss_round, in_turn("tournament_withdraw", "tournament_admit"), NOBODY),
    "tournament_disqualify": Forms(Scenes.swiss_round, in_turn("tournament_disqualify", "tournament_admit"), NOBODY),
    "tournament_rerun": about_scene(Scenes.swiss_round, "tournament_rerun", NOWHERE, reason=TEXT),
    "tournament_extend": about_scene(
        Scenes.swiss_round, "tournament_extend", [{"seconds": 1, "room": "F" * 128}], seconds=1, reason=TEXT
    ),
    "tournament_organiser": about_scene(Scenes.swiss_round, "tournament_organiser", NOBODY, reason=TEXT),
    "tournament_announce": about_scene(
        Scenes.swiss_round, "tournament_announce", [{"text": MARKS}], text=TEXT, reason=TEXT
    ),
    "tournament_cancel": about_scene(Scenes.swiss_round, "tournament_cancel", NOWHERE, reason=TEXT),
    "tournament_skip": about_scene(Scenes.club_night, "tournament_skip", NOWHERE, reason=TEXT),
    "tournament_mute": about_scene(Scenes.club_night, "tournament_mute", [{"player": "0" * 128}], muted=False),
    "tournament_muted": about_scene(Scenes.club_night, "tournament_muted", NOWHERE),
    "tournament_start": about_scene(Scenes.swiss_round, "tournament_start", NOWHERE, reason=TEXT),
    "tournament_close": about_scene(Scenes.swiss_round, "tournament_close", NOWHERE, round=1, reason=TEXT),
    "tournament_undo": Forms(
        Scenes.swiss_round, in_turn("tournament_disqualify", "tournament_undo"), [{"line": 2**30}]
    ),
    "tournament_organiser_remove": Forms(
        Scenes.member_of_season, in_turn("tournament_organiser", "tournament_organiser_remove"), NOBODY
    ),
    "tournament_invite_unused": about_scene(Scenes.swiss_round, "tournament_invite_unused", NOWHERE, reason=TEXT),
    "tournament_links": about_scene(Scenes.swiss_round, "tournament_links", NOWHERE),
    "tournament_claim": about_scene(Scenes.invitation, "tournament_claim", [{"code": "F" * 128}]),
    "personal_link": about_scene(Scenes.invitation, "personal_link", [{"code": "F" * 128}]),
    "tournament_rooms": about_scene(Scenes.swiss_round, "tournament_rooms", NOWHERE),
    "tournament_round": about_scene(Scenes.swiss_break, "tournament_round", NOWHERE),
    "tournament_season": about_scene(Scenes.season, "tournament_season", NOWHERE),
    "tournaments": about_scene(Scenes.season, "tournaments", BAD_REF),
    "roster_read": about_scene(
        Scenes.nothing,
        "roster_read",
        [{"file": "!" * 100_000}, {"file": ROSTER_FILE, "sheet": 9, "columns": [9]}],
        file=ROSTER_FILE,
    ),
    "qr_codes": about_scene(Scenes.nothing, "qr_codes", [{"links": [MARKS]}], links=["🌙" * 200] * 12),
    "tournament_watch": about_scene(Scenes.finished_round_robin, "tournament_watch", NOWHERE),
    "tournament_report": about_scene(Scenes.finished_round_robin, "tournament_report", NOWHERE),
    "tournament_post": about_scene(Scenes.finished_round_robin, "tournament_post", NOWHERE),
    "tournament_webhook_test": about_scene(Scenes.club_night, "tournament_webhook_test", NOWHERE),
    "tournament_export": Forms(
        Scenes.finished_round_robin,
        lambda scene, turn: [{"type": "tournament_export", **scene, "format": "csv" if turn % 2 else "json"}],
        NOWHERE,
    ),
}
# `end` is refused until every run has been idle for three minutes, and the check is all of its cost.
# So are all but five tests of a webhook, and a benchmark posts nowhere.
ALWAYS_REFUSED = {"end", "tournament_webhook_test"}
