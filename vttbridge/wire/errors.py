"""The two levels of failure: a refused frame, and a closed connection."""

from enum import IntEnum
from typing import Literal

from vttbridge.language import Text

ErrorCode = Literal[
    "bad_frame",
    "bad_command",
    "unknown_creature",
    "too_many_creatures",
    "forbidden",
    "prompt_closed",
    "against_rules",
    "standby",
    "unavailable",
    "internal",
]


class Refusal(Exception):
    """A frame that gets an `error`. The socket stays open."""

    def __init__(self, code: ErrorCode, message: Text) -> None:
        super().__init__(message)
        self.message = message
        self.code: ErrorCode = code

    @property
    def retry(self) -> bool:
        return self.code in ("standby", "unavailable")


class CloseCode(IntEnum):
    TOO_BIG = 1009
    RESTARTING = 1012
    UNAVAILABLE = 1013
    BAD_HELLO = 4000
    WRONG_KEY = 4001
    WRONG_WORLD = 4002
    KEY_REVOKED = 4003
    SUSPENDED = 4100
    FLOOD = 4101
    HELLO_TIMEOUT = 4102
    TOO_MANY_CONNECTIONS = 4103
    TOO_MANY_ATTEMPTS = 4104
    SLOW_READER = 4105
    REPLACED = 4106
    HUNG = 4107


FINAL_CLOSE_CODES = range(4000, 4100)
"""After these, connecting again with the same `hello` cannot help."""


class Dismissal(Exception):
    """A connection that is closed with a named code. `reason` must fit a close frame."""

    def __init__(self, code: CloseCode, reason: str) -> None:
        super().__init__(f"{code.name.lower()}: {reason}")
        self.code = code
