"""A club night that has a webhook."""

from crescent_server.store import keys
from tests.support.club import Club
from tests.support.pushes import until


async def open_club(site, service, channel, **options):
    return await Club(site, outbound_hosts=[service.host]).open(webhook=channel.url, **options)


async def reaches(event, state):
    return await event.until(where=lambda reply: reply["you"]["webhook"]["state"] == state)


async def nothing_waits(site):
    async def is_empty():
        return not await site.store.members(keys.ROUTES, 1)

    await until(is_empty)
