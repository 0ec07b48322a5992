"""What the server gives a browser, and which pages may open a socket."""

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.programs import http_get
from tests.support.wire import Peer


async def test_who_may_open_a_socket_and_what_http_serves(sqlite_site):
    await sqlite_site.start(public_url="https://race.example.org")
    proxied = {"origin": "https://club.example", "additional_headers": {"X-Forwarded-Host": "club.example"}}
    for options in ({}, {"origin": sqlite_site.url}, {"origin": "https://race.example.org"}, proxied):
        await sqlite_site.connect(**options)
    for origin in ("https://evil.example", "null", "http://127.0.0.1:1", "https://race.example.org.evil.example"):
        with pytest.raises(InvalidStatus, match="403"):
            await Peer.open(sqlite_site.url, origin=origin)


def test_pages_have_a_strict_policy_and_nothing_else_is_served(server):
    status, headers, body = http_get(f"{server.url}/r/ABCDEF?from=chat")
    assert (status, body[:9]) == (200, b"<!doctype") and "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert http_get(server.url, If_None_Match=headers["ETag"])[0] == 304
    for path in ("/../pyproject.toml", "/web/%2e%2e/../LICENSE", "/config.py", "/qr.svg?link=javascript:1"):
        assert http_get(server.url + path)[0] == 404
