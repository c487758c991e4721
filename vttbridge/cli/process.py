"""What a serving process needs of the operating system."""

import asyncio
import errno
import gc
import signal
import sys
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress

from vttbridge.cli.terminal import fail

OPEN_FILES = (10_240, 1_048_576)  # The most that macOS grants by default, and that Linux does.


async def listen(
    stack: AsyncExitStack, server: AbstractAsyncContextManager[int], host: str, port: int
) -> int:
    """Start the server and return its port, or say plainly why it cannot have that address."""
    try:
        return await stack.enter_async_context(server)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fail(f"Port {port} is already in use. Pick another with --port.")
        fail(f"Cannot listen on {host}, port {port}: {error.strerror or error}.")


def stop_signal() -> asyncio.Event:
    """Set by Ctrl-C or SIGTERM. Windows has no `loop.add_signal_handler`."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    return stop


def prepare_for_crowds() -> None:
    # While bulky work runs in a thread, the event loop waits this long after each system call.
    sys.setswitchinterval(0.0005)
    # Events leave no cycles behind, yet at the default of 700 each batch sets off a collection.
    gc.freeze()
    gc.set_threshold(20_000)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in OPEN_FILES:
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            if soft != resource.RLIM_INFINITY and allowed > soft:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
