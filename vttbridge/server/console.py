"""Serves the console's files."""

import json
from pathlib import Path

from websockets.http11 import Request, Response

from vttbridge.language import render
from vttbridge.server.responses import respond
from vttbridge.server.translations import readers_language
from vttbridge.tables.commands.verbs import THE_TRACKERS, VERBS

PACKAGE = Path(__file__).parent.parent
CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
FILES = {
    "/": PACKAGE / "web/index.html",
    "/overlay": PACKAGE / "web/overlay.html",
} | {
    f"/{file.relative_to(PACKAGE).as_posix()}": file
    for folder in ("web", "browser")
    for file in (PACKAGE / folder).rglob("*")
    if file.suffix in CONTENT_TYPES and file.suffix != ".html"
}
"""A request is only ever a key into this, so no path of a client's reaches the disk."""


def console_file(path: str, request: Request) -> Response | None:
    if path == "/commands.json":
        return respond(_commands(readers_language(request)), "application/json")
    if file := FILES.get(path):
        return respond(
            file.read_bytes(), CONTENT_TYPES[file.suffix], Content_Security_Policy=POLICY
        )
    return None


def _commands(language: str) -> bytes:
    """What the command line completes."""
    verbs = [
        {
            "name": name,
            "takes": verb.takes,
            "does": render(verb.does, language),
            "label": render(verb.label, language),
            "tracker": verb.stands_in_for in THE_TRACKERS,
        }
        for name, verb in VERBS.items()
        if verb.stands_in_for in (None, *THE_TRACKERS)
    ]
    return json.dumps(verbs).encode()
