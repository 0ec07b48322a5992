"""Names that are fit to enter, or every reason why they are not."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Sentences, Text
from crescent_shared.names.typed import clean_name, name_key
from crescent_shared.roster.cells import has_error, shown
from crescent_shared.roster.model import MAX_PLAYERS, MAX_ROSTER_NAME, Doubt

PROBLEMS_SHOWN = 20


class Lines(Text):
    """Sentences, each on an indented line of its own."""

    def __init__(self, lines: Sequence[Text]) -> None:
        self._lines = lines

    def render(self, language: str = "en") -> str:
        return "".join(f"\n  {line.render(language)}" for line in self._lines)


def repeats_doubt(numbered: Sequence[tuple[int, str]]) -> Doubt | None:
    lines = defaultdict(list)
    for line, name in numbered:
        lines[name_key(name)].append((line, name))
    repeated = [
        Text(
            '"{name}" is on lines {lines}.', name=shown(same[0][1]), lines=", ".join(str(line) for line, _ in same[:5])
        )
        for key, same in lines.items()
        if key and len(same) > 1
    ]
    question = Text("Did one person sign up twice, or are they namesakes?")
    return Doubt("repeats", Sentences([*repeated[:PROBLEMS_SHOWN], question])) if repeated else None


def without_repeats(numbered: Sequence[tuple[int, str]], *, are_namesakes: bool) -> list[tuple[int, str]]:
    """A later namesake gets a number, as one who joins a tournament does. Otherwise only the first line counts."""
    taken, seen = {name_key(name) for _, name in numbered}, set()
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))
    kept = []
    for line, name in numbered:
        key = name_key(name)
        if not key or key not in seen:
            kept.append((line, name))
        elif are_namesakes:
            spellings = (f"{name} ({number})" for number in numbers[key])
            kept.append((line, next(one for one in spellings if name_key(one[-MAX_ROSTER_NAME:]) not in taken)))
        seen.add(key)
    return kept


def check_names(numbered: Sequence[tuple[int, str]]) -> list[str]:
    if not 1 <= len(numbered) <= MAX_PLAYERS:
        raise Refusal(
            Code.BAD_ROSTER,
            "A roster has 1 to {most} names; this one has {count}.",
            most=MAX_PLAYERS,
            count=len(numbered),
        )
    names, problems = [], []
    first_seen: dict[str, int] = {}
    for line, text in numbered:
        if not text.strip():
            problems.append(Text("line {line}: the name is empty.", line=line))
            continue
        if has_error(text):
            problems.append(Text('line {line}: "{text}" is a spreadsheet\'s error.', line=line, text=shown(text)))
            continue
        try:
            # A spreadsheet cell can hold a line break, but a name that spans lines is a stray quotation mark.
            name = clean_name(re.sub(r"[ \xa0]+", " ", text), MAX_ROSTER_NAME)
        except Refusal as refusal:
            problems.append(Text("line {line}: {why}", line=line, why=refusal.text))
            continue
        if (key := name_key(name)) in first_seen:
            first = first_seen[key]
            problems.append(Text("line {line}: {name} is already on line {first}.", line=line, name=name, first=first))
        first_seen.setdefault(key, line)
        names.append(name)
    if problems:
        raise Refusal(
            Code.BAD_ROSTER,
            "Nobody was imported. Problems found: {count}{problems}",
            count=len(problems),
            problems=Lines(problems[:PROBLEMS_SHOWN]),
        )
    return names
