"""Items that the module cannot be sure of, and the window in which the GM settles them."""

from playwright.async_api import expect

from tests.chromium import in_browser, tab_to
from tests.foundry.game import DOWN
from tests.foundry.world import feat, id_of
from tests.web.console import PHONE

pytestmark = in_browser

STUBBORN = feat("Zäh", "<p>Ein kleiner Treffer bringt ihn nicht auf <b>0 Trefferpunkte</b>.</p>")
FROM_SETTINGS = "new (game.settings.menus.get('vttbridge.features').type)().render()"
FROM_SHEET = """(() => {
    const controls = [];
    Hooks.callAll("getHeaderControlsActorSheetV2", {document: actor($[0])}, controls);
    return controls[0].onClick();
})()"""


def section(gm, name):
    return gm.page.locator(f"#vttbridge-features [data-section={name}]")


async def say_it_is(gm, item, choice):
    await gm.page.get_by_label(f"What {item} counts as").select_option(choice)
    await gm.press(f"Save the answer for {item}")


async def test_a_death_waits_on_a_doubt_and_one_answer_holds_for_every_copy(game, gm, sam):
    for name in ("Goblin 1", "Goblin 2"):
        await gm.give(name, STUBBORN)
    await gm.damage("Goblin 1", 9)
    assert "dead" not in await gm.sheet("Goblin 1", "conditions")
    await expect(sam.page.locator("body")).not_to_contain_text("Zäh")

    await gm.page.set_viewport_size(PHONE)
    await gm.press("Say what Zäh is")
    await expect(gm.page.get_by_label("What Zäh counts as")).to_be_focused()
    await gm.page.keyboard.type("Relentless")
    await tab_to(gm.page.get_by_label("Its number"))
    await gm.page.keyboard.type("9")
    await gm.page.keyboard.press("Enter")
    await expect(section(gm, "answered")).to_contain_text("Relentless (9), by your word.")
    await game.settle()
    assert await gm.sheet("Goblin 1", "hp") == 1
    await expect(gm.button("Say what Zäh is")).to_have_count(0)
    await gm.damage("Goblin 2", 8)
    assert await gm.sheet("Goblin 2", "hp") == 1

    await say_it_is(gm, "Zäh", "doubt")
    await gm.damage("Goblin 2", 1)
    assert "dead" not in await gm.sheet("Goblin 2", "conditions")
    await say_it_is(gm, "Zäh", "nothing")
    assert await gm.sheet("Goblin 2", "conditions") == ["prone", "dead"]


async def test_an_answer_that_is_given_offline_settles_the_drops_that_wait(game, gm):
    for name in ("Goblin 1", "Goblin 2"):
        await gm.give(name, STUBBORN)
    await gm.damage("Goblin 1", 9)
    await game.cut_link()
    await gm.damage("Goblin 2", 9)
    await gm.do(FROM_SETTINGS)
    await say_it_is(gm, "Zäh", "nothing")
    await game.mend_link()
    for name in ("Goblin 1", "Goblin 2"):
        assert await game.state(name, "status") == "dead"


async def test_a_players_browser_reports_a_doubtful_hit_and_follows_the_answer(game, gm, sam):
    await gm.give("Ogre 1", feat("Picadura", "A 0 puntos de golpe, el objetivo queda estable."))
    await sam.attack("Ogre 1", "Aria", using="Picadura", damage=20, type="poison")
    assert await gm.sheet("Aria", "conditions") == DOWN
    await gm.press("Say what Picadura is")
    await say_it_is(gm, "Picadura", "subdue")
    assert await game.state("Aria", "status") == "stable"
    await gm.heal("Aria", 1)
    await sam.attack("Ogre 1", "Aria", using="Picadura", damage=50, type="poison")
    assert await game.state("Aria", "status") == "stable"


async def test_the_window_lists_what_was_found_and_any_item_can_be_a_files_feature(game, gm):
    file = """[features.grit]
        name = "Grit"
        reactions = [{ on = "drop", then = { hp = 3 } }]"""
    await gm.do(
        "(await import('/modules/vttbridge/foundry/gm/session.js')).bridge.command($[0])",
        {"type": "command", "text": "rules", "file": file},
    )
    await gm.give("Captain", STUBBORN, feat("<b>Old Coat</b>", "It is warm."))
    await gm.do(FROM_SETTINGS)
    await expect(gm.page.locator("#vttbridge-features h4")).to_have_text(
        ["Doubts (1)", "Found (2)"]
    )
    await expect(section(gm, "found").get_by_role("listitem").last).to_contain_text(
        "Undead FortitudeOn ZombieUndead Fortitude, by its name."
    )

    await gm.do(FROM_SHEET, "Captain")
    await say_it_is(gm, "<b>Old Coat</b>", "grit")
    edit = "actor('Captain').items.getName($[0]).update({'system.description.value': 'Warm.'})"
    await gm.do(edit, "<b>Old Coat</b>")
    await gm.damage("Captain", 12)
    assert await gm.sheet("Captain", "hp") == 3


async def test_a_companion_makes_saves_if_it_is_important_or_the_gm_lets_it(game, gm):
    summoned = {"flags.dnd5e.summon": {"level": 2}, f"ownership.{id_of('Sam')}": 3}
    for name, damage in (("Captain", 12), ("Wolf", 11)):
        await gm.do("actor($[0]).update($[1])", name, summoned)
        await gm.damage(name, damage)
    assert [await game.state(name, "status") for name in ("Captain", "Wolf")] == ["dying", "dead"]
    await gm.press("Let it make death saves")
    assert await gm.sheet("Wolf", "conditions") == DOWN
