"""The browser client takes the connector's cases that need no sheets."""

import pytest

from tests.chromium import in_browser
from tests.protocol.script import CASES, scripted_sidecar

pytestmark = in_browser
# The module keeps the backlog that outlasts a page or an epoch, and tests/foundry holds it to that.
OF_THE_LINK_ALONE = [case for case in CASES["link"] if "backlog" not in case["name"]]
SET_UP = """async () => {
    const { Link } = await import("/link.js");
    const show = ({ cards }) => shown.push(...cards.map((card) => [card.audience, card.text]));
    globalThis.shown = [];
    const pairing = { address: `ws://${location.host}/ws`, table: "t", key: "k" };
    globalThis.link = new Link(pairing, { role: "tabletop", onWelcome: show, onUpdate: show });
    link.open();
}"""


class Adapter:
    def __init__(self, page):
        self.run = page.evaluate

    async def report(self, event):
        method = "sendOnce" if event["type"] == "command" else "send"
        await self.run(f"(event) => void link.{method}(event)", event)

    async def status(self):
        return (await self.run("link.status.state")).replace("refused", "closed")

    async def shown(self):
        return await self.run("shown")


@pytest.mark.parametrize("case", OF_THE_LINK_ALONE, ids=lambda case: case["name"])
async def test_the_browser_client_conforms(context, case):
    async with scripted_sidecar() as script, await context.new_page() as page:
        await page.goto(f"http://{script.address}/")
        await page.evaluate(SET_UP)
        await script.play(case, Adapter(page))
