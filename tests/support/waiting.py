"""Waiting for what another task or process does in its own time."""

import asyncio
import inspect
import urllib.error
import urllib.request


async def eventually(check, seconds=30):
    """Call `check`, plain or async, until it gives something true, and return that."""
    async with asyncio.timeout(seconds):
        while True:
            result = check()
            if result := await result if inspect.isawaitable(result) else result:
                return result
            await asyncio.sleep(0.05)


async def get(url, tls=None):
    """The status and text of a page on this machine."""

    def fetch():
        direct = urllib.request.ProxyHandler({})
        opener = urllib.request.build_opener(direct, urllib.request.HTTPSHandler(context=tls))
        try:
            response = opener.open(url)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode()

    return await asyncio.to_thread(fetch)


async def health_becomes(port, status):
    async def is_so():
        return (await get(f"http://127.0.0.1:{port}/healthz"))[0] == status

    await eventually(is_so)
