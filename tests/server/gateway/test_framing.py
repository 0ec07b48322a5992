"""However TCP cuts the stream, the same frames arrive."""

import asyncio
import json
from random import Random

from websockets.frames import Frame, Opcode


def ping(ref, padding=0):
    return Frame(Opcode.TEXT, json.dumps({"type": "ping", "ref": ref, "x": "x" * padding}).encode()).serialize(
        mask=True
    )


async def write_apart(peer, chunks):
    for chunk in chunks:
        peer.socket.transport.write(chunk)
        await asyncio.sleep(0.003)


async def test_frames_of_every_length_cut_anywhere(sqlite_site):
    ann, random, chunks = await sqlite_site.player("Ann"), Random(1), []
    paddings = [0, *range(80, 100), 70_000, 0] * 3
    for number, padding in enumerate(paddings):
        frame = ping(str(number), padding) + Frame(Opcode.PONG, b"alive").serialize(mask=True) * (number % 4 == 0)
        cut = random.choice([0, 0, 1, 2, 6, random.randrange(len(frame))])
        chunks += [frame[:cut], frame[cut:]]
    await write_apart(ann, chunks)
    await ann.ok("ping")
    assert [frame["ref"] for frame in ann.of_type("pong")[:-1]] == [str(number) for number in range(len(paddings))]


async def test_the_middle_of_a_frame_is_never_taken_for_a_frame(sqlite_site):
    ann, inner = await sqlite_site.player("Ann"), ping("inner")
    await write_apart(ann, [bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0]), inner])
    await ann.next("error", code="bad_frame")
    await ann.ok("ping")
    assert len(ann.of_type("pong")) == 1


async def test_a_whole_frame_that_is_not_utf_8_gets_an_error_and_the_connection_stays(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await ann.socket.send(b'{"type": "ping", "ref": "\xff"}', text=True)
    await ann.next("error", code="bad_frame")
    await ann.ok("ping")


async def test_a_length_written_the_long_way_does_not_hide_where_a_frame_ends(sqlite_site):
    ann, inner, text = await sqlite_site.player("Ann"), ping("inner"), b'{"type": "ping", "ref": "long"}'
    long_way = bytes([0x81, 0x80 | 127]) + len(text).to_bytes(8) + bytes(4) + text
    await write_apart(ann, [long_way, bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0]), inner])
    await ann.next("error", code="bad_frame")
    assert [frame["ref"] for frame in ann.of_type("pong")] == ["long"]
