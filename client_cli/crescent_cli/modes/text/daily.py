"""The daily deal, in words."""

from crescent_cli.options import _
from crescent_cli.ui.text.layout import bar
from crescent_shared.figures import clock
from crescent_shared.protocol import replies

BAND = 12


def _in_hours(ms: int) -> str:
    hours, minutes = divmod(-(-ms // 60_000), 60)
    return _("{hours} h {minutes} min", hours=hours, minutes=minutes)


def opening_lines(info: replies.DailyState) -> list[str]:
    return [_("The deal of {day} (UTC).", day=info.day)]


def place_words(info: replies.DailyState) -> str:
    if info.own is None:
        return _("Played by: {players}", players=info.players)
    return _("held") if info.own.held else _("Place {place} of {count}", place=info.own.place, count=info.players)


def summary(info: replies.DailyState) -> str:
    state = f"{info.own.home}/96, {place_words(info)}" if info.own else _("no result yet")
    streak = _(", streak: {days}", days=info.streak) if info.streak else ""
    return f"{_('Daily deal')}: {state}{streak}"


def spread_line(info: replies.DailyState) -> str:
    bands = [(index * BAND, count) for index, count in enumerate(info.spread) if count]
    cells = [f"{least}{'' if least == 96 else f'-{least + BAND - 1}'}: {count}" for least, count in bands]
    return _("Players by cards home: {bands}", bands=", ".join(cells) or "-")


def result_lines(info: replies.DailyState, address: str) -> list[str]:
    """With a part to paste into a chat, which tells nothing of the deal."""
    lines = [spread_line(info)]
    if info.day == info.today:
        lines.append(_("The next deal comes in {time}, and the review opens then.", time=_in_hours(info.next_ms)))
    if info.own is None:
        return [f"{_('Daily deal')} {info.day}. {place_words(info)}", *lines]
    streak = _(", streak: {days}", days=info.streak) if info.day == info.today else ""
    return [
        *lines,
        "",
        f"Crescent Race {info.day}: {info.own.home}/96, {clock(info.own.time_ms)}",
        f"{bar(info.own.home, 8)} {place_words(info)}{streak}",
        f"{address}/daily",
    ]
