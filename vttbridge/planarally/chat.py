"""`/dying` in chat, which is the only way to give PlanarAlly a command."""

import re

from attrs import frozen

from vttbridge.connector import Message, User
from vttbridge.language import Text, t
from vttbridge.planarally.board import Board

COMMAND = re.compile(r"\s*/dying(\s.*)?", re.DOTALL | re.IGNORECASE)
UNTRUSTED = t(
    "The DM's commands are off in chat, where anyone can pose as the DM. "
    "Use the console, or start the connector with --trust-chat."
)


@frozen
class Chat:
    board: Board
    trusts_dms: bool

    def commander(self, author: str, text: str) -> User | None:
        """Who gave this command, if it is one, and from someone in the game."""
        is_dm = author in self.board.people(dm=True)
        is_known = is_dm or author in self.board.people(dm=False)
        return (
            User(id=author, name=author, gm=is_dm) if is_known and COMMAND.fullmatch(text) else None
        )

    def advice(self, message: Message, name: str) -> Text:
        """A message that waits says what to type. This is what differs in PlanarAlly."""
        if not (asks := message.asks):
            return ""
        shapes = filter(None, map(self.board.shapes.get, message.creatures))
        is_players = asks.check in ("death", "constitution") or asks.choice
        if not (is_players and any(map(self.board.owners, shapes))) and not self.trusts_dms:
            return t("The DM answers in the console.")
        if asks.check == "constitution" and not asks.hidden:  # A token has no save bonus.
            return t("With a bonus, roll it yourself and type: /dying con TOTAL {name}", name=name)
        return ""
