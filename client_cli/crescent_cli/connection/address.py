"""Servers and invitations, as people type and paste them."""

import re
from dataclasses import dataclass, field, replace
from ipaddress import ip_address
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote, urlsplit

from crescent_shared.codes import LocalCode
from crescent_shared.language import Refusal
from crescent_shared.names.lookup import by_id
from crescent_shared.names.typed import clean_code

DEFAULT_PORT = 8765
Reach = Literal["computer", "network", "anywhere"]
# The link for watching a room, and a tournament's projector and season, invite to them too.
_KIND_OF_PAGE = {"r": "r", "w": "r", "t": "t", "p": "t", "s": "t", "c": "c", "o": ""}


def _web_port(secure: bool) -> int:
    return 443 if secure else 80


@dataclass(frozen=True)
class Server:
    host: str
    port: int = DEFAULT_PORT
    secure: bool = False
    hint: str | None = None  # a room's code, by which a proxy chooses the node
    # Where TLS was our choice and not the user's: what their words would mean with plain http.
    without_tls: "Server | None" = field(default=None, compare=False)

    @classmethod
    def parse(cls, text: str) -> "Server":
        """A host, `host:port`, or an http(s) or ws(s) URL. Without a scheme, a host on the internet gets TLS."""
        text = text.strip()
        bare = "://" not in text
        try:
            if bare and text.count(":") > 1 and "[" not in text:
                return cls._without_scheme(str(ip_address(text)), None)
            url = urlsplit(f"http://{text}" if bare else text)
            secure = url.scheme in ("https", "wss")
            if not re.fullmatch(r"[\w.:%-]+", url.hostname or "") or not (secure or url.scheme in ("http", "ws")):
                raise ValueError(text)
            (url.hostname or "").encode("idna")
            if bare:
                return cls._without_scheme(url.hostname or "", url.port)
            return cls(url.hostname or "", url.port or _web_port(secure), secure)
        except ValueError:
            raise Refusal(
                LocalCode.BAD_SERVER, "{text} is not a server. Give a host, host:port or a URL.", text=repr(text)
            ) from None

    @classmethod
    def _without_scheme(cls, host: str, port: int | None) -> "Server":
        plain = cls(host, port or DEFAULT_PORT)
        if plain.reach != "anywhere":
            return plain
        return cls(host, port or _web_port(secure=True), secure=True, without_tls=plain)

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _web_port(self.secure) else f":{self.port}"
        scheme = "https" if self.secure else "http"
        return f"{scheme}://{host}{port}"

    @property
    def socket_url(self) -> str:
        return (
            "ws" + self.url.removeprefix("http") + "/ws" + (f"?room={quote(self.hint, safe='')}" if self.hint else "")
        )

    @property
    def reach(self) -> Reach:
        """Who can use this address."""
        try:
            address = ip_address(self.host)
        except ValueError:
            if self.host == "localhost" or self.host.endswith(".localhost"):
                return "computer"
            private = "." not in self.host or self.host.endswith((".local", ".lan", ".home.arpa", ".internal"))
            return "network" if private else "anywhere"
        if address.is_loopback or address.is_unspecified:
            return "computer"
        return "anywhere" if address.is_global else "network"

    @property
    def key(self) -> str:
        """The same for each spelling of this computer."""
        return (replace(self, host="localhost") if self.host in ("127.0.0.1", "::1", "0.0.0.0") else self).url


def _unwrapped(text: str) -> str:
    """Without what a chat or a sentence puts round a link."""
    return text.strip().strip("<>\"'()").rstrip(".,!")


def _lasting(text: str, kind: str) -> tuple[Server, str] | None:
    found = re.fullmatch(rf"(.+)/{kind}/([\w:%-]+)/?([?#].*)?", _unwrapped(text))
    return (Server.parse(found[1]), unquote(found[2])) if found else None


def invitation_code(text: str) -> str:
    """Of the operator's invitation, from its link or itself."""
    return clean_code(_unwrapped(text).rpartition("#")[2])


class Invitation(NamedTuple):
    """A link to something on a server, or its bare code."""

    server: Server | None  # None for a bare code
    kind: str  # r: room, t: tournament, s: season, c: challenge, v: race, u: player, invite; empty for a bare code
    code: str
    personal: str | None = None  # a roster player's one-time code

    @classmethod
    def parse(cls, text: str) -> "Invitation":
        text = _unwrapped(text)
        if "/" not in text:
            code, _, personal = text.partition("#")
            return cls(None, "t" if personal else "", clean_code(code), clean_code(personal) or None)
        address, _, personal = text.partition("#")
        if personal and (found := re.fullmatch(r"(.+)/invite/?", address.partition("?")[0], re.IGNORECASE)):
            return cls(Server.parse(found[1]), "invite", clean_code(personal))
        if _lasting(text, "v"):
            raise Refusal(LocalCode.BAD_INVITATION, "That is a finished race. Give it to: crescent replay")
        if _lasting(text, "u"):
            raise Refusal(LocalCode.BAD_INVITATION, "That is a player's profile. Give it to: crescent profile")
        found = re.fullmatch(r"(.+)/([rtcwpso])/([^/]+)/?", address.partition("?")[0], re.IGNORECASE)
        if not found:
            raise Refusal(
                LocalCode.BAD_INVITATION, "An invitation looks like http://host:8765/r/CODE, or is just the code."
            )
        kind = _KIND_OF_PAGE[found[2].lower()]
        return cls(Server.parse(found[1]), kind, clean_code(unquote(found[3])), clean_code(personal) or None)

    @classmethod
    def of_race(cls, text: str) -> "Invitation":
        """From its link or its id."""
        server, race = _lasting(text, "v") or (None, text)
        return cls(server, "v", race)

    @classmethod
    def of_player(cls, text: str) -> "Invitation":
        """From a profile's link, a name or an id. A name may hold slashes, so a link needs its scheme."""
        found = _lasting(text, "u") if "://" in text else None
        return cls(found[0], "u", by_id(found[1])) if found else cls(None, "u", text)

    @property
    def url(self) -> str:
        assert self.server is not None
        return f"{self.server.url}/{self.kind}/{self.code}" + (f"#{self.personal}" if self.personal else "")
