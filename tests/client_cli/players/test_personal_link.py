"""A person at a terminal reads whose a link is before it is spent."""

import pytest

from crescent_cli.connection.address import Invitation
from crescent_cli.options import options
from crescent_cli.players.actions.sign_in import signed_in
from crescent_cli.ui.actions.questions import Cancelled
from tests.support.events import create


async def test_a_link_is_spent_only_by_the_one_whom_it_names(sqlite_site, home, monkeypatch):
    monkeypatch.setattr(options, "on_screen", True)
    boss = await sqlite_site.player("Boss")
    code, answers, asked = await create(boss), ["y", "n"], []
    (link,) = (await boss.ok("tournament_roster", tournament=code, names=["Ann Smith"]))["invitations"]
    invitation = Invitation.parse(f"{sqlite_site.url}/t/{code}#{link['code']}")

    async def ask(question):
        asked.append(question)
        return answers.pop()

    with pytest.raises(Cancelled):
        await signed_in(ask, invitation, as_entrant=True).__aenter__()
    async with signed_in(ask, invitation, as_entrant=True) as connection:
        assert connection.player.name == "Ann Smith"
    assert asked == ["This link is for Ann Smith. Is that you? (y/n)"] * 2
