"""Steps and readings that the tests with no network share."""

import json

from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from tests.support.wire import until_reply


async def stored(tab):
    return await tab.page.evaluate("({...localStorage})")


async def game_on_table(tab):
    await tab.labels()
    (played,) = [json.loads(text)["played"] for key, text in (await stored(tab)).items() if ":practice " in key]
    return Game.from_seed(played["seed"], Rules(**played["rules"]), played["target"]), played


async def finish(tab):
    for label in ("Menu", "Finish", "Finish"):
        await tab.press(label)


async def history(player, count):
    races = (await until_reply(player, "history", lambda reply: len(reply["races"]) >= count))["races"]
    return [(await player.ok("record", race=past["race"], player=player.id))["record"] for past in races]
