"""A roster on its way in, the personal links that it gives, and the results on their way out."""

import csv
import json
import re

import pytest
import segno

pytestmark = pytest.mark.asyncio(loop_scope="module")
SERVER_FLAGS = ["--public-url", "https://race.example.org"]  # a link to this computer has no QR code

CLUB = "Фамилия;Имя;Почта\r\nПетрова;Анна;a@example.org\r\nСидоров;Иван;i@example.org\r\n".encode("cp1251")
UNCLEAR = b"Anna Berg,Carl Dahl\nEva Falk,Gus Holm\n"


@pytest.fixture
def importing(cup, new_tab):
    async def open_dialog(file=None):
        boss = await (await new_tab(player=cup.boss)).open(cup.path)
        await boss.press("Import a roster")
        if file:
            await boss.page.locator("[type=file]").set_input_files(
                {"name": "club.csv", "mimeType": "text/csv", "buffer": file}
            )
        return boss

    return open_dialog


@pytest.fixture
def imported(importing):
    """The organiser's tab, on the page of links."""

    async def import_names(*names):
        boss = await importing()
        await boss.fill(typed="\n".join(names))
        await boss.see(f"Names read: {len(names)}")
        await boss.press("Import")
        await boss.page.locator(".slip").nth(len(names) - 1).wait_for()
        return boss

    return import_names


async def entered(cup):
    return sorted(row["name"] for row in (await cup.act("watch"))["standings"])


async def links_on(tab):
    return await tab.page.locator(".slip button").evaluate_all("all => all.map((button) => button.dataset.link)")


async def saved(tab, label):
    async with tab.page.expect_download() as download:
        await tab.press(label)
    return (await (await download.value).path()).read_text("utf-8-sig")


async def test_a_roster_is_shown_first_and_imported_with_the_columns_chosen(cup, importing):
    boss = await importing(CLUB)
    await boss.see("Names read: 2")
    assert await entered(cup) == []
    await boss.page.locator("[name=column1]").select_option("2")
    await boss.page.locator("[name=column2]").select_option("1")
    await boss.see("Анна Петрова")
    await boss.fill(first_line=3)
    await boss.see("Names read: 1")
    await boss.press("Import")
    await boss.see("each works once")
    assert await entered(cup) == ["Иван Сидоров"]


async def test_a_doubt_must_be_answered(cup, importing):
    boss = await importing(UNCLEAR)
    await boss.see("Names read")
    await boss.press("Import")
    await boss.see("Answer the question")
    assert await entered(cup) == []
    await boss.press("It is right as shown")
    await boss.see_no("It is right as shown")
    await boss.press("Import")
    await boss.page.locator(".slip").first.wait_for()


async def test_a_footer_and_a_repeated_name_are_settled_in_the_chooser(cup, importing):
    boss = await importing(b"Name\nEva Falk\nJuniors\nGus Holm\nEva Falk\nTotal: 3\n")
    await boss.press("Namesakes: enter each, with a number")
    await boss.fill(last_line=5, skip_lines="3")
    await boss.see_no("does not look like")
    await boss.see("Eva Falk (2)")
    await boss.press("Import")
    await boss.page.locator(".slip").first.wait_for()
    assert await entered(cup) == ["Eva Falk", "Eva Falk (2)", "Gus Holm"]


async def test_an_import_is_undone_from_the_tournaments_page(cup, imported):
    boss = await imported("Анна", "Bob")
    await boss.press("Back to the tournament")
    await boss.press("Undo an act")
    await boss.page.locator("dialog[open]").wait_for()
    await boss.press("Undo")
    await boss.see("their links stop working")
    await boss.page.locator("dialog button.main").last.click()
    await cup.boss.next("tournament", standings=[])


async def test_an_impossible_choice_can_be_taken_back(importing):
    boss = await importing(CLUB)
    await boss.fill(first_line=99)
    await boss.see("no line 99")
    await boss.fill(first_line=3)
    await boss.see("Names read: 1")


async def test_a_file_too_large_to_send_is_refused(importing):
    await (await importing(b"Anna\n" * 20_000)).see("too large")


async def test_links_outlast_a_reload_until_they_are_used(imported, new_tab):
    boss = await imported("Анна", "Bob")
    first, second = await links_on(boss)
    anna = await (await new_tab()).open(re.search(r"/t/.*", first)[0])
    await anna.press("Accept the invitation")
    await anna.see("You are in")
    await boss.page.reload()
    await boss.see("Bob")
    assert await links_on(boss) == [second]


async def test_the_links_page_offers_to_close_registration(cup, imported):
    boss = await imported("Ann", "Bob")
    await boss.press("Close registration")
    await boss.see_no("Registration is open")
    assert not (await cup.act("watch"))["options"]["registration"]


async def test_the_next_edition_shows_the_links_that_this_browser_holds(cup, imported):
    boss = await imported("Ann")
    (link,) = await links_on(boss)
    edition = (await cup.boss.ok("tournament_create", after=cup.code, name="Next"))["tournament"]
    await (await boss.open(f"/t/{edition}?view=links")).page.locator(".slip").wait_for()
    assert (await links_on(boss))[0].partition("#")[2] == link.partition("#")[2]


async def test_signing_out_deletes_the_links_though_another_player_stays(imported):
    boss = await imported("Анна", "Bob")
    code = (await links_on(boss))[0].partition("#")[2]
    other = [{"id": "pat", "name": "Pat", "token": "another"}]
    await boss.page.evaluate("other => localStorage['crescent:identities'] = JSON.stringify(other)", other)
    await boss.open("/account")
    await boss.press("Sign out of this browser")
    await boss.press("Sign out")
    await boss.page.wait_for_function("code => !JSON.stringify(localStorage).includes(code)", arg=code)


async def test_links_that_an_earlier_release_kept_are_still_shown(cup, new_tab):
    (link,) = (await cup.act("roster", names=["Ann"]))["invitations"]
    tab = await new_tab(player=cup.boss)
    kept = json.dumps({link["tag"]: link["code"]})
    await tab.page.add_init_script(f"localStorage['crescent:links:{cup.code}'] = '{kept}'")
    await (await tab.open(f"{cup.path}?view=links")).page.locator(".slip").wait_for()
    assert (await links_on(tab))[0].endswith(link["code"])


async def test_every_printed_slip_has_the_qr_code_of_its_own_link(imported):
    boss = await imported(*(f"Player {letter}" for letter in "ABCDEFGHIJKLM"))
    await boss.page.emulate_media(media="print")
    drawn = set()
    for x, y, length in re.findall(
        r"M(\d+) (\d+)h(\d+)", await boss.page.locator(".qr path").nth(12).get_attribute("d")
    ):
        drawn |= {(int(x) + step, int(y)) for step in range(int(length))}
    matrix = segno.make((await links_on(boss))[12], error="m", micro=False).matrix
    assert drawn == {(x, y) for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark}
    assert await boss.page.locator("button, a").locator("visible=true").count() == 0


async def test_links_are_saved_with_no_name_as_a_formula(imported):
    boss = await imported("=Anna", "Bob")
    _, *rows = csv.reader((await saved(boss, "Save as CSV")).splitlines())
    assert rows == [list(row) for row in zip(["'=Anna", "Bob"], await links_on(boss), strict=True)]


async def test_links_that_were_replaced_elsewhere_are_missed_and_can_be_issued_again(cup, imported):
    boss = await imported("Анна", "Bob")
    old = await links_on(boss)
    await cup.act("invite", player="Bob")
    await boss.page.reload()
    await boss.see("does not have the links of: Bob")
    await boss.press("Issue all unused links again")
    await boss.page.locator("dialog button.main").click()
    await boss.page.locator(".slip", has_text="Bob").wait_for()
    assert len({*old, *await links_on(boss)}) == 4


async def test_the_results_are_saved_in_the_kind_of_file_chosen(cup, new_tab):
    anna, bob = await cup.enter("Анна", "Bob")
    await cup.act("next")
    await cup.play_match(anna, bob, 1)
    await cup.boss.next("tournament", phase="finished")
    boss, files = await (await new_tab(player=cup.boss)).open(cup.path), {}
    for kind in ("CSV with semicolons", "CSV with tabs", "JSON"):
        await boss.press("Export")
        await boss.page.locator("[name=kind]").select_option(label=kind)
        files[kind] = await saved(boss, "Save")
        await boss.page.locator("dialog").wait_for(state="detached")
    assert f';"{anna.name}";' in files["CSV with semicolons"]
    assert f'\t"{anna.name}"\t' in files["CSV with tabs"]
    assert json.loads(files["JSON"])["tournament"]["standings"][0]["name"] == anna.name


async def test_an_updated_roster_asks_first_and_a_cancel_keeps_it(cup, importing):
    await cup.act("roster", names=["Ann Lee"])
    boss = await importing(b"Name\nAnn Lee\nBob Ray\n")
    await boss.see("Names read: 2")
    await boss.press("Import")
    await boss.see("To be added: Bob Ray.")
    await boss.page.keyboard.press("Escape")
    await boss.see_no("To be added")
    await boss.press("Import")
    await boss.see("To be added")
    await boss.page.locator("dialog[open] button.main").last.click()
    await boss.see("each works once")
    assert await entered(cup) == ["Ann Lee", "Bob Ray"]
