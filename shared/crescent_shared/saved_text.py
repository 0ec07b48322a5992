"""Text files as editors and spreadsheets save them."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def decode_unicode(data: bytes) -> str | None:
    """Read UTF-8, -16 or -32, with or without a byte order mark. None for anything else."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data:
        # Line ends, spaces and ASCII have a zero high byte, which shows the byte order.
        encoding = "utf-16-be" if data[0::2].count(0) > data[1::2].count(0) else "utf-16-le"
    try:
        # Files joined with `cat` keep a mark in the middle; DOS tools leave Ctrl+Z at the end.
        return data.decode(encoding or "utf-8").replace("\ufeff", "").rstrip("\x1a")
    except UnicodeDecodeError:
        return None
