"""What a serving process needs of the operating system."""

import asyncio
import errno
import os
import signal
import sys
import webbrowser
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from math import inf
from threading import Thread
from time import monotonic

from vttbridge.cli.shell.garbage import collect_by_the_clock
from vttbridge.cli.shell.terminal import CannotListen

OPEN_FILES = (10_240, 1_048_576)  # The most that macOS grants by default, and that Linux does.
ECHO_SECONDS = 0.1  # A launcher may pass on the very Ctrl-C that the terminal has just sent us.
INTERRUPTED = 130


async def listen(
    stack: AsyncExitStack, server: AbstractAsyncContextManager[int], host: str, port: int
) -> int:
    """Start the server and return its port, or say plainly why it cannot have that address."""
    try:
        return await stack.enter_async_context(server)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(
                f"Port {port} is already in use. Pick another with --port."
            ) from None
        reason = error.strerror or error
        raise CannotListen(f"Cannot listen on {host}, port {port}: {reason}.") from None


def stop_signal() -> asyncio.Event:
    """Set by Ctrl-C, by SIGTERM, and by closing the window. A second Ctrl-C exits at once."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    first_asked = inf

    def ask(*_: object) -> None:
        nonlocal first_asked
        first_asked = min(first_asked, monotonic())
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    def interrupt(*_: object) -> None:
        if monotonic() > first_asked + ECHO_SECONDS:
            os._exit(INTERRUPTED)  # Every event that was answered is in the store already.
        ask()

    signal.signal(signal.SIGINT, interrupt)
    signal.signal(signal.SIGTERM, ask)
    if sys.platform == "win32":
        from vttbridge.cli.shell.windows import watch_console

        watch_console(on_interrupt=interrupt, on_close=ask)
    elif signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # As it is under nohup.
        signal.signal(signal.SIGHUP, ask)
    return stop


def say_stopped() -> None:
    with suppress(OSError):  # The window may be gone.
        os.write(sys.stdout.fileno(), b"Stopped.\n")


def open_in_browser(link: str) -> Thread:
    # With some browsers, `open` returns only when they are closed.
    opening = Thread(target=webbrowser.open, args=(link,), daemon=True)
    opening.start()
    return opening


def tune_for_many_tables() -> None:
    # While bulky work runs in a thread, the event loop waits this long after each system call.
    sys.setswitchinterval(0.0001)
    collect_by_the_clock()
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in OPEN_FILES:
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            if soft != resource.RLIM_INFINITY and allowed > soft:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
