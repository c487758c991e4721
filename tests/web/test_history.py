import pytest
from playwright.async_api import expect

from tests.browser.cable import Cable
from tests.chromium import in_browser
from tests.support.frames import command, hp, roll, sheet, turn
from tests.web.console import press

pytestmark = in_browser


def entries(console):
    return console.page.locator(".timeline > li .text")


async def test_one_creatures_history_has_its_dice_and_a_chart(game, visit):
    table = await game(sheet(20), sheet(20, "borin"))
    await table.play(hp(sheet(8), 20), hp(sheet(3, "borin"), 20), hp(sheet(0), 8), roll(4))
    gm = await visit(table.link())
    await press(gm.card("Aria"), "More")
    await press(gm.card("Aria"), "History")
    await expect(entries(gm)).to_contain_text(["Aria rolls 4", "Aria takes 8", "8 HP", "20 HP"])
    await expect(entries(gm)).to_have_count(4)

    await table.play(roll(15), hp(sheet(6), 0))
    chart = gm.page.get_by_role("group", name="Aria's HP")
    await expect(chart.locator(".column")).to_have_text(["20", "8", "0", "0", "0", "6"])
    marks = await chart.get_by_role("img").evaluate_all("marks => marks.map(m => m.ariaLabel)")
    assert marks == ["Drop", "Save failed: 4", "Save made: 15"]
    await gm.page.reload()
    await expect(gm.page.get_by_label("Creature")).to_have_value("aria")
    await expect(gm.page.locator(".gain")).to_have_text(["-12"])

    await table.play(command("rules save_dc=12"))
    await gm.page.get_by_label("Creature").select_option(label="Borin")
    story = [
        "The rules are now standard save_dc=12.",
        "Borin goes from 20 to 3 HP.",
        "Borin is at 20 HP.",
    ]
    await expect(entries(gm)).to_have_text(story)


async def test_the_chart_marks_only_what_stands(game, visit):
    orc = {"features": ["relentless_endurance"]}
    table = await game(sheet(8, **orc))
    await table.play(hp(sheet(0, **orc), 8), command("confirm aria"))
    await table.play(hp(sheet(0, **orc), 1, damage=50), command("undo"))
    await table.play(hp(sheet(0, **orc), 1), turn(1), command("undo aria"))
    await table.play({"type": "combat_end"})
    await table.play(hp(sheet(0, **orc), 1), roll(3), command("undo"), roll(6, "medicine"))
    await table.play(command("rules save_dc=12"), roll(14, "medicine"))
    gm = await visit(table.link())
    await gm.open_tab("History")
    await gm.page.get_by_label("Creature").select_option(label="Aria")
    await expect(gm.page.locator(".timeline")).to_contain_text("rules are now standard save_dc=12")
    chart = gm.page.get_by_role("group", name="Aria's HP")
    marks = await chart.get_by_role("img").evaluate_all("marks => marks.map(m => m.ariaLabel)")
    assert marks == ["Drop", "Medicine failed: 6", "Medicine passed: 14"]
    await expect(gm.page.get_by_text("Undone", exact=True)).to_have_count(3)


async def test_a_folded_card_keeps_every_die_and_one_story_has_only_its_own(game, visit):
    names = ["aria", "borin", "cleo", "dax", "eve"]
    table = await game(*(sheet(0, name) for name in names))
    await table.play(command("roll", selected=names))
    gm = await visit(table.link())
    await gm.open_tab("History")
    dice = gm.page.get_by_role("img", name="d20")
    await expect(dice).to_have_count(5)
    await gm.page.get_by_label("Creature").select_option(label="Dax")
    await expect(dice).to_have_count(1)
    await expect(gm.page.locator(".timeline")).not_to_contain_text("Cleo")


async def test_pages_and_live_changes_join_with_no_gap_or_repeat(game, visit):
    def hits(*points):
        return (hp(sheet(n, max_hp=99), n + 1) for n in points)

    def lines(*points):
        return [
            f"Aria goes from {n + 1} to {n} HP." if n < 99 else "Aria is at 99 HP." for n in points
        ]

    table = await game(sheet(99, max_hp=99))
    await table.play(*hits(*range(98, 59, -1)))
    gm = await visit(table.link())
    await gm.open_tab("History")
    await expect(entries(gm)).to_have_text(lines(*range(60, 90)))
    await table.play(*hits(59, 58, 57))
    await expect(entries(gm)).to_have_text(lines(*range(57, 90)))
    await press(gm.page, "Show older")
    await expect(entries(gm)).to_have_text(lines(*range(57, 100)))
    await expect(gm.page.get_by_role("button", name="Show older")).to_have_count(0)

    reading = gm.page.get_by_text("Aria goes from 81 to 80 HP.")
    await reading.evaluate("line => line.scrollIntoView({ block: 'center' })")
    place = await reading.bounding_box()
    await table.play(*hits(56, 55))
    await expect(entries(gm)).to_have_count(45)
    assert await reading.bounding_box() == pytest.approx(place, abs=1)


async def test_a_reconnect_keeps_the_pages_and_one_who_has_left_can_be_picked(game, visit, servers):
    table = await game(sheet(99, max_hp=99), sheet(7, "borin"))
    cable = await servers.enter_async_context(Cable(table.port))
    await table.play(*(hp(sheet(n, max_hp=99), n + 1) for n in range(98, 60, -1)))
    gm = await visit(table.link().replace(str(table.port), str(cable.port), 1))
    await gm.open_tab("History")
    await press(gm.page, "Show older")
    await expect(entries(gm)).to_have_count(39)
    cable.cut()
    await table.play(*(hp(sheet(n, max_hp=99), n + 1) for n in range(60, 20, -1)))
    cable.mend()
    await expect(entries(gm)).to_have_count(79)

    await table.play({"type": "remove", "creature": "borin"})
    await expect(entries(gm).first).to_have_text("Removed from the table: Borin.")
    await table.play(command("rules save_dc=12"))
    await gm.page.get_by_label("Creature").select_option(label="Borin (gone)")
    await expect(entries(gm).last).to_have_text("Borin is at 7 HP.")


async def test_a_hidden_prompt_is_shown_to_the_gm_once_with_all_its_buttons(game, visit):
    table = await game(sheet(5), hidden_saves=True)
    await table.play(hp(sheet(0), 5), turn(1))
    gm = await visit(table.link())
    prompt = gm.latest.get_by_role("listitem").filter(has_text="Aria must make a death save")
    await expect(prompt).to_have_count(1)
    await expect(prompt.get_by_role("button")).to_contain_text(["Reveal", "Roll for them"])


async def test_cards_of_one_group_fold_into_one_entry(game, visit, monkeypatch):
    monkeypatch.setattr("vttbridge.tables.views.folding.GROUP_SECONDS", 3600)

    def goblin(number, points):
        return sheet(points, f"g{number}", name="Goblin", kind="npc")

    table = await game(*(goblin(n, 7) for n in range(3)))
    gm = await visit(table.link())
    await table.play(*(hp(goblin(n, 0), 7) for n in range(3)))
    await gm.latest.get_by_text("Dead: Goblin (3).").click()
    await expect(gm.latest.get_by_role("listitem")).to_have_count(2)
    await gm.latest.get_by_role("button", name="Undo").last.click()
    await expect(gm.names_in("Fallen")).to_have_count(2)
    await expect(gm.latest).not_to_contain_text("Dead: Goblin (3).")

    await expect(gm.latest.get_by_role("button", name="Revive")).to_have_count(2)
    await table.play({"type": "remove", "creature": "g1"})
    await expect(gm.latest.get_by_role("button", name="Revive")).to_have_count(1)
