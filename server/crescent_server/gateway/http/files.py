"""The browser client's files, and QR codes, ready to send."""

import base64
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
from crescent_server.modes.practice.spare_deals import spare_deals
from crescent_shared.language import CATALOGUES, Text

BUILT = Path(crescent_server.__file__).with_name("web")  # by `npm run build`
PAGE = "/index.html"
WORKER = "/sw.js"
PICTURE = "/preview.png"  # only chats fetch it
PAGE_KINDS = "rwtcpovus"  # the letters before a code or an id
INVITATION = re.compile(r"https?://[\w.:\[\]-]{1,120}/[rtc]/\w{1,20}")
# The page reads the rest of its address itself.
_PAGE_PATH = re.compile(
    rf"/([{PAGE_KINDS}]/[\w%-]{{1,80}}|puzzle(/[\w-]{{1,128}})?"
    r"|daily|leaderboards|history|rules|link|learn|practice|account|privacy|invite)?/?"
)
_NAMED_BY_BUILD = re.compile(r"/app-[0-9a-f]{16}(\.js|\.css)")
_NAMED_BY_DIGEST = (".webp", ".woff2")
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".map": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".txt": "text/plain",
}
# The script has this where it needs the name of its build. Both are of one length, so the source map stays true.
_BUILD_BLANK = b"<the build name>"
_LISTING_BLANK = b'"<what to keep>"'
_TABLE_GREEN = "#12472e"


class File(NamedTuple):
    kind: str
    body: bytes
    zipped: bytes
    tag: str
    never_changes: bool = False  # its address holds its digest

    @classmethod
    def of(cls, kind: str, body: bytes, never_changes: bool = False) -> "File":
        return cls(kind, body, gzip.compress(body, compresslevel=6, mtime=0), f'W/"{_digest(body)}"', never_changes)

    def replacing(self, blank: bytes, value: bytes) -> "File":
        return File.of(self.kind, self.body.replace(blank, value))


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
    files = {
        f"/{path.name}": File.of(_TYPES[path.suffix], path.read_bytes(), path.suffix in _NAMED_BY_DIGEST)
        for path in sorted(BUILT.iterdir())
        if path.suffix in _TYPES
    }
    for path in sorted(CATALOGUES.glob("*.json")):
        files[f"/locale/{path.name}"] = _catalogue(path, files["/app.js"].body)
        files[f"/manifest-{path.stem}.json"] = _manifest(path.stem)
    files["/spare-deals.json"] = File.of("application/json", json.dumps(spare_deals()).encode())
    name = _digest("".join(file.tag for file in files.values()).encode())
    files[PAGE] = files[PAGE].replacing(b'"/app.', f'"/app-{name}.'.encode())
    files["/app.js"] = files["/app.js"].replacing(_BUILD_BLANK, name.encode())
    files[WORKER] = files[WORKER].replacing(_LISTING_BLANK, _listing(name, files))
    return Build(name, files)


def _listing(build: str, files: dict[str, File]) -> bytes:
    """What the service worker keeps. The digests stop it from mixing two builds during a rolling upgrade."""
    kept = {
        address.replace("/app.", f"/app-{build}."): base64.b64encode(hashlib.sha256(file.body).digest()).decode()
        for address, file in files.items()
        if address not in (PAGE, WORKER, PICTURE) and not address.endswith(".map")
    }
    return json.dumps({"build": build, "pages": _PAGE_PATH.pattern, "files": kept}).encode()


def _manifest(language: str) -> File:
    icons = [
        {"src": f"/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "id": "/",
        "start_url": "/",
        "display": "standalone",
        "lang": language,
        "name": Text("Crescent Race").render(language),
        "description": Text("One deal. Everyone plays it. Most cards home wins.").render(language),
        "theme_color": _TABLE_GREEN,
        "background_color": _TABLE_GREEN,
        "icons": icons,
    }
    return File.of("application/manifest+json", json.dumps(manifest, ensure_ascii=False).encode())


def _catalogue(path: Path, script: bytes) -> File:
    """Only the page's own sentences. The server's and the terminal's would slow every first load."""
    entries = {
        text: entry
        for text, entry in sorted(json.loads(path.read_bytes()).items())  # in order, they compress better
        if text.encode() in script and any(f"{quote}{text}{quote}".encode() in script for quote in "\"'`")
    }
    columns = list(entries), list(entries.values())  # apart, the two languages compress better
    return File.of("application/json", json.dumps(columns, ensure_ascii=False, separators=(",", ":")).encode())


def _digest(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()[:16]


@lru_cache(maxsize=64)
def qr_code(invitation: str) -> File:
    picture = io.BytesIO()
    segno.make(invitation, error="m", micro=False).save(picture, kind="svg", light="white", border=3, omitsize=True)
    return File.of("image/svg+xml", picture.getvalue())
