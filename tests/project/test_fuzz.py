"""Our own parsers either understand their input or refuse it. Nothing else may escape."""

import json
from contextlib import suppress
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from crescent_cli.connection.address import Invitation, Server
from crescent_server.gateway.frames import BadFrame, parse
from crescent_shared.durations import read_duration
from crescent_shared.game.record import FORMAT, Record, split_records
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.game.typed import read_move
from crescent_shared.game.verdict import verify
from crescent_shared.language import Refusal
from crescent_shared.names.typed import clean_name, name_key
from crescent_shared.protocol.requests import ClientMessage
from crescent_shared.roster import MAX_ROSTER_NAME, read_roster

many = settings(max_examples=400)
GAME = Game.from_seed("1", Rules())
WORDS = st.sampled_from(["seed", "rules", "reshuffles", "undo", "a>k", "*", "AS", ""]) | st.text(max_size=8)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


def pieces(*parts):
    return st.lists(st.sampled_from(parts) | st.text(max_size=2), max_size=14).map("".join)


@many
@given(pieces(*"ahkp+->* ,сф♥", "to", "undo"))
def test_moves(text):
    with suppress(Refusal):
        move = read_move(text, GAME)
        GAME.play(move)
        assert move in GAME.legal_moves()


@many
@given(
    st.binary(max_size=40)
    | st.dictionaries(st.sampled_from(["seed", "piles", "rules", "moves", "times"]), JSON).map(
        lambda data: json.dumps({"format": FORMAT, "seed": "1", "moves": []} | data).encode()
    )
)
def test_records(data):
    for line, record in split_records(data):
        assert line >= 1 and (
            isinstance(record, Refusal) or (isinstance(record, Record) and json.dumps(verify(record)))
        )


@many
@given(
    st.binary(max_size=60)
    | pieces(*',;\t\n\n"#|', "Name", "Имя", "surname", "Ann", "Bob", "1", "sep=", "\r\n").map(str.encode)
)
def test_rosters(data):
    with suppress(Refusal):
        names = read_roster(data)
        assert [clean_name(name, MAX_ROSTER_NAME) for name in names] == names
        assert len(set(map(name_key, names))) == len(names) > 0


@many
@given(pieces(*"0159 .smhdwмч", "min", "дня"))
def test_durations(text):
    with suppress(Refusal):
        assert read_duration(text) >= 0


@st.composite
def frames(draw):
    model = draw(st.sampled_from(get_args(ClientMessage)))
    fields = draw(st.dictionaries(st.sampled_from(list(model.model_fields)), JSON))
    return json.dumps({"type": get_args(model.model_fields["type"].annotation)[0]} | fields)


@many
@given(frames() | st.binary(max_size=40) | JSON.map(json.dumps))
def test_frames(frame):
    request = parse(frame)
    if isinstance(request, BadFrame):
        code = request.refusal.code  # a malformed id or code is answered like any other wrong one
        assert code in ("bad_frame", "bad_settings", "bad_token") or code.startswith("no_such_")
        assert len(str(request.refusal).encode()) < 2000
    else:
        assert request.type == json.loads(frame)["type"]


@many
@given(pieces("http://", "wss://", "[", "]", "::1", "host", ".", ":", "80", "/r/", "/t/", "#", "@", "CODE"))
def test_addresses(text):
    with suppress(Refusal):
        assert Invitation.parse(text).kind in ("", "r", "t", "c")
    with suppress(Refusal):
        assert Server.parse(Server.parse(text).url) == Server.parse(text)
