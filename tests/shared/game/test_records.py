import json

import pytest

from crescent_shared.game.record import FORMAT, Record, split_records
from crescent_shared.game.verdict import verify
from crescent_shared.language import Refusal

DATA = {"format": FORMAT, "seed": "клуб", "moves": ["*", "*"]}
LINE = json.dumps(DATA, ensure_ascii=False)
RECORD = Record("клуб", moves=("*", "*"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text",
    [
        f"\n{LINE}\n\n  \n{LINE}\n",
        json.dumps(DATA, indent=0) + "\n" + json.dumps(DATA, indent="\t"),
        json.dumps([DATA, DATA], indent=0),
    ],
)
def test_files_are_read_as_editors_save_them(text, newline, encoding):
    assert [record for _, record in split_records(text.replace("\n", newline).encode(encoding))] == [RECORD, RECORD]


def test_the_records_within_a_download_are_read_in_order():
    download = {"format": "other", "races": [{"record": DATA}, {"record": None}, {"record": DATA | {"moves": []}}]}
    assert [record for _, record in split_records(json.dumps(download).encode())] == [RECORD, Record("клуб")]


def test_a_file_that_is_cut_off_says_where():
    ((_, refusal),) = split_records(b'{"format": "cres')
    assert str(refusal) == "This is not JSON: Unterminated string starting at column 12."


def test_a_bad_line_is_named_and_the_others_are_still_read():
    found = list(split_records(f'{LINE}\n{{"format": \n{LINE}\n'.encode()))
    assert [type(record) for _, record in found] == [Record, Refusal, Record]
    assert [line for line, _ in found] == [1, 2, 3]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": "crescent-record/2"}, "format"),
        ({"seed": 42}, "seed in quotes"),
        ({"moves": "a>k"}, "moves"),
        ({"times": [1]}, "times"),
        ({"rules": {"jokers": True}}, "jokers"),
        ({"seed": None, "piles": ["AS"] * 16}, "96 cards"),
    ],
)
def test_a_bad_record_names_its_fault(change, words):
    with pytest.raises(Refusal, match=words):
        Record.from_json(DATA | change)


@pytest.mark.parametrize("data", [b"", LINE.encode("cp1251"), b"[" * 100_000, b"1" * 5000])
def test_what_is_no_record_is_refused(data):
    assert [type(record) for _, record in split_records(data)] == [Refusal]


def test_an_illegal_move_is_counted_from_one_and_the_position_before_it_is_described():
    verdict = verify(Record.from_json(DATA | {"moves": ["*", "A>A", "*"], "unknown": 1}))
    assert (verdict["valid"], verdict["error"]["move"], verdict["position"]["reshuffles"]) == (False, 2, 2)
