"""The cookie that brings a browser's player back."""

import asyncio
import re
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.datastructures import Headers

from crescent_server.gateway.http.origin import origin_is_exactly_ours


async def set_cookie(site, token, **headers):
    def fetch():
        connection = HTTPConnection(urlsplit(site.url).netloc)
        connection.request("GET", "/cookie", headers=headers | ({"Authorization": f"Bearer {token}"} if token else {}))
        with connection.getresponse() as response:
            found = response.getheader("Set-Cookie")
        connection.close()
        return found

    return await asyncio.to_thread(fetch)


@pytest.fixture
async def ann(sqlite_site):
    peer = await sqlite_site.player("Ann")
    peer.cookie = {"Cookie": "other=1; " + (await set_cookie(sqlite_site, peer.token)).partition(";")[0]}
    return peer


async def test_it_is_hidden_from_scripts_and_other_sites(sqlite_site, ann):
    attributes = (await set_cookie(sqlite_site, ann.token)).lower().split("; ")
    assert {"httponly", "samesite=strict"} <= set(attributes) and "secure" not in attributes


async def test_behind_tls_it_is_secure(sqlite_site, ann):
    assert "; Secure" in await set_cookie(sqlite_site, ann.token, **{"X-Forwarded-Proto": "https"})


async def test_it_goes_to_the_socket_alone(sqlite_site, ann):
    assert re.findall(r"Path=([^;]*)", await set_cookie(sqlite_site, ann.token)) == ["/ws"]


async def test_it_is_cleared_when_that_is_asked_for(sqlite_site, ann):
    assert "Max-Age=0; Path=/ws;" in await set_cookie(sqlite_site, "none")


@pytest.mark.parametrize("token", ["unknown", None])
async def test_an_unknown_token_or_a_mere_link_leaves_it_alone(sqlite_site, ann, token):
    assert await set_cookie(sqlite_site, token) is None


async def test_one_for_the_whole_host_is_moved_even_if_its_token_is_unknown(sqlite_site, ann):
    name = f"crescent-{urlsplit(sqlite_site.url).port}"
    moved, removed = (await set_cookie(sqlite_site, "unknown", Cookie=f"{name}=unknown")).split(", ")
    assert moved.startswith(f"{name}=unknown;") and "Path=/ws;" in moved and "Max-Age=0; Path=/;" in removed


async def test_it_signs_in_a_hello_with_no_credential(sqlite_site, ann):
    peer = await sqlite_site.connect(origin=sqlite_site.url, additional_headers=ann.cookie)
    assert (await peer.ok("visit", protocol=1))["remembered"] and (await peer.hello()).id == ann.id


@pytest.mark.parametrize("credential", [{"name": "Bob"}, {"token": "wrong"}, {"key": "wrong"}, {"code": "WRONG"}])
async def test_any_other_credential_comes_first(sqlite_site, ann, credential):
    peer = await sqlite_site.connect(origin=sqlite_site.url, additional_headers=ann.cookie)
    assert ann.id not in str(await peer.ask("hello", protocol=1, **credential))


async def test_it_does_not_count_without_an_origin(sqlite_site, ann):
    peer = await sqlite_site.connect(additional_headers=ann.cookie)
    assert (await peer.ok("visit", protocol=1))["token"] is None
    assert await peer.refusal("hello", protocol=1) == "bad_frame"


@pytest.mark.parametrize(
    "origin, headers, public_url, counts",
    [
        ("http://club:8765", {"Host": "club:8765"}, None, True),
        ("http://club:9000", {"Host": "club"}, None, False),  # it may open a socket, for a proxy that drops the port
        ("https://club", {"Host": "club"}, None, False),
        ("https://club", {"Host": "club", "X-Forwarded-Proto": "https"}, None, True),
        ("https://club", {"Host": "node:8765"}, "https://club", True),
        ("http://club", {"Host": "club"}, "https://club", False),
        ("https://club:8443", {"Host": "club"}, "https://club", False),
        ("null", {"Host": "club"}, None, False),
    ],
)
def test_only_our_exact_origin_counts(origin, headers, public_url, counts):
    assert origin_is_exactly_ours(Headers({"Origin": origin} | headers), public_url) == counts
