"""Lengths of time, from seconds to weeks, as people say and type them."""

import re

from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Sentences, Text

MINUTE, HOUR, DAY = 60, 3600, 86_400
_SPELLINGS = {
    1: "s sec secs second seconds с сек секунда секунду секунды секунд",
    MINUTE: "m min mins minute minutes м мин минута минуту минуты минут",
    HOUR: "h hr hrs hour hours ч час часа часов",
    DAY: "d day days д дн день дня дней сутки суток",
    7 * DAY: "w week weeks н нед неделя неделю недели недель",
}
_UNITS = {word: seconds for seconds, words in _SPELLINGS.items() for word in words.split()}
_PART = rf"([0-9]{{1,9}})\s*({'|'.join(sorted(_UNITS, key=len, reverse=True))})\.?\s*"


def duration_words(seconds: int) -> Text:
    """Its two largest units."""
    days, hours, minutes = seconds // DAY, seconds % DAY // HOUR, seconds % HOUR // MINUTE
    parts = [
        (days, Text("{count} days", count=days)),
        (hours, Text("{number} h", number=hours)),
        (minutes, Text("{number} min", number=minutes)),
        (seconds % MINUTE, Text("{number} s", number=seconds % MINUTE)),
    ]
    first = next((index for index, (amount, _) in enumerate(parts) if amount), len(parts) - 1)
    return Sentences([parts[first][1], *(words for amount, words in parts[first + 1 : first + 2] if amount)])


def read_duration(text: str, unit: int = 1) -> int:
    """In seconds. A bare number counts in `unit`, which is so many seconds."""
    typed = text.strip().lower()
    if re.fullmatch(r"[0-9]{1,12}", typed):
        return int(typed) * unit
    if not re.fullmatch(f"(?:{_PART}){{1,5}}", typed):
        raise Refusal(Code.BAD_SETTINGS, "A length of time is a number of seconds, or such as 90s, 5m, 1h30m or 3d.")
    return sum(int(amount) * _UNITS[word] for amount, word in re.findall(_PART, typed))
