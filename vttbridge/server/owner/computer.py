"""The requests that act on the server's own computer, and so are for an owner who sits at it."""

import asyncio
from pathlib import Path

from vttbridge import __version__
from vttbridge.server.foundry_install import install_module, installed_module
from vttbridge.server.network import is_on_this_computer
from vttbridge.server.owner.frames import (
    Install,
    Link,
    Module,
    Offer,
    Practise,
    Stop,
    WelcomePhones,
)
from vttbridge.server.owner.visit import Visit


def offers(visit: Visit) -> tuple[Offer, ...]:
    """Each is the type of a request."""
    settings = visit.site.settings
    possible: dict[Offer, object] = {
        "install": True,
        "practise": settings.practise,
        "stop": settings.stop,
        "phones": settings.phones_marker,
    }
    is_here = is_on_this_computer(visit.socket)
    return tuple(name for name, given in possible.items() if given and is_here)


async def module(visit: Visit) -> Module | None:
    found = await asyncio.to_thread(installed_module) if offers(visit) else None
    return Module(str(found.folder), found.version) if found else None


async def install(visit: Visit, request: Install) -> Module:
    typed = request.folder.strip().strip('"')  # Windows copies a path with its quotes.
    folder = await asyncio.to_thread(install_module, Path(typed) if typed else None)
    return Module(str(folder), __version__)


async def practise(visit: Visit, request: Practise) -> Link:
    assert visit.site.settings.practise
    return Link(await visit.site.settings.practise(visit.language))


async def stop(visit: Visit, request: Stop) -> None:
    assert visit.site.settings.stop
    visit.site.settings.stop()


async def welcome_phones(visit: Visit, request: WelcomePhones) -> None:
    marker, phones = visit.site.settings.phones_marker, visit.site.phones
    assert marker
    if request.welcome:
        marker.touch()
        await phones.let_in()
    else:
        marker.unlink(missing_ok=True)
        await phones.shut_out()
