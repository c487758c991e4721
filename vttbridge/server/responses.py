"""HTTP responses."""

from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Response


def respond(
    body: bytes, content_type: str, status: HTTPStatus = HTTPStatus.OK, **more: str
) -> Response:
    headers = Headers(
        {
            "Content-Type": content_type,
            "Content-Length": str(len(body)),
            "Connection": "close",
            "Cache-Control": "no-cache",
            "X-Content-Type-Options": "nosniff",
        }
    )
    headers.update({name.replace("_", "-"): value for name, value in more.items()})
    return Response(status, status.phrase, headers, body)


def plain(text: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return respond(f"{text}\n".encode(), "text/plain; charset=utf-8", status)
