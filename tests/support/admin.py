"""The command line, called beside a server in the test's own process, without a start-up's wait."""

import asyncio
import json

from typer.testing import CliRunner

from vttbridge.cli import app


class Admin:
    def __init__(self, location):
        self.location = str(location)

    async def run(self, *words, typed=None):
        arguments = [*map(str, words), "--store", self.location]
        return await asyncio.to_thread(
            CliRunner().invoke, app, arguments, typed, catch_exceptions=False
        )

    async def text(self, *words, typed=None):
        result = await self.run(*words, typed=typed)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    async def json(self, *words):
        return [json.loads(line) for line in (await self.text(*words, "--json")).splitlines()]

    async def error(self, *words, typed=None):
        result = await self.run(*words, typed=typed)
        assert result.exit_code != 0
        return result.stderr
