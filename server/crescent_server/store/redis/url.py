"""Redis URLs as people write them. A message never quotes what could be part of a password.

redis-py's parser alone takes a mistyped database for 0, and passes on any option that it does not know.
"""

import re
from typing import Any, NamedTuple
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

from redis.asyncio.connection import parse_url

from crescent_server.store.interface import StoreError

_SCHEMES = {"redis": "redis", "valkey": "redis", "rediss": "rediss", "valkeys": "rediss", "unix": "unix"}
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_TLS_OPTIONS = {
    "ssl_ca_certs",
    "ssl_ca_data",
    "ssl_ca_path",
    "ssl_cert_reqs",
    "ssl_certfile",
    "ssl_check_hostname",
    "ssl_ciphers",
    "ssl_exclude_verify_flags",
    "ssl_include_verify_flags",
    "ssl_keyfile",
    "ssl_min_version",
    "ssl_password",
}
_OPTIONS = {
    "client_name",
    "db",
    "health_check_interval",
    "password",
    "socket_connect_timeout",
    "socket_keepalive",
    "socket_read_size",
    "socket_timeout",
    "username",
    *_TLS_OPTIONS,
}
# The store depends on its own values for these, so it passes them over in a URL written for another program.
_IGNORED_OPTIONS = {
    "decode_responses",
    "encoding",
    "legacy_responses",
    "max_connections",
    "protocol",
    "retry_on_error",
    "retry_on_timeout",
    "timeout",
}
_ESCAPING = "in a password, write / as %2F, ? as %3F, # as %23, & as %26, [ as %5B and ] as %5D"


class RedisAddress(NamedTuple):
    where: str  # for messages
    options: dict[str, Any]  # for a connection pool


def _refusal(cause: str) -> StoreError:
    return StoreError(f"The Redis URL {cause}.")


def parse_redis_url(url: str) -> RedisAddress:
    parts = _split(url.strip())
    query = _query(parts)
    scheme = _scheme(parts, query)
    if scheme != "unix" and not re.fullmatch(r"/?[0-9]{0,9}/?", parts.path):
        raise _refusal("must end in the number of a database, such as /0 or /1, or in nothing, which means /0")
    if not re.fullmatch(r"[0-9]{1,9}", query.get("db", "0")):
        raise _refusal("needs a number for db")
    passed_on = urlencode({key: value for key, value in query.items() if key in _OPTIONS})
    try:
        options = parse_url(f"{scheme}://{parts.netloc}{parts.path}?{passed_on}")
    except ValueError as error:  # it names the option, and not the value
        raise _refusal(f"has a bad option: {str(error).rstrip('.')}") from None
    place = parts.path if scheme == "unix" else parts.netloc.rpartition("@")[2] or "localhost"
    return RedisAddress(f"Redis at {place}", dict(options))


def _split(url: str) -> SplitResult:
    scheme, separator, _ = url.partition("://")
    if not separator or scheme.lower() not in _SCHEMES:
        raise _refusal("must start with redis://, rediss://, valkey://, valkeys:// or unix://")
    try:
        parts = urlsplit(url)
        _ = parts.port  # parsed only when asked for
    except ValueError:
        raise _refusal(f"has a bad host or port; {_ESCAPING}") from None
    at_in_path = "@" in parts.path and (parts.scheme != "unix" or bool(parts.netloc))
    if at_in_path or "@" in parts.fragment:
        raise _refusal(f"has an @ after its host; {_ESCAPING}")
    return parts


def _query(parts: SplitResult) -> dict[str, str]:
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    for key in query:
        if key not in {"ssl", *_OPTIONS, *_IGNORED_OPTIONS}:
            may_be_secret = "@" in parts.query or "password" in query or "ssl_password" in query
            raise _refusal(f"has an unknown option; {_ESCAPING}" if may_be_secret else f"has an unknown option {key!r}")
    return query


def _scheme(parts: SplitResult, query: dict[str, str]) -> str:
    """The scheme as redis-py spells it, with `ssl=` taken into account."""
    scheme = _SCHEMES[parts.scheme]
    if "ssl" in query:
        wants_tls = _TRUTH.get(query["ssl"].lower())
        if wants_tls is None:
            raise _refusal("needs true or false for ssl")
        if wants_tls and scheme == "redis":
            scheme = "rediss"
        if wants_tls != (scheme == "rediss"):
            raise _refusal(f"starts with {parts.scheme}://, which contradicts its ssl option")
    if scheme != "rediss" and (needing_tls := sorted(_TLS_OPTIONS.intersection(query))):
        raise _refusal(f"has {needing_tls[0]}, which needs rediss:// or ssl=true")
    return scheme
