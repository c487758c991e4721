"""One connection from the owner's page: a `hello` with the key, then requests and their answers."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from websockets.exceptions import ConnectionClosed

from vttbridge.language import ENGLISH, Text, closest_language, render, t
from vttbridge.rules.rulesets.option import BadRules
from vttbridge.server.foundry_install import CannotInstall
from vttbridge.server.owner import requests
from vttbridge.server.owner.key import BadKeyFile
from vttbridge.server.owner.listing import Listing
from vttbridge.server.owner.settings import OwnerSettings
from vttbridge.server.owner.visit import Site, Visit
from vttbridge.server.socket import Socket
from vttbridge.store.contract import StoreError
from vttbridge.wire.codec import JSON, Frame, as_map
from vttbridge.wire.errors import CloseCode, Dismissal, Refusal

logger = logging.getLogger(__name__)

FAILURES = (Refusal, StoreError, BadRules, CannotInstall, OSError)
"""Their messages are for the owner to read."""


async def converse_with_owner(site: Site, socket: Socket) -> None:
    """The socket joins no room, so it stays among those waiting, whom a stop dismisses."""
    with suppress(ConnectionClosed):
        try:
            key, language = await _hear_hello(socket, site.lobby.limits.hello_seconds)
            if not _is_the_key(site.settings, key):
                raise site.lobby.refusal_of_key(socket, "that is not the owner's key")
            socket.note_hello()
            with TemporaryDirectory() as folder:
                visit = Visit(
                    site=site,
                    socket=socket,
                    key=key,
                    language=language,
                    listing=Listing(site.lobby.store, site.keeper, language),
                    upload=Path(folder, "upload"),
                )
                await _serve(visit)
        except Dismissal as dismissal:
            socket.dismiss(dismissal)
        while True:  # The peer's own close frame may be behind frames that we have not read.
            await socket.recv()


async def _hear_hello(socket: Socket, seconds: float) -> tuple[str, str]:
    """Returns the key, and the reader's language."""
    try:
        async with asyncio.timeout(seconds):
            frame = await _next_frame(socket)
    except TimeoutError:
        raise Dismissal(CloseCode.HELLO_TIMEOUT, "send hello first") from None
    match {"language": ENGLISH} | frame:
        case {"type": "hello", "key": str(key), "language": str(language)}:
            return key, closest_language([language])
    raise Dismissal(CloseCode.BAD_HELLO, "the first frame must be hello, with the owner's key")


async def _serve(visit: Visit) -> None:
    visit.socket.write(JSON.dumps(await requests.greeting(visit)))
    answering: set[asyncio.Task[None]] = set()  # Side by side, since a backup may take minutes.
    try:
        while True:
            frame = await _next_frame(visit.socket)
            if not _is_the_key(visit.site.settings, visit.key):
                raise Dismissal(CloseCode.KEY_REVOKED, "the owner's key was replaced")
            task = asyncio.create_task(_answer(visit, frame))
            answering.add(task)
            task.add_done_callback(answering.discard)
    finally:
        await asyncio.gather(*answering)  # A deletion is not left half done.


async def _answer(visit: Visit, frame: Frame) -> None:
    try:
        result = await requests.do(visit, frame)
        answer = {"type": "answer", **(as_map(result) if result else {})}
    except ConnectionClosed:
        return
    except Exception as error:
        answer = {"type": "error", "message": render(_explained(error), visit.language)}
    visit.socket.write(JSON.dumps({**answer, "cause": frame.get("id")}))


def _explained(error: Exception) -> Text:
    if not isinstance(error, FAILURES):
        logger.error("A request from the owner's page met a bug", exc_info=error)
        return t("vttbridge met a bug. Its log says where.")
    return str(error) if isinstance(error, OSError) else cast(Text, error.args[0])


async def _next_frame(socket: Socket) -> Frame:
    try:
        return JSON.read(await socket.recv())
    except Refusal as refusal:
        raise Dismissal(CloseCode.BAD_HELLO, str(refusal)) from None


def _is_the_key(settings: OwnerSettings, key: str) -> bool:
    try:
        return settings.key_file.holds(key)
    except BadKeyFile as error:
        logger.warning("%s", error)
        return False
