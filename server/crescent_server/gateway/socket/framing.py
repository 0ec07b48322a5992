"""The two frames of every move, read and written by hand (RFC 6455, section 5.2).

The library's general code takes five times as long for each, and its parser alone would add a tenth or more to the
cost of a move. It handles every other frame.
"""

import struct

_WHOLE_TEXT, _MASKED = 0x81, 0x80
# A length below the first fits in the header's second byte. Otherwise that byte says how wide the length is.
_LENGTH_IN_2_BYTES, _LENGTH_IN_8_BYTES = 126, 127
_SHORT_HEADER = 6  # of a client's frame, mask included


def short_text(data: bytes) -> bytes | None:
    """The text, if `data` is exactly one short, whole text frame. The caller must know that a frame starts here."""
    size = len(data) - _SHORT_HEADER
    if not (0 < size < _LENGTH_IN_2_BYTES and data[0] == _WHOLE_TEXT and data[1] == _MASKED | size):
        return None
    mask = (data[2:_SHORT_HEADER] * (size // 4 + 1))[:size]
    return (int.from_bytes(data[_SHORT_HEADER:]) ^ int.from_bytes(mask)).to_bytes(size)


def least_wire_size(payload_size: int) -> int:
    """The fewest bytes in which a client can send a frame with this payload."""
    if payload_size < _LENGTH_IN_2_BYTES:
        return _SHORT_HEADER + payload_size
    return _SHORT_HEADER + (2 if payload_size < 2**16 else 8) + payload_size


def text_frame(text: bytes) -> bytes:
    size = len(text)
    if size < _LENGTH_IN_2_BYTES:
        return b"%c%c%b" % (_WHOLE_TEXT, size, text)
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, _LENGTH_IN_2_BYTES, size) + text
    return struct.pack("!BBQ", _WHOLE_TEXT, _LENGTH_IN_8_BYTES, size) + text
