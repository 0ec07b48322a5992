"""Every key in the store. Stored data depends on these spellings, so add to them and change none."""

import hashlib

from crescent_server.messages import Address
from crescent_server.store.interface import BULK, Row
from crescent_shared.game.rules import Rules
from crescent_shared.names.look_alikes import look_keys
from crescent_shared.names.typed import name_key

# Logs


def log(address: Address) -> str:
    return f"{address.kind}:{address.code}"


def address_of(log_key: str) -> Address:
    kind, _, code = log_key.partition(":")
    return Address(kind, code)


# Players

PLAYERS = "players"  # the newest first
BANS = "bans"  # the latest first
CHORES = "chores"  # by when each is due


def player(player_id: str) -> str:
    return f"player:{player_id}"


def deleted(player_id: str) -> str:
    return f"deleted:{player_id}"


def displaced(player_id: str) -> str:
    """The bans and secrets of an account that a restore has taken away, in case another brings it back."""
    return f"displaced:{player_id}"


def addresses(player_id: str) -> str:
    return f"addresses:{player_id}"


def players_at(address: str) -> str:
    """The latest first."""
    return f"players-at:{address}"


def puzzles(player_id: str) -> str:
    return f"puzzles:{player_id}"


def owner_of_name(name: str) -> str:
    return f"name:{name_key(name)}"


def owners_of_look(name: str) -> list[str]:
    return [f"look:{look}" for look in look_keys(name)]


def owner_of_key(digest: str) -> str:
    return f"key:{digest}"


def owner_of_token(digest: str) -> str:
    return f"token:{digest}"


def owner_of_pass(digest: str) -> str:
    return f"pass:{digest}"


# Finished races

RACES = "races"  # in the order that they were counted
RECOUNTS = "recounts"  # that have been asked for, by the order of the race that changed
RECOUNTER = "recounter"  # changes with each write of the recount that is under way
RECOUNT_GATE = "recount-gate"
CHECKS = "checks"  # races that wait for the solver, by when each is due
CAREERS_DROPPED = "careers-dropped"  # changes whenever any is


def race(race_id: str) -> str:
    return f"race:{race_id}"


def run(race_id: str, player_id: str) -> str:
    return f"{BULK}run:{race_id}:{player_id}"


def review(race_id: str, player_id: str) -> str:
    return f"{BULK}review:{race_id}:{player_id}"


def stats(player_id: str) -> str:
    return f"stats:{player_id}"


def stats_before(race_id: str) -> str:
    return f"stats-before:{race_id}"


def refund(player_id: str) -> str:
    return f"refund:{player_id}"


def career(player_id: str) -> str:
    return f"career:{player_id}"


def ghosts(mode: str, band: int) -> str:
    return f"ghosts:{mode}:{band}"


def deal_tag(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()[:16]


def dealt(player_id: str, seed: str) -> str:
    return f"{BULK}dealt:{player_id}:{deal_tag(seed)}"


def shown(player_id: str) -> str:
    return f"shown:{player_id}"


def history(player_id: str) -> str:
    return f"history:{player_id}"


def withheld(player_id: str) -> str:
    return f"withheld:{player_id}"


# Leaderboards

BOARDS = "board:"
RATING_BOARD = "board:rating"
WINS_BOARD = "board:wins"


def fastest_board(rules_key: str) -> str:
    return f"board:fastest:{rules_key}"


def best_board(mode: str) -> str:
    return f"board:best:{mode}"


def daily_board(day: str) -> str:
    return f"board:daily:{day}"


# Deals

_POOL, _POOLED = "pool:", "pooled:"


def pool(rules: Rules) -> str:
    return _POOL + rules.key


def pooled(seed: str) -> str:
    return _POOLED + seed


def is_of_a_pool(row: Row) -> bool:
    match row:
        case ["doc", str(key), _]:
            return key.startswith(_POOLED)
        case ["score", str(name), _, _]:
            return name.startswith(_POOL)
    return False


def daily_deal(day: str) -> str:
    return f"daily:{day}"


def daily_attempt(day: str, player_id: str) -> str:
    return f"attempt:{day}:{player_id}"


def daily_look(day: str, player_id: str) -> str:
    return f"daily-look:{day}:{player_id}"


def struck_daily(day: str, player_id: str) -> str:
    return f"struck-daily:{day}:{player_id}"


def challenge(code: str) -> str:
    return f"challenge:{code}"


def challenge_of_run(race_id: str, player_id: str) -> str:
    return f"challenged:{race_id}:{player_id}"


def challenged_deal(seed: str) -> str:
    return f"challenged-deal:{deal_tag(seed)}"


def first_go(player_id: str, seed: str) -> str:
    """The race against a ghost in which the player met that deal."""
    return f"first-go:{player_id}:{deal_tag(seed)}"


def first_goes_in_race_now(seed: str) -> str:
    return f"first-goes:{deal_tag(seed)}"


def attempts(code: str) -> str:
    return f"attempts:{code}"


def first_attempt(code: str, player_id: str) -> str:
    return f"first-attempt:{code}:{player_id}"


def attempt_room(code: str, player_id: str) -> str:
    return f"attempt-room:{code}:{player_id}"


def attempts_seen(code: str) -> str:
    return f"attempts-seen:{code}"


def unseen_attempt(code: str) -> str:
    """The race of the latest, until the challenger has looked."""
    return f"unseen-attempt:{code}"


def challenge_back(code: str, player_id: str) -> str:
    return f"challenge-back:{code}:{player_id}"


def challenges_by(player_id: str) -> str:
    return f"challenges-by:{player_id}"


def challenges_answered(player_id: str) -> str:
    return f"challenges-answered:{player_id}"


def challenges_to(player_id: str) -> str:
    return f"challenges-to:{player_id}"


# The operator's

NOTICE = "notice"
ACTS = "acts"
CHANGED_ACCOUNTS = "changed-accounts"
FLAGS = "flags"  # held runs, the latest first
REPORTS = "reports"  # the open ones, the oldest first
INVITATIONS = "invitations"


def feed_entry(feed: str, number: int) -> str:
    return f"{feed}:{number}"


def report(report_id: str) -> str:
    return f"report:{report_id}"


def reports_by(player_id: str) -> str:
    return f"reports-by:{player_id}"


def reports_naming(player_id: str) -> str:
    return f"reports-naming:{player_id}"


def invitation(digest: str) -> str:
    return f"invitation:{digest}"


# Posts and pushes

ROUTES = "routes"  # that have posts waiting, by when each is due
OCCASIONS = "occasions"  # for a push, by when each is due
PUSH_KEY = "push-key"
ENDED_WEBHOOKS = "ended-webhooks"
_LOOKS = "looks:"


def posts(route: str) -> str:
    return f"posts:{route}"


def webhook(webhook_id: str) -> str:
    return f"webhook:{webhook_id}"


def occasion(name: str) -> str:
    return f"occasion:{name}"


def looks(player_id: str) -> str:
    """The nodes on which they are looking."""
    return _LOOKS + player_id


def is_a_look(row: Row) -> bool:
    return bool(row[0] == "score" and row[1].startswith(_LOOKS))


# What is going on now
QUEUE = "queue"
HEADCOUNTS = "headcounts"


# Ways to find a log

VEIL = "veil"  # the secret that hides a room's code in the ids of its races
LISTED_ROOMS = "listed"
TOURNAMENTS = "tournaments"
CALENDAR = "calendar"


def seats(player_id: str) -> str:
    return f"seats:{player_id}"


def practice_room(player_id: str) -> str:
    return f"practice:{player_id}"


def latest_edition(lasting_code: str) -> str:
    return f"latest-edition:{lasting_code}"


def organised(player_id: str) -> str:
    return f"organised:{player_id}"


def entered(player_id: str) -> str:
    return f"entered:{player_id}"


def lists_of(player_id: str) -> list[str]:
    """The sorted sets that are one player's alone."""
    indexes = history, withheld, shown, challenges_by, challenges_to, challenges_answered, seats, organised, entered
    return [index(player_id) for index in (*indexes, looks)]
