"""A player's own account, as lines."""

from crescent_cli.options import _
from crescent_shared.protocol import replies


def privacy_line(address: str) -> str:
    return _("What the server keeps: {link}", link=f"{address}/privacy")


def account_lines(account: replies.Account, address: str, contact: str | None) -> list[str]:
    blocked = ", ".join(person.name for person in account.blocked)
    as_guest = _(
        "An organiser typed your name, so it shows only in their tournament. Elsewhere you are {name}, until you "
        "choose a name for everyone to see.",
        name=account.shown_as,
    )
    return [
        _("You are {name} on {server}.", name=account.player.name, server=address),
        *([as_guest] if account.shown_as else []),
        _("You have a recovery key.") if account.has_key else _("You have no recovery key."),
        _("Sign-ins that still work: {count}", count=account.devices),
        *([_("Blocked: {names}", names=blocked)] if blocked else []),
        _("Your profile: {link}", link=f"{address}/u/{account.player.id}"),
        privacy_line(address),
        *([_("Its operator: {contact}.", contact=contact)] if contact else []),
    ]


def key_lines(key: str, name: str, address: str) -> list[str]:
    return [
        _("The recovery key of {name} on {server}:", name=name, server=address),
        "",
        f"  {key}",
        "",
        _("Keep it in a password manager or on paper. It is not shown again."),
        _("Whoever has it can sign in as you, in a browser or with: crescent recover"),
    ]
