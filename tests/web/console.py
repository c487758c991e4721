"""The console as a person uses it: by roles, labels and words."""

import re

from playwright.async_api import expect

PHONE = {"width": 360, "height": 740}


def press(scope, label):
    return scope.get_by_role("button", name=label, exact=True).click()


class Console:
    def __init__(self, page):
        self.page = page
        self.latest = page.get_by_role("region", name="Latest")
        self.alerts = page.get_by_role("banner").get_by_role("alert")
        self.footer = page.get_by_role("contentinfo")
        self.notice = self.footer.get_by_role("alert")
        self.announced = page.get_by_role("log")
        self.command_line = page.get_by_role("combobox", name="Command")

    def card(self, name):
        return self.page.get_by_role("article", name=name, exact=True)

    def names_in(self, group):
        return self.page.get_by_role("region", name=group).get_by_role("heading", level=3)

    def control(self, label):
        """Undo, Redo or Next turn, whose names go on to say what they are about."""
        return self.footer.get_by_role("button", name=re.compile(f"^{label}"))

    async def next_turn(self, now):
        await self.control("Next turn").click()
        await expect(self.control("Next turn")).to_contain_text(now)

    async def open_tab(self, name):
        await press(self.page.get_by_role("navigation"), name)

    async def command(self, text):
        await self.command_line.fill(text)
        await self.command_line.press("Enter")

    async def do(self, *lines):
        """Types each command once the one before it has been answered."""
        for line in lines:
            await self.command(line)
            await expect(self.command_line).to_have_attribute("aria-busy", "false")
            await expect(self.command_line).to_have_value("")

    async def deal(self, blow, name, amount, kind=None):
        """`kind` answers the card, where it asks what kind of hit that was."""
        await self.card(name).get_by_label("Amount").fill(str(amount))
        await press(self.card(name), blow)
        if kind:
            await press(self.card(name), kind)

    async def more(self, name):
        button = self.card(name).get_by_role("button", name="More", exact=True)
        if await button.get_attribute("aria-expanded") == "false":
            await button.click(position={"x": 20, "y": 10})  # On the name.
        return self.card(name)

    async def roll(self, name):
        await press(self.card(name), "Roll for them")

    async def enter_die(self, name, die, roll="Death save", bonus=None):
        box = self.card(name).get_by_role("group", name=roll, exact=True)
        await box.get_by_label("d20").fill(str(die))
        if bonus is not None:
            await box.get_by_label("Bonus").fill(str(bonus))
        await press(box, "Enter")

    async def shows(self, name, *texts, **pips):
        """Wait until a card has these words, and pips such as `failures="1 of 3"`."""
        card = self.card(name)
        for text in texts:
            await expect(card).to_contain_text(text, use_inner_text=True)
        for tally, count in pips.items():
            await expect(card.get_by_role("img", name=f"{tally}: {count}")).to_be_visible()
