"""The enumerated values of the wire."""

from typing import Literal

from crescent_shared.game import modes

Phase = Literal["lobby", "countdown", "running", "finished"]
RunState = Literal["waiting", "playing", "won", "stuck", "stopped", "timed_out"]
RoomKind = Literal["casual", "tournament", "daily", "challenge", "practice", "quick"]
Outcome = Literal["won", "tied", "lost", "alone", "void", "absent"]
Verdict = Literal["won", "tied", "lost"]
Stage = Literal["lobby", "countdown", "racing", "waiting", "watching", "result"]
Offer = Literal[
    "join", "ready", "unready", "start", "configure", "add_bot", "invite",
    "stop", "finish", "peek", "own_run", "practise", "end",
    "rematch", "next_bot", "lobby", "race_again", "challenge_back",
    "compare", "review", "chains", "replay", "challenge", "leave",
]  # fmt: skip
CallKind = Literal["race", "result", "lobby", "round", "league", "tournament", "challenge", "answer", "rating"]
PushKind = Literal["rival", "round", "league", "deadline", "challenge", "answer", "result"]
DealState = Literal["ready", "looking", "not_found"]
UnseatReason = Literal["replaced", "kicked", "banned", "closed", "moved"]
ModeName = modes.ModeName
BotLevel = Literal["beginner", "novice", "easy", "steady", "medium", "strong", "hard"]  # the weakest first
BoardName = Literal["rating", "wins", "fastest", "daily", "best"]

FormatName = Literal["series", "swiss", "knockout", "round_robin"]
Seeding = Literal["rating", "roster"]
Period = Literal["daily", "weekly"]
TournamentPhase = Literal["open", "running", "finished"]
Step = Literal["registration", "preparing", "check_in", "racing", "break", "over"]
EntryStatus = Literal["active", "resting", "withdrawn", "disqualified", "applied"]
TieBreakName = Literal["games_won", "cards_home", "time_ms", "buchholz", "sonneborn_berger"]
Presence = Literal["expected", "absent", "checked_in", "playing", "away", "finished", "out"]
RosterDoubt = Literal["columns", "first_line", "last_line", "skip_lines", "repeats", "encoding", "sheet"]
Repeats = Literal["once", "namesakes"]
ChatService = Literal["discord", "slack"]
WebhookState = Literal["untried", "testing", "working", "failing", "stopped"]
