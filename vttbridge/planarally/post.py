"""Delivers messages. PlanarAlly has no whispers, so what is not for all goes in a private note."""

import re
import string
import uuid
from collections.abc import Callable

from vttbridge.language import Text, t
from vttbridge.planarally.board import Data
from vttbridge.planarally.game import Game

AUTHOR = "vttbridge"
KEPT_IN_NOTE = 40
RULE = "\n\n---\n\n"
PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")


def as_markdown(text: str) -> str:
    """Chat and notes render Markdown, and notes HTML too, so that a name could hold either."""
    lines = [PUNCTUATION.sub(r"\\\g<0>", line.strip()) for line in text.splitlines()]
    return "  \n".join(filter(None, lines))


async def tell_all(game: Game, text: str) -> None:
    # The server fetches any part that starts with "http", as a name may. The space is not drawn.
    data = [f" {as_markdown(text)}"]
    await game.call("Chat.Add", {"id": str(uuid.uuid4()), "author": AUTHOR, "data": data})


class Notes:
    """One for the DMs and one for each player, with the newest message first."""

    def __init__(self, game: Game, secret: str, in_words: Callable[[Text], str]) -> None:
        self._game = game
        self._in_words = in_words
        self._secret = secret  # Or a player could make the DMs' note first, and so read it.

    async def tell_dms(self, text: str, dms: list[str]) -> None:
        """Edited in place, so that it can stay open beside the map."""
        game, note_id = self._game, self._id("dms")
        note = await game.call("Note.Get", note_id)
        readers = {access["name"] for access in note["access"]} if note else set()
        for name in readers - set(dms):  # One who is a DM no longer.
            await game.call("Note.Access.Remove", {"uuid": note_id, "value": name})
        if note:
            await game.call("Note.Text.Set", {"uuid": note_id, "value": _on_top(text, note)})
        else:
            await self._create(note_id, t("Dying rules: for the DM"), _on_top(text, note))
        for name in set(dms) - readers - {game.account}:
            await self._share(note_id, name)

    async def tell_player(self, text: str, player: str) -> None:
        """Made anew each time, since only a new note pops up."""
        note_id = self._id(f"player/{player}")
        if note := await self._game.call("Note.Get", note_id):
            await self._game.call("Note.Remove", note_id)
        await self._create(
            note_id, t("Dying rules: for {player}", player=player), _on_top(text, note)
        )
        await self._share(note_id, player)

    def _id(self, readers: str) -> str:
        name = f"{self._secret}/{self._game.address}/{self._game.account}/{readers}"
        return str(uuid.uuid5(uuid.NAMESPACE_URL, name))

    async def _create(self, note_id: str, title: Text, markdown: str) -> None:
        game = self._game
        room = {"roomCreator": game.address.creator, "roomName": game.address.name}
        note = {
            "uuid": note_id,
            "creator": game.account,
            "title": self._in_words(title),
            "text": markdown,
            "rooms": [{**room, "locationId": None, "locationName": None}],
            "showOnHover": False,
            "showIconOnShape": False,
            "tags": [],
            "access": [],
            "shapes": [],
        }
        await game.call("Note.New", note)

    async def _share(self, note_id: str, name: str) -> None:
        if name != "default":  # To the server, that name means everyone.
            access = {"note": note_id, "name": name, "can_view": True, "can_edit": False}
            await self._game.call("Note.Access.Add", access)


def _on_top(text: str, note: Data | None) -> str:
    kept = note["text"].split(RULE)[: KEPT_IN_NOTE - 1] if note else []
    return RULE.join([as_markdown(text), *kept])
