"""What an organiser needs both on the command line and on the screen."""

import os
import re
from pathlib import Path
from typing import Any

from crescent_cli.connection import Connection
from crescent_cli.options import _, options
from crescent_cli.rooms.actions.entrance import invitation_to
from crescent_cli.rooms.text import is_worth_scanning
from crescent_cli.tournaments.text.link_sheet import link_sheet
from crescent_cli.ui.actions.replacing import write_whole
from crescent_cli.ui.actions.typed_requests import checked
from crescent_cli.ui.text.layout import table
from crescent_shared.codes import LocalCode
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests
from crescent_shared.roster import MAX_ROSTER_NAME
from crescent_shared.spreadsheet import csv_text

Links = list[tuple[str, str]]  # name, personal invitation
_EXPORT_FORMATS = {".csv": "csv", ".json": "json", ".md": "markdown"}
_RESULTS = {"win": "1", "loss": "2", "draw": "1=", "победа": "1", "поражение": "2", "ничья": "1="}


def correction(result: str) -> dict[str, Any]:
    text = _RESULTS.get(result.strip().lower(), result.strip().lower())
    if text in ("absent", "неявка"):
        return {"place": None}
    if not (found := re.fullmatch(r"([1-9][0-9]{0,3})(=?)", text)):
        raise Refusal(
            LocalCode.BAD_RESULT, "A result is win, loss, draw, absent, a place such as 3, or a shared one such as 3="
        )
    return {"place": int(found[1]), "tied": bool(found[2])}


def personal_links(connection: Connection, reply: replies.Invitations) -> Links:
    return [(row.name, invitation_to(connection, "t", reply.tournament, row.code).url) for row in reply.invitations]


def link_lines(links: Links) -> list[str]:
    """Names are whole, so that nobody is handed a namesake's link."""
    if not links:
        return [_("No personal link is unused.")]
    lines = table([_("Player"), _("Personal invitation; each works once")], links, widest=2 * MAX_ROSTER_NAME)
    only_here = _("With this address they work on this computer only, so they get no QR codes.")
    return lines if is_worth_scanning(links[0][1]) else [*lines, only_here]


def _separator(semicolons: bool | None) -> str:
    if semicolons is None:
        semicolons = options.lang == "ru"
    return ";" if semicolons else ","


def create_private(path: Path) -> None:
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))


def save_links(title: str, links: Links, path: Path) -> None:
    is_sheet = path.suffix.lower() in (".html", ".htm")
    text = link_sheet(title, links) if is_sheet else csv_text([("name", "invitation"), *links], _separator(None))
    write_whole(path, text, 0o600)


def export_format(path: Path) -> str:
    if (found := _EXPORT_FORMATS.get(path.suffix.lower())) is None:
        raise Refusal(LocalCode.BAD_COMMAND, "The file's name must end in .csv, .md or .json.")
    return found


async def exported(connection: Connection, code: str, **fields: object) -> str:
    parts: list[replies.Export] = []
    while not parts or parts[-1].more:
        request = checked(requests.TournamentExport, tournament=code, **fields, part=len(parts))
        parts.append(await connection.send(request))
    return "".join(part.text for part in parts)


async def export(
    connection: Connection, code: str, path: Path, semicolons: bool | None = None, *, season: bool = False
) -> None:
    fields = {"format": export_format(path), "separator": _separator(semicolons), "season": season}
    write_whole(path, await exported(connection, code, **fields))
