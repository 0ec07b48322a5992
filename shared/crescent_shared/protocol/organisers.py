"""Running a tournament: rosters, personal links and an organiser's acts."""

from typing import Annotated, Literal

from pydantic import Field

from crescent_shared.protocol.base import (
    Count,
    Line,
    Name,
    Ordinal,
    Part,
    Person,
    R,
    Reply,
    Request,
    ShortCode,
    Who,
    Word,
)
from crescent_shared.protocol.settings import Instant, Rounds, Seconds, Window, Zone
from crescent_shared.protocol.tournaments import (
    AboutTournament,
    Tournament,
    WebhookUrl,
)
from crescent_shared.protocol.vocabulary import Period, Repeats, RosterDoubt


class RosterColumn(Part):
    number: int
    heading: str
    samples: list[str]


class Doubt(Part):
    about: RosterDoubt | str
    text: str


class RosterRead(Reply):
    type: Literal["roster_read"] = "roster_read"
    names: list[str]
    all_columns: list[RosterColumn]
    sheets: list[str]
    encodings: list[str]
    columns: list[int]
    first_line: int | None
    last_line: int | None
    skip_lines: list[int]
    repeats: Repeats | None = Field(description="Null if no name is on several lines.")
    encoding: str | None
    sheet: int | None
    doubts: list[Doubt]
    problem: str | None


class RosterReadRequest(Request[RosterRead]):
    """How a roster file is read. Nobody is entered."""

    type: Literal["roster_read"] = "roster_read"
    file: str = Field(description="In base64.")
    columns: list[Count] = Field(default=[], max_length=8, fail_fast=True, description="From 1; 0 is the whole line.")
    first_line: Ordinal | None = None
    last_line: Ordinal | None = None
    skip_lines: Annotated[list[Count], Field(max_length=2000, fail_fast=True)] | None = Field(
        default=None, description="The lines between those two that are no players. An empty list keeps them all."
    )
    repeats: Repeats | None = Field(
        default=None, description="Whether a name on several lines is one player or several."
    )
    encoding: Word | None = None
    sheet: Ordinal | None = None


class QrCodes(Reply):
    type: Literal["qr_codes"] = "qr_codes"
    codes: list[list[str]] = Field(description="For each link its rows, with 1 for a dark square.")


class QrCodesRequest(Request[QrCodes]):
    """For personal links, which must not stand in the address of a picture."""

    type: Literal["qr_codes"] = "qr_codes"
    links: list[Annotated[str, Field(max_length=200)]] = Field(max_length=12, fail_fast=True)


class UnusedLink(Person):
    tag: str = Field(description="Changes when the link is issued again. Empty if it no longer works.")


class Links(Reply):
    type: Literal["tournament_links"] = "tournament_links"
    unused: list[UnusedLink]


class TournamentLinks(AboutTournament[Links]):
    type: Literal["tournament_links"] = "tournament_links"


class PersonalLink(Reply):
    type: Literal["personal_link"] = "personal_link"
    name: str = Field(description="Of the entry that it leads to.")


class PersonalLinkRequest(Request[PersonalLink]):
    """Says whose an unused personal link is, and does not spend it. On a private server too."""

    for_visitors = True

    type: Literal["personal_link"] = "personal_link"
    code: ShortCode


class Invitation(Person):
    code: str
    tag: str = ""


class Invitations(Reply):
    type: Literal["tournament_invitations"] = "tournament_invitations"
    tournament: str
    invitations: list[Invitation]


class Act(AboutTournament[R]):
    """Something an organiser does. It goes into the tournament's log with its reason."""

    reason: Line = ""
    ask_first: bool = Field(
        default=False, description="If it would destroy something, refuse with `confirm` and say what would happen."
    )
    agreed: Word = Field(default="", description="The `tag` of a `confirm`. It is asked again only if it has changed.")


OnlyLeg = Annotated[int | None, Field(ge=0, le=10**9, description="Only while the tournament's `leg` is this.")]


class TournamentNext(Act[Tournament]):
    type: Literal["tournament_next"] = "tournament_next"
    round: Ordinal | None = None


class TournamentStart(Act[Tournament]):
    type: Literal["tournament_start"] = "tournament_start"


class TournamentClose(Act[Tournament]):
    type: Literal["tournament_close"] = "tournament_close"
    round: Ordinal | None = Field(default=None, description="Only if it is this one.")
    leg: OnlyLeg = None


class TournamentRoster(Act[Invitations]):
    repeatable = False

    type: Literal["tournament_roster"] = "tournament_roster"
    names: list[Name] = Field(default=[], max_length=2000, fail_fast=True)
    file: str | None = Field(default=None, description="A roster file in base64, in place of `names`.")


class TournamentInvite(Act[Invitations]):
    type: Literal["tournament_invite"] = "tournament_invite"
    player: Who


class TournamentInviteUnused(Act[Invitations]):
    type: Literal["tournament_invite_unused"] = "tournament_invite_unused"


class TournamentConfigure(Act[Tournament]):
    type: Literal["tournament_configure"] = "tournament_configure"
    rounds: Rounds | None = None
    check_in: Seconds | None = None
    auto_advance: Seconds | None = Field(default=None, description="Give null to return to advancing by hand.")
    registration: bool | None = None
    window: Window | None = Field(default=None, description="Of a league's later rounds.")
    starts_at: Instant | None = Field(default=None, description="Give null to start by hand.")
    season_best: Rounds | None = Field(default=None, description="Give null to count every edition.")
    zone: Zone | None = None
    repeat: Period | None = Field(default=None, description="Give null to make this edition the last.")
    webhook: WebhookUrl | None = Field(default=None, description="Give null to post no more.")


class TournamentSkip(Act[Tournament]):
    """A repeating edition moves to its next date. A club night that has begun ends with its round."""

    repeatable = False

    type: Literal["tournament_skip"] = "tournament_skip"


class TournamentPause(Act[Tournament]):
    type: Literal["tournament_pause"] = "tournament_pause"
    paused: bool = True


class TournamentAdmit(Act[Tournament]):
    type: Literal["tournament_admit"] = "tournament_admit"
    player: Who


class TournamentWithdraw(Act[Tournament]):
    repeatable = False  # where it repeats, the first leaves out one edition, and a second ends the membership

    type: Literal["tournament_withdraw"] = "tournament_withdraw"
    player: Who | None = Field(default=None, description="The sender, when absent. Anyone may withdraw themselves.")


class TournamentDisqualify(Act[Tournament]):
    type: Literal["tournament_disqualify"] = "tournament_disqualify"
    player: Who


class TournamentCorrect(Act[Tournament]):
    type: Literal["tournament_correct"] = "tournament_correct"
    round: Ordinal
    player: Who
    place: Ordinal | None = Field(description="The player's place in the match or race; null for absent.")
    tied: bool = False


class TournamentRerun(Act[Tournament]):
    repeatable = False

    type: Literal["tournament_rerun"] = "tournament_rerun"
    leg: OnlyLeg = None


class TournamentExtend(Act[Tournament]):
    repeatable = False

    type: Literal["tournament_extend"] = "tournament_extend"
    seconds: Window
    room: ShortCode | None = None
    leg: OnlyLeg = None


class TournamentOrganiser(Act[Tournament]):
    type: Literal["tournament_organiser"] = "tournament_organiser"
    player: Who


class TournamentOrganiserRemove(Act[Tournament]):
    type: Literal["tournament_organiser_remove"] = "tournament_organiser_remove"
    player: Who


class TournamentUndo(Act[Tournament]):
    repeatable = False

    type: Literal["tournament_undo"] = "tournament_undo"
    line: Ordinal | None = Field(default=None, description="Its number in the log; otherwise the latest that can be.")


class TournamentAnnounce(Act[Tournament]):
    type: Literal["tournament_announce"] = "tournament_announce"
    text: Line


class TournamentCancel(Act[Tournament]):
    type: Literal["tournament_cancel"] = "tournament_cancel"
