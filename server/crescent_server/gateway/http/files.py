"""The browser client's files, and QR codes, ready to send."""

import gzip
import hashlib
import io
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import segno

from crescent_shared.language import CATALOGUES

_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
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
    package = Path(__file__).parents[2]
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
