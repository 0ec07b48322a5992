"""Commands that ask a server something and print the answer."""

import shlex
from typing import Annotated

from typer import Argument, BadParameter, Option

from crescent_cli.commands.option_groups import Json, RuleOptions, only_given
from crescent_cli.commands.registry import command
from crescent_cli.commands.streams import print_json
from crescent_cli.options import _
from crescent_shared.codes import LocalCode
from crescent_shared.language import Refusal
from crescent_shared.protocol.vocabulary import BoardName, ModeName

Limit = Annotated[int, Option(min=1, max=1000, help=_("How many rows."))]
Player = Annotated[str | None, Argument(help=_("A player's name, id or link."))]
Race = Annotated[str | None, Argument(help=_("A race's link, or its id from crescent history; otherwise your last."))]


@command("rooms", _("List the open rooms."))
async def rooms(as_json: Json = False) -> None:
    from crescent_cli.commands.online import reading_connection, show
    from crescent_cli.rooms.text import rooms_lines
    from crescent_shared.protocol import requests

    async with reading_connection() as connection:
        show(await connection.send(requests.Rooms()), rooms_lines, as_json)


@command("leaderboard", _("Show a leaderboard. The rule options choose among the fastest times."))
async def leaderboard(
    rule_options: RuleOptions,
    board: Annotated[BoardName, Argument(case_sensitive=False)] = "rating",
    limit: Limit = 20,
    day: Annotated[str | None, Option(metavar="YYYY-MM-DD", help=_("Which daily deal."))] = None,
    as_json: Json = False,
) -> None:
    from crescent_cli.commands.online import reading_connection, show
    from crescent_cli.rooms.text import leaderboard_lines
    from crescent_cli.ui.actions.typed_requests import checked
    from crescent_shared.protocol import requests

    boards_of = {"day": ["daily"], "mode": ["best", "fastest"]}
    for option in only_given(day=day, **vars(rule_options)):
        if board not in (boards := boards_of.get(option, ["fastest"])):
            only = _("Only these boards take it: {boards}.", boards=", ".join(boards))
            raise BadParameter(only, param_hint=f"--{option.replace('_', '-')}")
    rules = rule_options.chosen()
    fields = only_given(
        board=board, limit=limit, day=day, rules=rules.to_json() if rules else None, mode=rule_options.mode
    )
    async with reading_connection() as connection:
        show(await connection.send(checked(requests.Leaderboard, **fields)), leaderboard_lines, as_json)


@command("stats", _("Show your rank and statistics, or another player's."))
async def stats(player: Player = None, as_json: Json = False) -> None:
    from crescent_cli.commands.online import own_connection, reading_connection, show
    from crescent_cli.connection.address import Invitation
    from crescent_cli.results.text import stats_lines
    from crescent_cli.ui.actions.typed_requests import checked
    from crescent_shared.protocol import requests

    who = Invitation.of_player(player) if player else None
    async with reading_connection(who) if who else own_connection() as connection:
        request = checked(requests.Stats, **only_given(player=who and who.code))
        show(await connection.send(request), stats_lines, as_json)


@command("profile", _("Show your profile, or another player's."))
async def profile(player: Player = None, as_json: Json = False) -> None:
    from crescent_cli.commands.online import reading_connection, show
    from crescent_cli.connection.address import Invitation
    from crescent_cli.results.text import profile_lines
    from crescent_cli.rooms.actions.entrance import link_line
    from crescent_cli.ui.actions.typed_requests import checked
    from crescent_shared.protocol import requests

    who = Invitation.of_player(player) if player else None
    async with reading_connection(who) as connection:
        if not (who or connection.welcome):
            raise Refusal(LocalCode.NO_NAME, "You have no name here yet. Say whose: a player's name, id or link.")
        found = await connection.send(checked(requests.Profile, **only_given(player=who and who.code)))
        whose = found.stats.player
        onward = [link_line(connection, "u", whose.id)]
        if whose.id != connection.player_id:
            onward.append(_("To challenge them, run: crescent challenge --player {name}", name=shlex.quote(whose.name)))
        show(found, lambda reply: [*profile_lines(reply), "", *onward], as_json)


@command("overview", _("Show who is about, and your open races, tournaments, challenges and daily deal."))
async def overview(as_json: Json = False) -> None:
    from crescent_cli.commands.online import show_overview

    await show_overview(as_json)


@command("history", _("List your past races."))
async def history(
    limit: Annotated[int, Option(min=1, max=100, help=_("How many rows."))] = 20,
    offset: Annotated[int, Option(min=0, help=_("How many of the newest to skip."))] = 0,
    as_json: Json = False,
) -> None:
    from crescent_cli.commands.online import own_connection, show
    from crescent_cli.results.text import history_lines
    from crescent_cli.ui.actions.typed_requests import checked
    from crescent_shared.protocol import requests

    async with own_connection() as connection:
        show(await connection.send(checked(requests.History, limit=limit, offset=offset)), history_lines, as_json)


@command("record", _("Print a finished run as a record."))
async def record(
    race: Race = None, player: Annotated[str | None, Option(help=_("Whose run; otherwise yours."))] = None
) -> None:
    from crescent_cli.commands.online import own_connection, patiently, reading_connection
    from crescent_cli.connection.address import Invitation
    from crescent_cli.results.actions import race_or_last
    from crescent_cli.ui.actions.typed_requests import checked, send_if_agreed
    from crescent_cli.ui.plain.dialogue import agree_or_warn
    from crescent_shared.names.lookup import find_person
    from crescent_shared.protocol import requests

    where, player = Invitation.of_race(race) if race else None, player and Invitation.of_player(player).code
    async with reading_connection(where) if race and player else own_connection(where) as connection:
        race = await race_or_last(connection, race)
        asked = checked(requests.Race, race=race)
        standings = (
            (await send_if_agreed(connection, asked, patiently(agree_or_warn))).result.standings if player else []
        )
        named = find_person(standings, player or "")
        who = named.id if named else player or connection.player_id
        print_json((await connection.send(checked(requests.Record, race=race, player=who))).record)


@command("challenge", _("Let a friend race the ghost of your run, whenever they like."))
async def challenge(
    race: Race = None,
    player: Annotated[str | None, Option(help=_("Play a new deal now, and send that run to this player."))] = None,
    mode: Annotated[ModeName | None, Option(case_sensitive=False, help=_("The way to play, with --player."))] = None,
    back: Annotated[
        str | None, Option(metavar="INVITATION", help=_("Challenge back whoever sent you this challenge."))
    ] = None,
    decline: Annotated[
        str | None, Option(metavar="INVITATION", help=_("Take this challenge off your list. Its sender is not told."))
    ] = None,
) -> None:
    from crescent_cli.commands.online import one_shot_connection, show_invitation
    from crescent_cli.connection.address import Invitation
    from crescent_cli.results.actions import race_or_last
    from crescent_cli.rooms.actions import entrance

    if sum(map(bool, (race, player, back, decline))) > 1 or (mode and not player):
        raise BadParameter(_("Give a race, --player, --back or --decline. Only --player takes --mode."))
    if decline:
        return await _decline(decline)
    if player or back:
        return await _play_to_send(player, mode, back or "")
    async with one_shot_connection(Invitation.of_race(race) if race else None) as connection:
        show_invitation(await entrance.challenge(connection, await race_or_last(connection, race)))


async def _decline(invitation: str) -> None:
    from crescent_cli.commands.online import own_connection
    from crescent_cli.connection.address import Invitation
    from crescent_cli.ui.actions.typed_requests import checked
    from crescent_cli.ui.text.layout import say
    from crescent_shared.protocol import requests

    async with own_connection(where := Invitation.parse(invitation)) as connection:
        await connection.send(checked(requests.ChallengeDecline, challenge=where.code))
    say(_("That challenge is not on your list now."))


async def _play_to_send(player: str | None, mode: ModeName | None, back: str) -> None:
    from crescent_cli.commands.online import play_or_watch
    from crescent_cli.connection.address import Invitation
    from crescent_cli.modes.actions import challenge_back, challenge_player
    from crescent_cli.players.actions.sign_in import signed_in
    from crescent_cli.ui.plain.stdin import ask

    where = Invitation.of_player(player) if player else Invitation.parse(back)
    async with signed_in(ask, where, to_play=True) as connection:
        await (challenge_player(connection, where.code, mode) if player else challenge_back(connection, where.code))
        await play_or_watch(connection)


@command("challenges", _("Show the challenges that you have sent, received and answered."))
async def challenges(
    invitation: Annotated[str | None, Argument(help=_("A link, or just its code."))] = None, as_json: Json = False
) -> None:
    from crescent_cli.commands.online import own_connection, reading_connection
    from crescent_cli.connection.address import Invitation
    from crescent_cli.modes.text.challenges import challenge_lines
    from crescent_cli.ui.actions.typed_requests import checked
    from crescent_cli.ui.text.layout import say
    from crescent_shared.protocol import requests

    where = Invitation.parse(invitation) if invitation else None
    async with reading_connection(where) if where else own_connection() as connection:
        if where:
            codes = [where.code]
        else:
            own = await connection.send(requests.Overview())
            codes = [state.challenge for state in (*own.challenged, *own.answered, *own.challenges)]
        states = [await connection.send(checked(requests.ChallengeInfo, challenge=code)) for code in codes]
        if as_json:
            return print_json({"challenges": [state.model_dump(mode="json", exclude={"type"}) for state in states]})
        lines = [line for state in states for line in (*challenge_lines(state, connection.player_id), "")]
        say(*lines or [_("You have sent no challenge. After a race, run: crescent challenge")])
