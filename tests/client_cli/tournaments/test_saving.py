"""Saving links or a table over a file that exists."""

import json

import pytest

from crescent_cli.tournaments.commands import reports

pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture
async def tournament(sqlite_site, crescent):
    await sqlite_site.start()

    async def run(*words, **more):
        return await crescent("tournament", *words, "--server", sqlite_site.url, "--name", "Boss", **more)

    return run


@pytest.fixture
def roster(tmp_path):
    (path := tmp_path / "club.csv").write_text("Name,Phone\nAnn Lee,1\nBob Ray,2\n")
    return path


async def created(tournament, *words):
    return json.loads((await tournament("create", "Cup", "--json", *words)).out)["tournament"]


async def test_a_script_cannot_save_the_links_over_its_roster(tournament, roster):
    refused = await tournament("create", "Cup", "--roster", roster, "--save", roster, status=1)
    assert "add --yes" in refused.err and "Phone" in roster.read_text()


async def test_there_is_nothing_to_save_without_a_roster(tournament, tmp_path):
    refused = await tournament("create", "Cup", "--save", links := tmp_path / "links.csv", status=2)
    assert "needs --roster" in refused.err and not links.exists()


async def test_links_are_replaced_only_when_that_is_wanted(tournament, roster, tmp_path):
    code = await created(tournament, "--roster", roster, "--save", links := tmp_path / "links.csv")
    await tournament("add", code, "Cat", "--save", links, status=1)
    assert "Ann Lee" in links.read_text()
    await tournament("add", code, "Cat", "--save", links, "--yes")
    assert "Cat" in links.read_text()


async def test_an_export_asks_a_person_and_not_a_script(tournament, roster, monkeypatch):
    code = await created(tournament)
    with monkeypatch.context() as patch:
        patch.setattr(reports, "at_terminal", lambda: True)
        await tournament("export", code, roster, typed="n\n", at_terminal=True, status=1)
    assert "Phone" in roster.read_text()
    await tournament("export", code, roster)
    assert "Phone" not in roster.read_text()


async def test_an_updated_roster_says_whom_it_leaves_out_and_brings_back_no_leaver(tournament, roster):
    code = await created(tournament, "--roster", roster)
    await tournament("withdraw", code, "Ann Lee")
    roster.write_text(roster.read_text() + "Di Fox,3\n")
    done = await tournament("import", code, roster, "--yes")
    assert "left out: Ann Lee, Bob Ray." in done.err and "Di Fox" in done.out and "Ann" not in done.out
