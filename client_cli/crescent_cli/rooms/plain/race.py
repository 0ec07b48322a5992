"""A room or a tournament, line by line."""

import asyncio
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Invitation
from crescent_cli.local.preferences import usual_mode
from crescent_cli.local.solo import Solo, new_deal
from crescent_cli.modes.actions import climb, next_rung, race_now, wait_for_person
from crescent_cli.modes.plain import PlainSolo
from crescent_cli.options import _
from crescent_cli.players.actions.account import is_time_to_offer_key, new_key_lines
from crescent_cli.results.actions import replays_of
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.about_room import about_room, challenge_back, stage_of
from crescent_cli.rooms.actions.entrance import challenge, enter, invitation_to, require_name
from crescent_cli.rooms.actions.own_server import others_here
from crescent_cli.rooms.actions.peek import toggle_watching
from crescent_cli.rooms.actions.typed_words import ROOM_WORDS, room_command, room_commands
from crescent_cli.rooms.plain.narrator import Narrator
from crescent_cli.study.plain.lesson import PlainLesson
from crescent_cli.study.plain.review import print_review
from crescent_cli.table.plain import PlainGame
from crescent_cli.tournaments.actions.tools import Tools
from crescent_cli.tournaments.text import tournaments
from crescent_cli.tournaments.text.organiser import room_lines
from crescent_cli.tournaments.text.past_rounds import round_lines
from crescent_cli.ui.actions.typed_requests import checked
from crescent_cli.ui.plain.dialogue import LineDialogue, agree_or_warn
from crescent_cli.ui.plain.stdin import input_lines
from crescent_cli.ui.text.layout import complain, say
from crescent_shared.codes import Code
from crescent_shared.figures import clock
from crescent_shared.game.modes import MODES, mode_called
from crescent_shared.game.referee import Game
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests
from crescent_shared.signals import on_signal

FAREWELL_SECONDS = 10
RESULT_SECONDS = 2


async def _practise() -> None:
    solo = Solo.saved()
    if solo is None or solo.game.state != "playing":
        solo = Solo.begin(*await asyncio.to_thread(new_deal, None, MODES[usual_mode()].rules, None), usual_mode())
    plain = PlainSolo(solo)
    await plain.introduce()
    await plain.read_until_quit()


class PlainRace(PlainGame):
    def __init__(self, connection: Connection, *, serving: bool = False) -> None:
        self._connection, self._serving = connection, serving
        self._warned = False
        self._told_stage: object = None
        self._telling = asyncio.Lock()

    @property
    def game(self) -> Game | None:
        return self._connection.game if self._connection.room and not self._connection.room.paused else None

    async def game_to_play(self) -> Game:
        connection = self._connection

        def will_come() -> bool:
            """A script's moves wait for the board, and any move waits for a card that is being turned up."""
            room, me, event = connection.room, connection.me, connection.tournament
            if connection.playing:
                return connection.game is not None and connection.game.awaits_card
            if sys.stdin.isatty() or connection.unseated:
                return False
            if connection.queued:
                return True
            if room is None:
                return event is not None and event.phase != "finished"
            awaits_board = connection.run is None or bool(connection.run.held) or room.paused
            return me is not None and me.state in ("waiting", "playing") and awaits_board

        if will_come() and not connection.playing:
            say(_("Waiting for the race. This line and those after it will be played once it is on."))
        await connection.until(lambda: not will_come())
        if connection.game is None or not connection.playing:
            raise Refusal(Code.WRONG_PHASE, "You have no run to play just now. Type help to see the commands.")
        return connection.game

    def play(self, move: str) -> None:
        self._connection.play(move)

    async def draw(self) -> None:
        connection = self._connection
        await connection.until(lambda: not (connection.playing and connection.game and connection.game.awaits_card))
        if connection.room and connection.room.phase == "running":
            await super().draw()
            say(_("Time left: {time}", time=clock(connection.remaining_ms)))

    def commands(self) -> list[tuple[str, str]]:
        own = [("players", _("Who is here, and how far they are")), ("invite", _("The invitation, with a QR code"))]
        in_tournament = [
            ("play", _("Enter the tournament, or go to your open round")),
            ("rooms", _("Who is where")),
            ("round N", _("The pairings and scores of a round that is over")),
            ("season", _("The season's table")),
            ("organise", _("The organiser's tools")),
        ]
        return [
            *room_commands(),
            *own,
            *(in_tournament if self._connection.tournament else ()),
            ("watch", _("After your run: show the last racer's board as it changes, or stop showing it")),
            ("quick MODE", _("Race now: against whoever is online, or else a ghost or a bot.")),
            ("learn", _("In the lobby: a guided deal of two minutes")),
            ("review", _("After the result: show where your game lost its cards")),
            ("challenge", _("Let a friend race the ghost of your run")),
            ("recovery", _("Make a recovery key, which gets your name back anywhere.")),
            ("here", _("Take your seat back from another window or device")),
            ("leave", _("Give up your seat and quit")),
        ]

    def dead_end_advice(self) -> str:
        return _("Type stop to keep your score.")

    def may_quit(self) -> bool:
        connection = self._connection
        is_cut_off = connection.unseated or not connection.online
        if is_cut_off and connection.unsent_moves and sys.stdin.isatty() and not self._warned:
            self._warned = True
            say(_("Your last moves have not reached the server. Quit and lose them?"), _("Type quit again to confirm."))
            return False
        if self._serving and others_here(self._connection) and not self._warned:
            self._warned = True
            say(
                _("Others are playing on your server. Quitting pauses them until you run this command again."),
                _("Type quit again to confirm."),
            )
            return False
        return True

    async def command(self, word: str, rest: str) -> bool:
        connection, room = self._connection, self._connection.room
        if word == "stop" and not sys.stdin.isatty():
            await self.game_to_play()
        if word == "start" and connection.tournament and connection.tournament.options.window:
            await self._until_in_own_room()
        if connection.tournament and word in ("play", "rooms", "round", "season", "organise"):
            await self._tournament_command(word, rest, connection.tournament)
        elif word in ROOM_WORDS:
            if told := await room_command(connection, word, rest):
                say(told)
        elif word == "recovery":
            require_name(connection)
            say(*await new_key_lines(connection, LineDialogue().agree))
        elif word == "players":
            say(
                *rooms.player_lines(room) if room else (),
                *tournaments.standings_lines(connection.tournament) if connection.tournament else (),
            )
        elif word == "invite" and room:
            invitation = invitation_to(connection, "r", room.room)
            say(*rooms.qr_lines(invitation.url), *rooms.invitation_lines(invitation))
        elif word == "challenge" and room:
            say(*rooms.invitation_lines(await challenge(connection, room.race)))
        elif word == "learn" and room and room.phase == "lobby":
            await self._meanwhile(PlainLesson().run())
        elif word == "practise" and connection.queued:
            await self._meanwhile(_practise())
        elif word == "quick" and rest and not mode_called(rest.lower()):
            say(_("The ways to play are easy, sprint and standard."))
        elif word == "quick":
            await race_now(connection, mode_called(rest.lower() or (room and room.mode)))
        elif word == "person":
            await wait_for_person(connection)
        elif word == "back" and room and room.challenge:
            await challenge_back(connection, room.challenge)
        elif word == "review" and room:
            replays = await replays_of(connection, room.race)
            await print_review(replays[0], replays)
            say(_("To try again from any move, run: crescent replay --review"))
        elif word == "next" and (step := next_rung(connection)):
            await climb(connection, step)
        elif word == "watch":
            await toggle_watching(connection)
            if not connection.peek:
                say(_("You no longer watch."))
        elif word == "here" and room and connection.unseated == "replaced":
            await connection.send(requests.Join(room=room.room))
        elif word == "leave":
            if connection.welcome:
                await connection.send(requests.Leave())
            input_lines().put("quit")
        else:
            return False
        return True

    async def _until_in_own_room(self) -> None:
        """A script's `start` comes before the connection has entered the league's room."""
        connection = self._connection

        def is_on_its_way() -> bool:
            due = connection.room_to_play if connection.follows_rounds and not connection.unseated else None
            return due is not None and due != (connection.room and connection.room.room)

        await connection.until(lambda: not is_on_its_way())

    async def _tournament_command(self, word: str, rest: str, event: replies.Tournament) -> None:
        connection, code = self._connection, event.tournament
        if word == "play":
            await enter(connection, Invitation(None, "t", code), agree=agree_or_warn)
        elif word == "rooms":
            say(*room_lines(await connection.send(requests.TournamentRooms(tournament=code))))
        elif word == "round":
            number = int(rest[:9]) if rest.isdecimal() else rest or None
            say(*round_lines(await connection.send(checked(requests.TournamentRound, tournament=code, round=number))))
        elif word == "season":
            say(*tournaments.season_lines(await connection.send(requests.TournamentSeason(tournament=code))))
        elif not connection.organises:
            say(_("These tools are for the organisers."))
        else:
            try:
                await Tools(LineDialogue(), connection).open()
            except OSError as error:
                say(f"{error.filename}: {error.strerror}")

    async def _meanwhile(self, pastime: Coroutine[None, None, None]) -> None:
        """The start of the race ends it."""
        connection = self._connection
        starting = connection.until(lambda: connection.is_in_open_race)
        jobs = [asyncio.create_task(job) for job in (pastime, starting)]
        try:
            await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for job in jobs:
                job.cancel()
        say(_("You are back in the room."))

    async def _tell_about_room(self) -> None:
        async with self._telling:
            if (stage := stage_of(self._connection)) != self._told_stage:
                self._told_stage = stage
                if stage and (lines := await about_room(self._connection)):
                    say(*lines)
                if is_time_to_offer_key(self._connection):  # not among the output that a script reads
                    complain(_("So that you never lose your name, type recovery, or later run: crescent recovery"))

    async def _keep_telling_about_room(self) -> None:
        while True:
            await self._connection.until(lambda: stage_of(self._connection) != self._told_stage)
            await self._tell_about_room()

    async def run(self) -> None:
        connection, narrate = self._connection, Narrator(self._connection)
        connection.listeners.append(narrate)
        narrate()
        if self._serving:
            on_signal(signal.SIGINT, partial(input_lines().put, "quit"))
        jobs = [
            asyncio.create_task(job)
            for job in (
                self._converse(),
                self._until_over(),
                self._keep_narrating(narrate),
                self._keep_telling_about_room(),
            )
        ]
        try:
            done, _pending = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for job in jobs:
                job.cancel()
            connection.listeners.remove(narrate)

    @staticmethod
    async def _keep_narrating(narrate: Narrator) -> None:
        while True:
            await asyncio.sleep(0.5)
            narrate()  # progress that was held back

    async def _until_over(self) -> None:
        connection = self._connection

        def is_over() -> bool:
            if connection.unseated == "replaced" and connection.unsent_moves:
                return False  # they would be lost with this program
            if connection.tournament and connection.unseated not in ("replaced", "moved", "banned"):
                return connection.tournament.phase == "finished"
            return connection.unseated is not None

        await connection.until(is_over)
        if connection.room and connection.room.phase != "lobby" and not connection.unseated:
            with suppress(TimeoutError):  # a tournament's end can overtake the result of its last race
                await asyncio.wait_for(connection.until(lambda: connection.result), RESULT_SECONDS)
        await self._tell_about_room()

    async def _converse(self) -> None:
        connection = self._connection
        if await self.read_until_quit():
            with suppress(TimeoutError):
                await asyncio.wait_for(connection.flush(), FAREWELL_SECONDS)
            self._require_all_sent()
            return
        await connection.flush()
        self._require_all_sent()
        # With no more input there is still a result to wait for, unless it waits for this player.
        await connection.until(
            lambda: (
                not (connection.tournament or connection.queued)
                and (connection.result or connection.room is None or (connection.seated and self._needs_input()))
            )
        )
        await self._tell_about_room()

    def _require_all_sent(self) -> None:
        if self._connection.unsent_moves:
            raise Refusal(Code.UNAVAILABLE, "Your last moves did not reach the server. Join again to play on.")

    def _needs_input(self) -> bool:
        connection = self._connection
        return connection.room is None or connection.room.phase == "lobby" or connection.playing
