"""Plain HTTP: the browser client's files, and who may open a socket."""

import gzip
import hashlib
import io
import re
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from crescent_shared.language import CATALOGUES

_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_SAFETY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Connection": "close",
}
# The page reads the rest of its address itself.
_PAGE_PATH = re.compile(r"/([rwtcpv]/[\w%-]{1,80}|leaderboards|history|rules|link)?/?")
INVITATION = re.compile(r"https?://[\w.:\[\]-]{1,120}/[rtc]/\w{1,20}")


class File(NamedTuple):
    kind: str
    body: bytes
    zipped: bytes
    tag: str

    @classmethod
    def of(cls, kind: str, body: bytes) -> "File":
        return cls(kind, body, gzip.compress(body, mtime=0), f'W/"{hashlib.sha256(body).hexdigest()[:16]}"')


def load_files() -> dict[str, File]:
    """The wheel carries the client as `web`; a checkout has it at the top."""
    package = Path(__file__).parents[1]
    root = package / "web" if (package / "web").is_dir() else package.parents[1] / "client_web"
    paths = {"/" + path.relative_to(root).as_posix(): path for path in root.rglob("*") if path.suffix in _TYPES}
    paths |= {f"/locale/{path.name}": path for path in CATALOGUES.glob("*.json")}
    return {address: File.of(_TYPES[path.suffix], path.read_bytes()) for address, path in paths.items()}


def file_for(files: dict[str, File], path: str) -> File | None:
    return files.get("/index.html" if _PAGE_PATH.fullmatch(path) else path)


@lru_cache(maxsize=64)
def qr_code(invitation: str) -> File:
    picture = io.BytesIO()
    segno.make(invitation, error="m", micro=False).save(picture, kind="svg", light="white", border=3, omitsize=True)
    return File.of("image/svg+xml", picture.getvalue())


def respond(request: Request, status: HTTPStatus, body: bytes, kind: str = "text/plain", **extra: str) -> Response:
    headers = Headers({"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body)), **_SAFETY})
    headers.update({name.replace("_", "-"): value for name, value in extra.items()})
    return Response(status.value, status.phrase, headers, b"" if request.method == "HEAD" else body)


def respond_with_file(request: Request, file: File) -> Response:
    if file.tag in request.headers.get_all("If-None-Match"):
        return respond(request, HTTPStatus.NOT_MODIFIED, b"", file.kind, ETag=file.tag)
    if "gzip" in ",".join(request.headers.get_all("Accept-Encoding")):
        return respond(
            request,
            HTTPStatus.OK,
            file.zipped,
            file.kind,
            ETag=file.tag,
            Vary="Accept-Encoding",
            Content_Encoding="gzip",
        )
    return respond(request, HTTPStatus.OK, file.body, file.kind, ETag=file.tag, Vary="Accept-Encoding")


def origin_is_ours(headers: Headers, public_url: str | None) -> bool:
    """A page cannot choose any of these headers, so X-Forwarded-Host needs no trusted proxy."""
    origins = headers.get_all("Origin")
    if not origins:
        return True
    hosts = [
        host.strip().lower()
        for name in ("Host", "X-Forwarded-Host")
        for value in headers.get_all(name)
        for host in value.split(",")
    ]
    try:
        origin = urlsplit(origins[0].lower())
    except ValueError:
        return False
    # nginx's usual `Host $host` leaves out the port.
    names = {origin.netloc, re.sub(r":\d+$", "", origin.netloc)} - {""}
    return origins[0].lower() == (public_url or "").lower() or not names.isdisjoint(hosts)
