"""An actor at the end of a connection: it can hold a seat, and be told what happens later."""

import asyncio
from typing import NamedTuple

from crescent_server.commands import Decision
from crescent_server.engine.cache import Submission
from crescent_server.engine.encoding import encode
from crescent_server.home.hosted import Followed
from crescent_server.hosting.node import Node
from crescent_server.modes.quick.hosted import Waiter
from crescent_server.players.ledger.players import SignedIn
from crescent_server.players.services.account_view import account_view
from crescent_server.race import seating
from crescent_server.race.record import Connection, Sender
from crescent_server.rooms.hosted.room import HostedRoom
from crescent_server.rooms.hosted.viewer import Peer, Viewer
from crescent_server.services.actor import Actor, Quota
from crescent_server.tournaments.hosted.followers import Follower
from crescent_server.tournaments.hosted.listing import Listing
from crescent_server.tournaments.hosted.tournament import HostedTournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies


class Visit(NamedTuple):
    room: HostedRoom
    viewer: Viewer

    def view(self) -> replies.Room:
        return self.room.audience.view_for(self.viewer, self.room.current)


class Arrival(NamedTuple):
    """What is known of a connection before its first frame."""

    number: int  # unique on its node
    address: str
    network_url: str | None = None
    cookie: str | None = None  # a token
    is_own_address: bool = False  # and not this computer's or a proxy's, which stand for many
    build: str | None = None  # of the page that this node gives to browsers
    site: str = ""


class LiveActor(Actor):
    """It looks at one room and follows one tournament at a time."""

    def __init__(self, node: Node, peer: Peer, quota: Quota, arrival: Arrival) -> None:
        super().__init__(quota=quota, site=arrival.network_url or arrival.site)
        self.connection = Connection(node.id, arrival.number, window="", attempt=0)  # its first hello names the window
        self.arrival = arrival
        self.has_come = False  # with `hello`, or with `visit`
        self.claimed: set[str] = set()  # rooms where it may hold a seat
        self.looked_at: tuple[str, str] | None = None  # the room and the race of its last open board
        self.waiter: Waiter | None = None  # its place in the queue
        self.queueing: asyncio.Task[None] | None = None  # from there to its seat
        self._node, self.peer = node, peer
        self._told: tuple[str, list[str]] = "", []  # its name, and whom it blocks
        self._is_looking = True
        self._overview: Followed | None = None
        self._ignored: set[str] = set()  # whom it has muted for itself
        self._visit: Visit | None = None
        self._chat: Visit | None = None  # of the club night that it follows
        self._following: tuple[HostedTournament, Follower] | None = None

    @property
    def sender(self) -> Sender:
        return Sender(self.account.id, self.connection)

    @property
    def last_visit(self) -> Visit | None:
        """Even if the room has since sent it away."""
        return self._visit

    @property
    def visit(self) -> Visit | None:
        visit = self._visit
        return visit if visit and visit.viewer in visit.room.audience.viewers else None

    def tell(self, message: replies.Reply) -> None:
        """Unasked."""
        self.peer.send(encode(message))

    def become(self, signed_in: SignedIn) -> None:
        super().become(signed_in)
        self.peer.player, self.peer.blocked = signed_in.account.id, signed_in.account.blocked
        self.look(self._is_looking)

    def look(self, is_looking: bool) -> None:
        """It matters only for a player who takes pushes."""
        self._is_looking = is_looking
        self._node.lookers.note(self.arrival.number, self.id if is_looking and self.account.pushes else None)

    def knows(self, name: str, blocked: list[str]) -> None:
        """A reply is about to tell it so."""
        self._told, self.peer.blocked = (name, blocked), blocked

    def come_in(self) -> None:
        """Send the reply without waiting for anything: any notice follows it."""
        self.has_come = True
        self._node.bulletin.listeners.add(self)
        if notice := self._node.bulletin.notice:
            asyncio.get_running_loop().call_soon(self.hear_notice, notice)

    def hear_notice(self, notice: replies.Notice) -> None:
        if self.signed_in or not self._node.config.private:
            self.tell(notice)

    async def follow_account(self) -> None:
        """A block holds from now on, and a connection that is shut out is told nothing more."""
        before = self.holder
        try:
            checked: SignedIn | Refusal = await self._node.ledger.players.check(before)
        except Refusal as refusal:
            checked = refusal
        if self.holder.token != before.token:  # it has said hello again meanwhile
            return
        if isinstance(checked, SignedIn):
            self.become(checked)
            if self._told != (news := (checked.account.name, checked.account.blocked)):
                self._told = news
                self.tell(await account_view(self._node, checked.account))
            return
        if visit := self.visit:
            visit.room.audience.dismiss(visit.viewer, "banned" if checked.code == Code.BANNED else "replaced")
        if self._visit or self._following or self._overview or self.queueing:
            self.tell(replies.ShutOut())
        self._node.lookers.note(self.arrival.number, None)
        self.leave_everything()

    def stop_queueing(self) -> None:
        if self.queueing:
            self.queueing.cancel()
        self.queueing = self.waiter = None

    def require_visit(self) -> Visit:
        if visit := self.visit:
            return visit
        raise Refusal(Code.NOT_SEATED, "You are not in a room. Join one first.")

    def look_at(self, hosted: HostedRoom, *, seated: bool, races_elsewhere: bool = False) -> replies.Room:
        """Send the view without waiting for anything: what belongs after it follows by itself."""
        room = hosted.current
        sender = self.sender if seated else Sender(self.id or "", None)
        viewer = Viewer(self.peer, sender, self._ignored, races_elsewhere=races_elsewhere)
        self.look_away(keep=hosted.code if seated else None)
        if seated:
            self.claimed.add(hosted.code)
        if seated and self.waiter and room.phase != "finished" and not room.record.origin.waits_for_player:
            self.waiter.leave()  # or it could be carried off in mid-race
        self._visit = Visit(hosted, viewer)
        self._note_own_change()
        hosted.audience.admit(viewer, room)
        return self._visit.view()

    def look_away(self, keep: str | None = None) -> None:
        """Seats are kept; they only show as unattended."""
        if self._visit:
            self._visit.room.audience.viewers.pop(self._visit.viewer, None)
            self._visit.room.audience.open_boards.hide(self._visit.viewer)
        self._visit = None
        for code in self.claimed - {keep}:
            self.claimed.discard(code)
            going = Submission(
                seating.go_away(self.sender), lambda _: None, survives_outage=True, if_missing=Decision()
            )
            self._node.room(code).submit(going)

    def follow(self, hosted: HostedTournament, listing: Listing) -> None:
        """It is just being sent the present state, with that listing."""
        self.unfollow()
        follower = Follower(self.peer, self.id or "", self.language, listing)
        hosted.followers.admit(follower)
        self._following = hosted, follower
        self._note_own_change()

    def listen_to(self, hosted: HostedRoom) -> Visit:
        """It is sent that room's chat, and nothing else of it."""
        visit = self._chat
        if not (visit and visit.viewer in hosted.audience.viewers and visit.viewer.player == (self.id or "")):
            self.stop_listening()
            self._chat = visit = Visit(
                hosted, Viewer(self.peer, Sender(self.id or "", None), self._ignored, only_chat=True)
            )
            hosted.audience.admit(visit.viewer, hosted.current)
        return visit

    @property
    def chat_followed(self) -> str | None:
        room = self._chat.room.state if self._chat else None
        return room.record.origin.chat_of() if room else None

    def stop_listening(self) -> None:
        if self._chat:
            self._chat.room.audience.viewers.pop(self._chat.viewer, None)
        self._chat = None

    def unfollow(self) -> None:
        if self._following:
            hosted, follower = self._following
            hosted.followers.members.pop(follower, None)
        self._following = None

    def follow_overview(self, followed: Followed | None) -> None:
        if self._overview:
            self._node.overviews.unfollow(self._overview)
        self._overview = followed
        if followed:
            self._node.overviews.follow(followed)

    def _note_own_change(self) -> None:
        """It may have a new seat or entry."""
        if self._overview:
            self._overview.is_stale = True

    def leave_everything(self) -> None:
        self.follow_overview(None)
        self.stop_queueing()
        self.look_away()
        self.unfollow()
        self.stop_listening()

    def close(self) -> None:
        self._node.bulletin.listeners.discard(self)
        self._is_looking = False  # its account may be being read just now
        self._node.lookers.note(self.arrival.number, None)
        self.leave_everything()
