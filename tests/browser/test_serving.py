"""Everything around the table, on a laptop and on a phone."""

import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.browser import LAPTOP, PHONE
from tests.support.lines import SEED, known_win, line_to
from tests.support.programs import http_get
from tests.support.wire import Peer

DEVICES = pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
HOSTILE = "<img src=x onerror=alert(1)>"


@DEVICES
async def test_everything_a_player_does(new_tab, new_peer, device):
    rival, tab = await new_peer(HOSTILE), await (await new_tab(device)).open()
    await tab.see("Your name")
    await tab.check("name")
    await tab.open(name=HOSTILE)
    await tab.see("is taken")
    await tab.open(name="Мария")
    await tab.see("No rooms are open")
    await tab.check("home")
    await tab.press("Host a race")
    await tab.see("This computer only")
    await tab.press("Settings")
    await tab.fill(seed=SEED, countdown=2)
    await tab.page.locator("[name=listed]").check()
    await tab.check("settings")
    await tab.press("OK")
    await tab.see("Practice: not ranked")
    await tab.see("proven winnable")
    code = tab.page.url.rpartition("/")[2]
    await rival.ok("join", room=code)
    await rival.ok("ready", ready=True)
    await rival.ok("chat", text="<b>hi</b>")
    await tab.press("Add a bot")
    await tab.press("OK")
    await tab.see("Medium 1")
    await tab.see("<b>hi</b>")
    await tab.page.get_by_label("Message").fill("привет")
    await tab.press("Send")
    await rival.next("chat", text="привет")
    assert await tab.page.locator("img").count() == 1 and await tab.page.locator("img").evaluate(
        "img => img.naturalWidth"
    )
    await tab.check("lobby")
    fan = await (await new_tab(device, locale="ru-RU", color_scheme="dark")).open(name="Fan")
    await fan.see("Открытые комнаты")
    await fan.see("Мария")
    await fan.check("home-ru")
    await fan.open(f"/w/{code}")
    await fan.see("Medium 1")
    await tab.press("Start")
    await tab.see("The race starts in")
    await tab.check("countdown")
    await rival.board()
    await rival.play(known_win()[:40])
    await tab.play(known_win()[:12])
    await fan.see("осталось")
    await fan.check("watch")
    await tab.press("?")
    await tab.check("help")
    await tab.press("Close")
    await rival.ok("stop")
    await tab.press("Stop")
    await tab.press("Stop")
    await tab.see("Your place: 2 of 3")
    await tab.page.locator(".chart").wait_for()
    await tab.check("result")
    await tab.press("Challenge a friend")
    challenge = re.search(r"/c/\w+", await tab.page.locator("dialog .link").inner_text())[0]
    await tab.press("Close")
    await tab.press("Replay")
    await tab.press("→")
    await tab.see("Move 1 of 12")
    await tab.check("replay")
    await tab.press("Chart and more")
    await tab.press("Practise this deal")
    await tab.see("0/96")
    await fan.open(challenge)
    await fan.see("призрак")
    await fan.press("Начать")
    await fan.see("0/96")
    await fan.check("table-ru")
    await tab.open()
    await tab.see("Back to your open race")
    await tab.press("Daily deal")
    await tab.press("Start")
    await tab.see("0/96")
    await tab.play(["*"])
    await tab.press("Stop")
    await tab.press("Stop")
    await tab.see("sealed while others")
    await tab.press("Leaderboards")
    await tab.see("nobody is on this board")
    await tab.press("Daily deal")
    await tab.see("0/96")
    await tab.check("boards")
    await tab.press("History")
    await tab.see("2/3")
    await tab.check("history")
    await tab.press("Rules")
    await tab.see("Aces build up")
    await tab.check("rules")
    await tab.open()
    await tab.press("Мария")
    await tab.check("preferences")
    await tab.press("Use this identity")
    terminal = await new_peer(code=await tab.page.locator(".code").inner_text())
    await fan.open("/link")
    await fan.page.locator("[name=code]").fill((await terminal.ok("link"))["code"])
    await fan.page.keyboard.press("Enter")
    await fan.see("Вернуться в свою гонку")
    assert terminal.name == "Мария" and terminal.token not in fan.page.url


@DEVICES
async def test_a_small_tournament(new_tab, new_peer, device):
    boss = await (await new_tab(device)).open(name="Boss")
    await boss.press("Create a tournament")
    await boss.fill(name="Winter Cup", auto_advance=1)
    await boss.page.locator("[name=format]").select_option("knockout")
    await boss.check("create")
    await boss.press("Settings")
    await boss.fill(countdown=0)
    await boss.page.locator("[name=winnable]").uncheck()
    await boss.press("Create")
    await boss.see("Nobody has entered")
    await boss.press("Import a roster")
    roster = {"name": "club.csv", "mimeType": "text/csv", "buffer": "Имя;Клуб\r\nАнна;1\r\n".encode("cp1251")}
    await boss.page.locator("[name=file]").set_input_files(roster)
    await boss.press("OK")
    await boss.see("each works once")
    personal = re.search(r"/t/(\w+)#\w+", await boss.page.locator("dialog .link").inner_text())
    await boss.check("invitations")
    await boss.press("Close")
    anna, code = await (await new_tab(device)).open(personal[0]), personal[1]
    await anna.see("You are in")
    await anna.page.reload()
    await anna.see("You are in")
    rivals = [await new_peer(name) for name in ("Bob", "Cat")]
    for rival in rivals:
        await rival.ok("tournament_join", tournament=code)
    wall = await (await new_tab(beside=boss)).open(f"/p/{code}")
    await wall.see("Cat")
    await wall.check("projector-open")
    await boss.press("Open the next round")

    async def sit(rival, round):
        room = (await rival.next("tournament", lambda event: event["room"], round=round))["room"]
        await rival.ok("join", room=room)
        await rival.ok("ready", ready=True)

    for rival in rivals:
        await sit(rival, 1)
    await anna.see("You have a bye")
    await boss.press("Announce")
    await boss.fill(text="Tea at nine")
    await boss.press("OK")
    await wall.see("Tea at nine")
    await boss.press("When things go wrong")
    await boss.check("organiser")
    for rival, home in zip(rivals, (2, 1), strict=True):
        await rival.board()
        await rival.play(line_to(rival.game, home))
        await rival.ok("stop")
    await sit(rivals[0], 2)
    await rivals[0].board()
    await anna.see("0/96")
    await boss.press("Pause")
    await boss.press("OK")
    await anna.see("has paused the race")
    await boss.press("Resume")
    await boss.press("OK")
    await anna.see("0/96")
    await anna.play(line_to(rivals[0].game, 2))
    await wall.see("Анна2")
    await wall.check("projector")
    await rivals[0].ok("stop")
    await anna.press("Stop")
    await anna.press("Stop")
    await anna.see("Your place: 1 of 2")
    await anna.check("tournament")
    async with boss.page.expect_download() as download:
        await boss.press("Save as JSON")
    export = json.loads((await (await download.value).path()).read_bytes())
    assert (export["tournament"]["phase"], export["tournament"]["standings"][0]["name"], len(export["runs"])) == (
        "finished",
        "Анна",
        4,
    )


@pytest.mark.parametrize("locale", ["en", "ru"])
async def test_the_first_load_is_under_200_kb_even_uncompressed(new_tab, locale):
    tab = await (await new_tab(locale=locale)).open(name="Ann")
    await tab.page.locator(".hero").wait_for()
    sizes = await tab.page.evaluate("performance.getEntries().map(entry => entry.decodedBodySize ?? 0)")
    assert 50_000 < sum(sizes) < 200_000


async def test_who_may_open_a_socket_and_what_http_serves(sqlite_site):
    await sqlite_site.start(public_url="https://race.example.org")
    proxied = {"origin": "https://club.example", "additional_headers": {"X-Forwarded-Host": "club.example"}}
    for options in ({}, {"origin": sqlite_site.url}, {"origin": "https://race.example.org"}, proxied):
        await sqlite_site.connect(**options)
    for origin in ("https://evil.example", "null", "http://127.0.0.1:1", "https://race.example.org.evil.example"):
        with pytest.raises(InvalidStatus, match="403"):
            await Peer.open(sqlite_site.url, origin=origin)


def test_pages_have_a_strict_policy_and_nothing_else_is_served(server):
    status, headers, body = http_get(f"{server.url}/r/ABCDEF?from=chat")
    assert (status, body[:9]) == (200, b"<!doctype") and "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert http_get(server.url, If_None_Match=headers["ETag"])[0] == 304
    for path in ("/../pyproject.toml", "/js/%2e%2e/../LICENSE", "/types.d.ts", "/qr.svg?link=javascript:1"):
        assert http_get(server.url + path)[0] == 404
