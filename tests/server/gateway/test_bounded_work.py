"""Requests that would take seconds or hours if they were read before they were measured.

Nothing here is timed. The inputs are so large that the work could not end within the test's time limit.
"""

import base64
import json
import sys
import unicodedata

import pytest

from crescent_cli.connection.address import Invitation
from crescent_server.gateway.frames import parse
from crescent_shared.game.deal import clean_seed
from crescent_shared.language import Refusal
from crescent_shared.names.normal_form import composed
from crescent_shared.names.typed import clean_name, name_key
from crescent_shared.roster import read_roster
from tests.support.lines import line_to
from tests.support.wire import race

MARKS_OUT_OF_ORDER = "a" + "\u0301" * 500_000 + "\u0316" * 500_000


@pytest.mark.parametrize("clean", [clean_seed, clean_name])
def test_a_heap_of_combining_marks_is_refused_before_it_is_normalised(clean):
    with pytest.raises(Refusal, match="1 to"):
        clean(MARKS_OUT_OF_ORDER)


def test_a_heap_of_combining_marks_is_nobodys_name():
    assert name_key(MARKS_OUT_OF_ORDER) != name_key("a")


def test_no_text_that_fits_once_composed_is_refused_for_its_length():
    longest = max(map(chr, range(sys.maxunicode + 1)), key=lambda letter: len(unicodedata.normalize("NFD", letter)))
    assert composed(unicodedata.normalize("NFD", longest * 64), 64) == longest * 64


@pytest.mark.parametrize(
    "text",
    [
        "@." * 60_000 + " x,1\n",
        "x\n\n" * 150_000 + "a,b\n" * 100_000,
        "".join("," * width + "x\n" for width in range(1000)) + "x" + ",x" * 200_000,
    ],
    ids=["like an address", "endless titles", "ragged"],
)
def test_a_roster_that_is_no_roster_is_refused(text):
    with pytest.raises(Refusal):
        read_roster(text.encode())


def test_an_invitation_with_an_endless_query_is_read():
    assert Invitation.parse("x" + "/r/a?" * 500_000 + "#\n!x").code == "A"


@pytest.mark.parametrize("where", ["settings", "rules"])
def test_thousands_of_settings_are_counted_and_not_read(where):
    unknown = {str(number): 0 for number in range(11_000)}
    settings = unknown if where == "settings" else {"rules": unknown}
    refusal, ref = parse(json.dumps({"type": "create", "ref": "r", "settings": settings}))
    assert (refusal.code, str(refusal), ref) == ("bad_settings", "There are not that many settings.", "r")


async def test_only_an_organisers_roster_is_read(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    code = (await boss.ok("tournament_create", name="Cup"))["tournament"]
    bad = base64.b64encode(b"Ann\nann").decode()
    askers = [(ann, "NOPE"), (ann, code), (boss, code)]
    assert [await peer.refusal("tournament_roster", tournament=where, file=bad) for peer, where in askers] == [
        "no_such_tournament",
        "not_host",
        "bad_roster",
    ]


async def test_a_stream_of_large_frames_closes_the_connection(sqlite_site):
    await sqlite_site.start(byte_rate=1)  # so that it has two of the largest frames to spend, and no more
    ann = await sqlite_site.player("Ann")
    for _ in range(3):
        await ann.send("ping", padding="x" * 100_000)
    await ann.reading
    assert (ann.socket.close_code, ann.socket.close_reason[:13]) == (1008, "Too much data")


async def test_a_nul_after_a_race_id_names_no_race(site):
    ann = await site.player("Ann")
    await race(ann)
    await ann.play(line_to(ann.game, 1))
    await ann.ok("stop")
    await ann.next("result")
    assert await ann.refusal("challenge", race=ann.race + "\0") == "no_such_race"


@pytest.mark.parametrize(
    ("request_type", "fields", "code"),
    [
        ("join", {"room": "ПРИВЕТ"}, "no_such_room"),
        ("watch", {"room": "A\0"}, "no_such_room"),
        ("accept", {"challenge": "A\0"}, "no_such_challenge"),
        ("tournament_join", {"tournament": "A*"}, "no_such_tournament"),
        ("record", {"race": "A-1", "player": "a b"}, "no_such_player"),
        ("hello", {"protocol": 1, "code": "ЁЖ"}, "bad_token"),
    ],
)
async def test_a_malformed_code_is_a_wrong_code(sqlite_site, request_type, fields, code):
    assert await (await sqlite_site.player("Ann")).refusal(request_type, **fields) == code
