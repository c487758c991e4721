"""Reads a request from the owner's page, and hands it to what does it."""

from collections.abc import Awaitable, Callable
from typing import Any, get_args, get_type_hints

from attrs import evolve

from vttbridge import __version__
from vttbridge.admin.removing import KEPT_DAYS
from vttbridge.rules.rulesets.handout import handout
from vttbridge.rules.rulesets.presets import PRESETS
from vttbridge.server.owner import backups, computer, frames, tables
from vttbridge.server.owner.visit import Visit
from vttbridge.strict import Malformed, build, strict_converter
from vttbridge.wire.codec import Frame
from vttbridge.wire.errors import Refusal

Handler = Callable[[Visit, Any], Awaitable[object]]


async def ping(visit: Visit, request: frames.Ping) -> None:
    """The answer is all that it wants."""


HANDLERS: dict[Any, Handler] = {
    get_type_hints(handler)["request"]: handler
    for handler in (
        ping,
        *(tables.list_tables, tables.create, tables.get_keys, tables.revoke, tables.set_npc_hp),
        *(tables.suspend, tables.rebind, tables.delete),
        *(backups.download, backups.list_backups, backups.upload),
        *(backups.look_into, backups.bring_back),
        *(computer.install, computer.practise, computer.stop, computer.welcome_phones),
    )
}
"""By the type of their `request`. What each returns is what the page gets."""

_converter = strict_converter()


async def greeting(visit: Visit) -> frames.Greeting:
    presets = (
        frames.Preset(name, handout(evolve(rules, language=visit.language)))
        for name, rules in PRESETS.items()
    )
    return frames.Greeting(
        version=__version__,
        offers=computer.offers(visit),
        module=await computer.module(visit),
        presets=tuple(presets),
        kept_days=KEPT_DAYS,
    )


async def do(visit: Visit, frame: Frame) -> object:
    withheld = set(get_args(frames.Offer)) - set(computer.offers(visit))
    kind = next((kind for kind in HANDLERS if kind.type == frame.get("type")), None)
    if kind is None or kind.type in withheld:
        raise Refusal("bad_frame", "vttbridge does not take that request from here.")
    try:
        request = build(_converter, frame, kind)
    except Malformed as fault:
        raise Refusal("bad_frame", str(fault)) from None
    return await HANDLERS[kind](visit, request)
