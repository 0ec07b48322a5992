"""The browser client's files, and QR codes, ready to send."""

import gzip
import hashlib
import io
import json
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import segno

import crescent_server
from crescent_shared.language import CATALOGUES

BUILT = Path(crescent_server.__file__).with_name("web")  # by `npm run build`
PAGE = "/index.html"
PAGE_KINDS = "rwtcpvus"  # the letters before a code or an id
INVITATION = re.compile(r"https?://[\w.:\[\]-]{1,120}/[rtc]/\w{1,20}")
# The page reads the rest of its address itself.
_PAGE_PATH = re.compile(
    rf"/([{PAGE_KINDS}]/[\w%-]{{1,80}}|puzzle(/[\w-]{{1,128}})?"
    r"|daily|leaderboards|history|rules|link|learn|practice|account|privacy|invite)?/?"
)
_NAMED_BY_BUILD = re.compile(r"/app-[0-9a-f]{16}(\.js|\.css)")
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".map": "application/json",
    ".svg": "image/svg+xml",
}
# The script has this where it needs the name of its build. Both are of one length, so the source map stays true.
_BUILD_BLANK = b"<the build name>"


class File(NamedTuple):
    kind: str
    body: bytes
    zipped: bytes
    tag: str
    never_changes: bool = False  # its address holds its digest

    @classmethod
    def of(cls, kind: str, body: bytes) -> "File":
        return cls(kind, body, gzip.compress(body, compresslevel=6, mtime=0), f'W/"{_digest(body)}"')


class Build(NamedTuple):
    """The page as one release gives it."""

    name: str  # a digest
    files: dict[str, File]  # by address

    def file_for(self, path: str) -> File | None:
        if named := _NAMED_BY_BUILD.fullmatch(path):
            # During a rolling upgrade, the page may have come from a node with another build.
            return self.files[f"/app{named[1]}"]._replace(never_changes=self.name in path)
        return self.files.get(PAGE if _PAGE_PATH.fullmatch(path) else path)


def load_build(*, watching: bool = False) -> Build:
    """It is read once or, for a contributor who is `watching`, again whenever it has been written."""
    return _read_build(max(path.stat().st_mtime for path in BUILT.iterdir()) if watching else None)


@lru_cache(maxsize=1)
def _read_build(written_at: float | None) -> Build:
    bodies = {f"/{path.name}": path.read_bytes() for path in BUILT.iterdir() if path.suffix in _TYPES}
    name = _digest(bodies[PAGE] + bodies["/app.js"] + bodies["/app.css"])
    bodies[PAGE] = bodies[PAGE].replace(b'"/app.', f'"/app-{name}.'.encode())
    bodies["/app.js"] = bodies["/app.js"].replace(_BUILD_BLANK, name.encode())
    files = {address: File.of(_TYPES[Path(address).suffix], body) for address, body in bodies.items()}
    catalogues = {f"/locale/{path.name}": _catalogue(path, bodies["/app.js"]) for path in CATALOGUES.glob("*.json")}
    return Build(name, files | catalogues)


def _catalogue(path: Path, script: bytes) -> File:
    """Only the page's own sentences. The server's and the terminal's would slow every first load."""
    entries = {text: entry for text, entry in json.loads(path.read_bytes()).items() if text.encode() in script}
    return File.of("application/json", json.dumps(entries, ensure_ascii=False).encode())


def _digest(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()[:16]


@lru_cache(maxsize=64)
def qr_code(invitation: str) -> File:
    picture = io.BytesIO()
    segno.make(invitation, error="m", micro=False).save(picture, kind="svg", light="white", border=3, omitsize=True)
    return File.of("image/svg+xml", picture.getvalue())
