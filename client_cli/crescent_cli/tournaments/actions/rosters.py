"""Showing an organiser how a roster was read, until it is read as they mean it."""

import re
from typing import Literal

from crescent_cli.options import _, options
from crescent_cli.ui.actions.questions import Dialogue, number
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol.vocabulary import Repeats
from crescent_shared.roster import ENCODINGS, Choices, Column, Reading, read
from crescent_shared.roster.columns import flag_value

NAMES_SHOWN = 24
Step = Literal["accept", "list", "columns", "first_line", "last_line", "skip_lines", "repeats", "encoding", "sheet"]
_NUMBERS = re.compile(r"\s*[0-9]{1,7}([\s,]+[0-9]{1,7})*\s*")


def read_columns(text: str) -> tuple[int, ...]:
    if not _NUMBERS.fullmatch(text):
        raise Refusal(Code.BAD_ROSTER, "Give the columns by their numbers, such as 2 or 2,1.")
    return tuple(map(int, re.findall("[0-9]+", text)))


def read_lines(text: str) -> tuple[int, ...]:
    if not _NUMBERS.fullmatch(text):
        raise Refusal(Code.BAD_ROSTER, "Give the lines by their numbers, such as 5,9, or 0 for none.")
    return tuple(line for line in map(int, re.findall("[0-9]+", text)) if line)


def numbered(names: list[str]) -> list[str]:
    return [f"{place:>3}. {name}" for place, name in enumerate(names, 1)]


async def review(dialogue: Dialogue, data: bytes, choices: Choices) -> list[str]:
    reading, mistake = read(data, choices), None
    while True:
        step = await dialogue.choose(_("Is the roster read correctly?"), _steps(reading), _summary(reading, mistake))
        mistake = None
        if step == "accept":
            return reading.names
        if step == "list":
            await dialogue.show(numbered(reading.names))
            continue
        try:
            wanted = await _changed(dialogue, step, reading, choices)
            reading, choices = read(data, wanted), wanted
        except Refusal as refusal:
            if refusal.code != Code.BAD_ROSTER:
                raise
            mistake = refusal


def _summary(reading: Reading, mistake: Refusal | None) -> list[str]:
    texts = [each.text for each in (mistake, *reading.doubts, reading.problem) if each]
    names = " · ".join(reading.names[:NAMES_SHOWN]) + (" …" if len(reading.names) > NAMES_SHOWN else "")
    lines = [line for text in texts for line in text.render(options.lang).split("\n")]
    return [*lines, _("Names read: {number}", number=len(reading.names)), names]


def _steps(reading: Reading) -> list[tuple[str, Step]]:
    used = reading.choices
    steps: list[tuple[object, str, Step]] = [
        (not reading.problem, _("Yes, these are the players"), "accept"),
        (True, _("Choose the columns (now {columns})", columns=flag_value(used.columns)), "columns"),
        (True, _("Choose the first player's line (now {line})", line=used.first_line or 1), "first_line"),
        (True, _("Choose the last player's line (now {line})", line=used.last_line or 1), "last_line"),
        (
            True,
            _("Choose the lines to leave out (now {lines})", lines=flag_value(used.skip_lines or (0,))),
            "skip_lines",
        ),
        (used.repeats, _("Say whether a repeated name is one person"), "repeats"),
        (used.encoding, _("Choose the encoding (now {encoding})", encoding=used.encoding), "encoding"),
        (len(reading.sheets) > 1, _("Choose the sheet (now {number})", number=used.sheet), "sheet"),
        (reading.names, _("Show every name"), "list"),
    ]
    return [(label, step) for offered, label, step in steps if offered]


async def _changed(dialogue: Dialogue, step: Step, reading: Reading, choices: Choices) -> Choices:
    if step == "columns":
        return choices._replace(columns=await _columns(dialogue, reading))
    if step == "first_line":
        return choices._replace(first_line=await number(dialogue, _("The first player's line:")))
    if step == "last_line":
        return choices._replace(last_line=await number(dialogue, _("The last player's line:")))
    if step == "skip_lines":
        return choices._replace(skip_lines=read_lines(await dialogue.text(_("The lines to leave out; 0 for none:"))))
    if step == "repeats":
        answers: list[tuple[str, Repeats]] = [
            (_("One person: enter once"), "once"),
            (_("Namesakes: enter each, with a number"), "namesakes"),
        ]
        return choices._replace(repeats=await dialogue.choose(_("A repeated name"), answers))
    if step == "encoding":
        return choices._replace(encoding=await dialogue.choose(_("Encoding"), [(name, name) for name in ENCODINGS]))
    sheets = [(title, place) for place, title in enumerate(reading.sheets, 1)]
    return Choices(sheet=await dialogue.choose(_("Sheet"), sheets))  # another sheet has other columns and lines


def _column_words(column: Column) -> str:
    heading = f"{column.heading}: " if column.heading else ""
    return f"[{column.number}] {heading}{' · '.join(column.samples)}"


async def _columns(dialogue: Dialogue, reading: Reading) -> tuple[int, ...]:
    choices: list[tuple[str, tuple[int, ...]]] = [
        (_column_words(column), (column.number,)) for column in reading.columns
    ]
    chosen = await dialogue.choose(
        _("Which column holds the names?"), [*choices, (_("Several, joined…"), ()), (_("The whole line"), (0,))]
    )
    return chosen or read_columns(await dialogue.text(_("Their numbers in order, such as 2,1:")))
