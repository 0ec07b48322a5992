"""The browser client's files, and QR codes, ready to send."""

import gzip
import hashlib
import io
import json
import re
from base64 import b64encode
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import segno

from crescent_server.gateway.http.bundle import bundle
from crescent_shared.language import CATALOGUES

_TYPES = {
    ".png": "image/png",
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
PAGE_KINDS = "rwtcpvus"  # the letters before a code or an id
# The page reads the rest of its address itself.
_PAGE_PATH = re.compile(
    rf"/([{PAGE_KINDS}]/[\w%-]{{1,80}}|daily|leaderboards|history|rules|link|learn|practice|account|privacy|invite)?/?"
)
_STYLE_SHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)">\n')
_PICTURE = re.compile(r'url\("([^"]+)"\)')
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')
_ANY_BUNDLE = re.compile(r"/app-[0-9a-f]{16}(\.js|\.css)")
PAGE, _ENTRY = "/index.html", "/js/main.js"
INVITATION = re.compile(r"https?://[\w.:\[\]-]{1,120}/[rtc]/\w{1,20}")


class File(NamedTuple):
    kind: str
    body: bytes
    zipped: bytes
    tag: str
    never_changes: bool = False  # its address holds its digest

    @classmethod
    def of(cls, kind: str, body: bytes) -> "File":
        return cls(kind, body, gzip.compress(body, mtime=0), f'W/"{_digest(body)}"')


def load_files() -> dict[str, File]:
    """The wheel carries the client as `web`; a checkout has it at the top."""
    package = Path(__file__).parents[2]
    root = package / "web" if (package / "web").is_dir() else package.parents[1] / "client_web"
    paths = {"/" + path.relative_to(root).as_posix(): path for path in root.rglob("*") if path.suffix in _TYPES}
    files = {address: File.of(_TYPES[path.suffix], path.read_bytes()) for address, path in paths.items()}
    return files | _bundled(files) | _catalogues(files)


def _catalogues(files: dict[str, File]) -> dict[str, File]:
    """Only the page's own sentences. The server's and the terminal's would slow every first load."""
    scripts = (file.body.decode() for address, file in files.items() if address.startswith("/js/"))
    strings = {found for script in scripts for found in _STRING.findall(script)}
    catalogues = {}
    for path in CATALOGUES.glob("*.json"):
        whole = json.loads(path.read_bytes())
        entries = {key: whole[key] for key in whole if strings & {json.dumps(key), json.dumps(key, ensure_ascii=False)}}
        catalogues[f"/locale/{path.name}"] = File.of(_TYPES[".json"], json.dumps(entries, ensure_ascii=False).encode())
    return catalogues


def _bundled(files: dict[str, File]) -> dict[str, File]:
    """The page, with one script and one style sheet in place of the many that it names."""
    texts = {at: file.body.decode().replace("\r\n", "\n") for at, file in files.items() if file.kind != _TYPES[".png"]}
    sheets = _STYLE_SHEET.findall(texts[PAGE])
    script_at, script = _lasting(".js", bundle(texts, _ENTRY))
    # A card's suit must not depend on a later download.
    rules = "".join(texts[sheet] for sheet in sheets)
    rules = _PICTURE.sub(
        lambda found: f'url("data:image/png;base64,{b64encode(files[found[1]].body).decode()}")', rules
    )
    style_at, style = _lasting(".css", rules)
    page = _STYLE_SHEET.sub(lambda link: link[0] if link[1] == sheets[0] else "", texts[PAGE])
    page = page.replace(sheets[0], style_at).replace(_ENTRY, script_at)
    return {PAGE: File.of(_TYPES[".html"], page.encode()), script_at: script, style_at: style}


def _lasting(suffix: str, text: str) -> tuple[str, File]:
    body = text.encode()
    return f"/app-{_digest(body)}{suffix}", File.of(_TYPES[suffix], body)._replace(never_changes=True)


def _digest(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()[:16]


def file_for(files: dict[str, File], path: str) -> File | None:
    if found := _ANY_BUNDLE.fullmatch(path):
        # During a rolling upgrade, the page may have come from a node of another release.
        ours = next(file for address, file in files.items() if file.never_changes and address.endswith(found[1]))
        return files.get(path) or ours._replace(never_changes=False)
    return files.get(PAGE if _PAGE_PATH.fullmatch(path) else path)


@lru_cache(maxsize=64)
def qr_code(invitation: str) -> File:
    picture = io.BytesIO()
    segno.make(invitation, error="m", micro=False).save(picture, kind="svg", light="white", border=3, omitsize=True)
    return File.of("image/svg+xml", picture.getvalue())
