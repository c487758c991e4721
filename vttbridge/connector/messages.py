"""Cards and refusals, each addressed to exactly those who may read it."""

from typing import Literal

from attrs import evolve, frozen

from vttbridge.client import Awaiting, Button, Card, Group, User
from vttbridge.connector.arguments import require


@frozen(kw_only=True)
class Message:
    """Plain text for `all`, for the `gm` alone, or for the one `user` whom it answers."""

    text: str
    audience: Literal["all", "gm", "user"]
    user: str | None = None
    kind: str = "warning"
    creatures: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    asks: Awaiting | None = None
    group: Group | None = None


def message_for(card: Card, epoch: str) -> Message:
    return Message(
        text=card.text,
        audience="user" if card.to else card.audience,
        user=card.to,
        kind=card.kind,
        creatures=card.creatures,
        # A prompt is unique only within its epoch, and a button can outlast that.
        buttons=tuple(evolve(b, prompt=b.prompt and f"{epoch}/{b.prompt}") for b in card.buttons),
        asks=card.asks,
        group=card.group,
    )


def prompt_of(button: Button, epoch: str | None) -> str | None:
    """One from another epoch keeps its mark, so the sidecar refuses it as closed."""
    return button.prompt and button.prompt.removeprefix(f"{epoch}/")


def reply(user: User | None, text: str, kind: str = "warning") -> Message:
    if user is None or user.gm:
        return Message(text=text, audience="gm" if user else "all", kind=kind)
    return Message(text=text, audience="user", user=user.id or user.name, kind=kind)


def well_formed(text: str) -> str:
    """Half an emoji, which a browser can send, could be neither sent on nor saved."""
    return require(str, "text", text).encode(errors="replace").decode()
