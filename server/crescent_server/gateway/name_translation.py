"""Puts the names that the server gives into a connection's language.

It works on the frame, since most frames are encoded once for readers of every language.
"""

import re

from crescent_shared.protocol.given_names import shown_name

# A quotation mark within a string is escaped, so no player's text can pass for this.
_GIVEN = re.compile(rb'"id":"([\w:-]*)","name":"((?:[A-Z][a-z]+ [0-9A-Z]{1,4}|\(erased\)[ ()0-9]*))"')


def with_names_in(language: str, frame: bytes) -> bytes:
    def translated(found: re.Match[bytes]) -> bytes:
        name = shown_name(found[1].decode(), found[2].decode()).render(language)
        return b'"id":"%s","name":"%s"' % (found[1], name.encode())

    return _GIVEN.sub(translated, frame)
