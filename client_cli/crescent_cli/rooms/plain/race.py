"""A room or a tournament, line by line."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Invitation
from crescent_cli.modes.actions import wait_for_person
from crescent_cli.options import _, options
from crescent_cli.players.actions.account import is_time_to_offer_key, new_key_lines
from crescent_cli.rooms import text as rooms
from crescent_cli.rooms.actions.about_room import about_room, note_result_seen, occasion_of
from crescent_cli.rooms.actions.entrance import enter, require_name
from crescent_cli.rooms.actions.move_keeper import count_missed_moves
from crescent_cli.rooms.actions.offers import BY_WORD, OFFERS
from crescent_cli.rooms.actions.own_server import others_here
from crescent_cli.rooms.actions.peek import keep_showing_boards
from crescent_cli.rooms.actions.typed_words import ROOM_WORDS, room_command, room_commands
from crescent_cli.rooms.plain.front import PlainFront
from crescent_cli.rooms.plain.narrator import Narrator
from crescent_cli.study.plain.lesson import PlainLesson
from crescent_cli.table.plain import PlainGame
from crescent_cli.tournaments.actions.tools import Tools
from crescent_cli.tournaments.text import tournaments
from crescent_cli.tournaments.text.organiser import room_lines
from crescent_cli.tournaments.text.past_rounds import round_lines
from crescent_cli.ui.actions.typed_requests import checked
from crescent_cli.ui.plain.dialogue import LineDialogue, agree_or_warn
from crescent_cli.ui.plain.stdin import input_lines
from crescent_cli.ui.text.layout import complain, error_text, say
from crescent_shared.codes import Code
from crescent_shared.figures import clock
from crescent_shared.game.referee import Game
from crescent_shared.language import Refusal
from crescent_shared.protocol import requests
from crescent_shared.signals import on_signal

FAREWELL_SECONDS = 10
RESULT_SECONDS = 2
NEED_NO_SERVER = ("players", "learn", "invite", "practise")


class Word(NamedTuple):
    run: Callable[[str], Awaitable[None]]  # with whatever was typed after it
    help: str


class PlainRace(PlainGame):
    def __init__(self, connection: Connection, *, serving: bool = False) -> None:
        self._connection, self._serving = connection, serving
        self._warned = False
        self._told_occasion: object = None
        self._telling, self._organising = asyncio.Lock(), asyncio.Lock()
        self._narrator = Narrator(connection)
        self._front = PlainFront(connection, self._narrator)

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
        offers = [(offer.word, offer.help.render(options.lang)) for offer in OFFERS.values()]
        return [*offers, *room_commands(), *((word, own.help) for word, own in self._own_words().items())]

    def _own_words(self) -> dict[str, Word]:
        """Those that the server knows nothing of."""
        words = {
            "players": Word(self._players, _("Who is here, and how far they are")),
            "learn": Word(self._learn, _("In the lobby: a guided deal of two minutes")),
            "person": Word(self._wait_for_person, _("In Race now: wait for a person")),
            "recovery": Word(self._make_key, _("Make a recovery key, which gets your name back anywhere.")),
            "here": Word(self._play_here, _("Take your seat back from another window or device")),
        }
        in_tournament = {
            "play": Word(self._enter, _("Enter the tournament, or go to your open round")),
            "rooms": Word(self._rooms, _("Who is where")),
            "round": Word(self._round, _("The pairings and scores of a round that is over")),
            "season": Word(self._season, _("The season's table")),
            "organise": Word(self._organise, _("The organiser's tools")),
        }
        return words | in_tournament if self._connection.tournament else words

    def dead_end_advice(self) -> str:
        return _("Type stop to keep your score.")

    def may_quit(self) -> bool:
        connection = self._connection
        is_cut_off = connection.unseated or not connection.online
        if is_cut_off and connection.unsent_moves and sys.stdin.isatty() and not self._warned:
            self._warned = True
            say(
                _("Your last moves are not sent yet, and count only if you join again in time. Quit?"),
                _("Type quit again to confirm."),
            )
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
        """An offer's word is sent even when it is not on offer: a script types ahead, and the server says why not."""
        connection = self._connection
        is_known = word in BY_WORD or word in self._own_words() or word in ROOM_WORDS
        if is_known and word not in NEED_NO_SERVER and not connection.online and sys.stdin.isatty():
            # To wait for the line, as a script does, would hold up every move typed after it.
            raise Refusal(Code.UNAVAILABLE, "There is no connection, so that was not done. Type it again later.")
        if word == "hint":
            raise Refusal(Code.WRONG_PHASE, "A race has no hints.")
        if word in ("stop", "finish") and not sys.stdin.isatty():
            await self.game_to_play()
        if word == "start" and connection.tournament and connection.tournament.options.window:
            await self._until_in_own_room()
        if offer := BY_WORD.get(word):
            await offer.run(self._front, rest)
        elif own := self._own_words().get(word):
            await own.run(rest)
        elif word not in ROOM_WORDS:
            return False
        elif told := await room_command(connection, word, rest, agree_or_warn):
            say(told)
        return True

    async def _players(self, _typed: str) -> None:
        room, result, event = self._connection.room, self._connection.shown_result, self._connection.tournament
        if room:
            say(*rooms.result_lines(result, room) if result else rooms.player_lines(room))
        if event:
            say(*tournaments.standings_lines(event))

    async def _learn(self, _typed: str) -> None:
        await self._front.meanwhile(PlainLesson().run)

    async def _wait_for_person(self, _typed: str) -> None:
        await wait_for_person(self._connection)

    async def _make_key(self, _typed: str) -> None:
        require_name(self._connection)
        say(*await new_key_lines(self._connection, LineDialogue().agree))

    async def _play_here(self, typed: str) -> None:
        await OFFERS["join"].run(self._front, typed)

    async def _until_in_own_room(self) -> None:
        """A script's `start` comes before the connection has entered the league's room."""
        connection = self._connection

        def is_on_its_way() -> bool:
            due = connection.room_to_play if connection.follows_rounds and not connection.unseated else None
            return due is not None and due != (connection.room and connection.room.room)

        await connection.until(lambda: not is_on_its_way())

    @property
    def _code(self) -> str:
        assert self._connection.tournament is not None
        return self._connection.tournament.tournament

    async def _enter(self, _typed: str) -> None:
        self._connection.watches_rounds = False
        await enter(self._connection, Invitation(None, "t", self._code), agree=agree_or_warn)

    async def _rooms(self, _typed: str) -> None:
        say(*room_lines(await self._connection.send(requests.TournamentRooms(tournament=self._code))))

    async def _round(self, typed: str) -> None:
        number = int(typed[:9]) if typed.isdecimal() else typed or None
        request = checked(requests.TournamentRound, tournament=self._code, round=number)
        say(*round_lines(await self._connection.send(request)))

    async def _season(self, _typed: str) -> None:
        say(*tournaments.season_lines(await self._connection.send(requests.TournamentSeason(tournament=self._code))))

    async def _organise(self, _typed: str) -> None:
        if not self._connection.organises:
            return say(_("These tools are for the organisers."))
        try:
            async with self._organising:
                await Tools(LineDialogue(), self._connection).open()
        except OSError as error:
            say(error_text(error))

    async def _tell_about_room(self) -> None:
        async with self._telling:
            if (occasion := occasion_of(self._connection)) != self._told_occasion:
                self._told_occasion = occasion
                if occasion and (lines := await about_room(self._connection)):
                    say(*lines)
                if is_time_to_offer_key(self._connection):  # not among the output that a script reads
                    complain(_("So that you never lose your name, type recovery, or later run: crescent recovery"))
                await note_result_seen(self._connection)

    async def _keep_telling_about_room(self) -> None:
        while True:
            await self._connection.until(lambda: occasion_of(self._connection) != self._told_occasion)
            await self._tell_about_room()

    async def run(self) -> None:
        connection, narrate = self._connection, self._narrator
        await count_missed_moves(connection)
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
                keep_showing_boards(connection),
            )
        ]
        try:
            done, _pending = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        except asyncio.CancelledError:  # by Ctrl-C
            if connection.unsent_moves:
                complain(_("Your last moves did not reach the server. Join again to send them."))
            raise
        finally:
            for job in jobs:
                job.cancel()
            connection.listeners.remove(narrate)

    @staticmethod
    async def _keep_narrating(narrate: Narrator) -> None:
        while True:
            await asyncio.sleep(0.5)
            narrate()  # progress that was held back, and the last seconds

    async def _until_over(self) -> None:
        connection = self._connection

        def is_over() -> bool:
            if connection.unseated == "replaced" and connection.unsent_moves:
                return False  # they would be lost with this program
            if connection.tournament and connection.unseated not in ("replaced", "moved", "banned"):
                may_stay = connection.room is not None and sys.stdin.isatty()  # for the review that is on offer
                return connection.tournament.phase == "finished" and not may_stay
            return connection.unseated is not None

        await connection.until(is_over)
        async with self._organising:  # an organiser may be in the middle of a question
            pass
        if connection.room and connection.room.phase != "lobby" and not connection.unseated:
            with suppress(TimeoutError):  # a tournament's end can overtake the result of its last race
                await asyncio.wait_for(connection.until(lambda: connection.result), RESULT_SECONDS)
        await self._tell_about_room()

    async def _converse(self) -> None:
        connection = self._connection
        if await self.read_until_quit():
            if self._warned and not connection.online:
                return self._require_all_sent()  # they have chosen not to wait
            with suppress(TimeoutError):
                await asyncio.wait_for(connection.flush(), FAREWELL_SECONDS)
                await asyncio.wait_for(note_result_seen(connection), RESULT_SECONDS)
            self._require_all_sent()
            return
        await connection.flush()
        self._require_all_sent()
        # With no more input there is still a result to wait for, unless it waits for this player.
        await connection.until(
            lambda: (
                not (connection.tournament or connection.queued)
                and (connection.shown_result or connection.room is None or (connection.seated and self._needs_input()))
            )
        )
        await self._tell_about_room()

    def _require_all_sent(self) -> None:
        if self._connection.unsent_moves:
            raise Refusal(Code.UNAVAILABLE, "Your last moves did not reach the server. Join again to send them.")

    def _needs_input(self) -> bool:
        connection = self._connection
        return connection.room is None or connection.room.you.stage == "lobby" or connection.playing
