"""The owner's page in a browser that is not set to English."""

import re

import platformdirs
from playwright.async_api import expect

from tests.chromium import in_browser
from tests.language.pseudo import (
    COMMAND_WORDS,
    PSEUDO,
    english_in,
    garbled,
    pseudo_language,
    text_of,
)
from tests.owner.support import owned

pytestmark = in_browser


async def test_no_english_is_left_in_setting_up_a_table(
    servers, context, visit, tmp_path, monkeypatch
):
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, **_: tmp_path / name)
    site = await servers.enter_async_context(owned(tmp_path))
    await context.set_extra_http_headers({"Accept-Language": PSEUDO})
    with pseudo_language():
        page = (await visit(site.link)).page
        await page.get_by_label(garbled("Table name")).fill("Friday")
        await page.get_by_role("radio").first.check()
        seen = [await text_of(page)]
        for label, then in (
            ("Make the table", "Open the console"),
            ("All tables", "Links and more"),
            ("Links and more", "For you alone"),
            ("Backups", "Automatic backups"),
        ):
            await page.get_by_role("button", name=garbled(label)).first.click()
            await expect(page.get_by_text(garbled(then)).first).to_be_visible()
            seen.append(await text_of(page))
    names = "vttbridge Friday Forge The Docker "
    assert english_in(re.sub(r"(http|ws)://\S+", "", "\n".join(seen)), names + COMMAND_WORDS) == ""
