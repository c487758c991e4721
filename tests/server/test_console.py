"""The console's files over HTTP."""

import asyncio
import json
import re
from http.client import HTTPConnection
from urllib.parse import urljoin

import pytest

from vttbridge.tables.commands.verbs import VERBS

REFERENCE = re.compile(r'(?:from |href=|src=)"([^"]+)"')


def _get(port, path):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("GET", path)
    with connection.getresponse() as response:
        return response, response.read().decode()


def get(server, path):
    return asyncio.to_thread(_get, server.port, path)


@pytest.mark.parametrize("page", ["/", "/overlay"])
async def test_a_page_and_all_that_it_loads_come_from_here_under_a_strict_policy(server, page):
    waiting, loaded = [page], set()
    while waiting:
        loaded.add(path := waiting.pop())
        response, text = await get(server, path)
        assert response.status == 200, path
        policy = response.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert set(re.findall(r"'(.*?)'", policy)) == {"none", "self", "script"}
        references = REFERENCE.findall(text)
        # Relative ones also work where a proxy serves the sidecar under a path.
        assert [found for found in references if found.startswith("/") or ":" in found] == []
        waiting += {urljoin(path, found) for found in references} - loaded - set(waiting)
    assert "/browser/link.js" in loaded


@pytest.mark.parametrize(
    "path", ["/web/", "/web/tsconfig.json", "/web/../strict.py", "/strict.py", "/web/index.html"]
)
async def test_nothing_else_in_the_package_is_served(server, path):
    response, _ = await get(server, path)
    assert response.status == 404


async def test_the_command_line_is_told_every_verb(server):
    _, text = await get(server, "/commands.json")
    verbs = json.loads(text)
    by_name = {verb.pop("name"): verb for verb in verbs}
    assert VERBS.keys() - by_name.keys() == {"con", "crit"}
    assert by_name["kill"] == {
        "takes": "NAME",
        "does": "dead, now",
        "label": "Kill",
        "tracker": False,
    }
    assert by_name["next"]["tracker"]
