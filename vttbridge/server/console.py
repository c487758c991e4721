"""Serves the console's files."""

from pathlib import Path

from websockets.http11 import Response

from vttbridge.server.responses import respond

PACKAGE = Path(__file__).parent.parent
CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
FILES = {
    f"/{file.relative_to(PACKAGE).as_posix()}": file
    for folder in ("web", "browser")
    for file in (PACKAGE / folder).rglob("*")
    if file.suffix in CONTENT_TYPES
}
"""A request is only ever a key into this, so no path of a client's reaches the disk."""


def console_file(path: str) -> Response | None:
    file = FILES.get("/web/index.html" if path == "/" else path)
    if file is None:
        return None
    return respond(file.read_bytes(), CONTENT_TYPES[file.suffix], Content_Security_Policy=POLICY)
