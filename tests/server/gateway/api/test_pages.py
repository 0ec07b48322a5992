"""Link previews, and the pages that another site may frame."""

import asyncio
import re
from html import unescape

from tests.server.gateway.api.web import every_address, get
from tests.support.events import create


async def preview(site, path, **headers):
    """None if it has only what every page has."""
    answer = await get(site, path, **headers)
    assert answer.status == 200 and b'<script type="module"' in answer.body
    tags = dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', answer.body.decode()))
    return (unescape(tags["title"]), unescape(tags["description"])) if "url" in tags else None


async def test_each_link_previews_with_its_title_and_its_state(sqlite_site, club):
    for path, (title, state) in {
        f"/t/{club.code}": ("Club night", "The tournament is over. First place: Ann. Players: 2."),
        f"/p/{club.code.lower()}/": ("Club night", "The tournament is over."),
        f"/s/{club.code}": ("Club night: the season", "Editions: 1. In the lead: Ann."),
        f"/v/{club.race}": ("A race: Ann, Bob", "First place: Ann. Cards home: 2 of 96"),
        f"/u/{club.ann.id}": ("Ann", "Races: 2. Wins: 1."),
        f"/r/{club.room}": ("Bob invites you to a race", "Waiting for the host to start. Players: 1."),
        f"/w/{club.room}": ("A race: Bob", "Waiting for the host to start."),
        f"/c/{club.challenge}": ("Ann challenges you", "To beat: 2 cards home"),
        "/daily?day=2020-01-01": ("The daily deal of 2020-01-01", "That day is over."),
    }.items():
        shown = await preview(sqlite_site, path)
        assert shown[0] == title and shown[1].startswith(state), path


async def test_lang_chooses_the_language_before_the_browser_does(sqlite_site, club):
    path, russian = f"/r/{club.room}", {"Accept_Language": "de, en;q=0.5, ru-RU;q=0.8"}
    assert re.search("[а-я]", (await preview(sqlite_site, path, **russian))[0])
    assert (await preview(sqlite_site, f"{path}?lang=en", **russian))[0].isascii()


async def test_a_name_stays_text(sqlite_site):
    name = '"></title><i>\\1'
    code = await create(*await sqlite_site.players("Boss", name), name=name)
    assert (await preview(sqlite_site, f"/t/{code}"))[0] == name
    for path in (f'/t/{code}?"><i>', f"/embed/t/{code}?theme=%22><i>", f"/embed/s/{code}"):
        assert b"<i>" not in (await get(sqlite_site, path)).body


async def test_guessing_ends_previews_and_costs_the_socket_nothing(sqlite_site):
    await sqlite_site.start(guesses_per_address=4)
    code = await create(await sqlite_site.player("Boss"))
    assert [await preview(sqlite_site, path) for path in ["/r/GONE"] * 8 + [f"/t/{code}"]] == [None] * 9
    await (await sqlite_site.player("Ann")).ok("tournament_join", tournament=code)


async def test_a_crowd_gets_the_page_and_leaves_the_api_alone(sqlite_site):
    await sqlite_site.start(lookup_rate=1)
    shown = [await preview(sqlite_site, "/daily") for _ in range(30)]
    assert shown[0] and None in shown
    assert (await get(sqlite_site, "/api/v1/daily")).status == 200


async def test_the_page_does_not_wait_for_a_store_that_hangs(sqlite_site, monkeypatch):
    await sqlite_site.start()
    back, real = asyncio.Event(), sqlite_site.store.get

    async def hanging(*keys):
        await back.wait()
        return await real(*keys)

    monkeypatch.setattr(sqlite_site.store, "get", hanging)
    monkeypatch.setattr("crescent_server.gateway.http.previews.PATIENCE_SECONDS", 0.01)
    assert await preview(sqlite_site, "/u/Ann") is None
    back.set()


async def test_only_embeds_may_be_framed(sqlite_site, club):
    for path in every_address(sqlite_site, code=club.code, race=club.race, id=club.ann.id, room=club.room):
        policy = (await get(sqlite_site, path)).headers["content-security-policy"]
        assert ("frame-ancestors" not in policy) == ("script-src 'self'" not in policy) == path.startswith("/embed/"), (
            path
        )


async def test_an_embed_refreshes_itself_even_after_the_end_which_may_be_corrected(sqlite_site, club):
    coming = await create(club.boss)
    pages = [(await get(sqlite_site, f"/embed/t/{code}")).body.decode() for code in (coming, club.code)]
    assert ['http-equiv="refresh"' in page for page in pages] == [True, True]
    assert f'href="/t/{club.code}"' in pages[1] and ">Ann<" in pages[1]


async def test_an_embedded_board_of_bests_leads_to_the_same_way_to_play(sqlite_site):
    await sqlite_site.start()
    page = await get(sqlite_site, "/embed/leaderboards/best?mode=dash")
    assert "/leaderboards?board=best&mode=dash" in unescape(page.body.decode())
