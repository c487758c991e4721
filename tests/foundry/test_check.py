"""Check this world."""

import pytest
from playwright.async_api import expect

from tests.chromium import in_browser
from tests.foundry.server import DND5E_DIR

pytestmark = in_browser
FIVE = "real" if DND5E_DIR else "5"
CHANGES = """(() => {
    const { prototype } = CONFIG.Actor.documentClass;
    const { rollSavingThrow, longRest } = prototype;
    Object.assign(prototype, {
        rollSavingThrow(config, dialog, message) {
            const marked = this.system.attributes.hp.value > 0 ? {} : message;
            return rollSavingThrow.call(this, {...config, disadvantage: true}, dialog, marked);
        },
        longRest(config) {
            if (!this.isToken) return longRest.call(this, config);
            return this.update({'system.attributes.hp.value': 1});
        },
        toggleStatusEffect() {
            const effect = this.effects.get('dnd5eexhaustion0');
            return effect.update({'system.level': 3}, {noHook: true});
        },
    });
    const now = performance.now.bind(performance);
    performance.now = () => now() * 5;
})()"""


async def run_check(gm, verdict, *dice):
    await gm.status.click()
    await gm.button("Check this world").click()
    await gm.read("play.loadDice(...$)", *dice * 6)
    await gm.button("Run the check").click()
    await expect(gm.button("Copy the report")).to_be_enabled(timeout=90_000)
    await gm.press("Copy the report")
    report = await gm.read("game.clipboard.text")
    assert verdict in report.splitlines()[-1], report
    return report


@pytest.mark.parametrize(
    ("system", "rules", "die"),
    [
        (FIVE, "standard", 20),
        ("5 on 14", "srd-2024 failures=1", 5),
        (FIVE, "standard hidden_saves=true", 10),
        ("6", "deadlier", 2),
    ],
)
async def test_it_passes_under_any_rules_and_leaves_nothing_behind(new_game, rules, die):
    game = await new_game(rules)
    gm = await game.join("GM")
    await gm.damage("Aria", 20)
    world = "[game.actors.size, game.scenes.size, game.combats.size, play.sheet('Aria')]"
    before = await gm.read(world), await game.table.ask()
    game.foundry.log.clear()

    report = await run_check(gm, "All 16 steps passed.", die)
    assert (await gm.read(world), await game.table.ask()) == before
    assert not {"ChatMessage", "User"} & {write.get("name") for write in game.foundry.log}
    await expect(gm.tray).to_have_count(0)
    assert "Foundry 1" in report
    assert game.table.gm_key not in report
    assert game.table.table not in report


@pytest.mark.parametrize("system", ["6"])
async def test_it_catches_each_way_in_which_dnd5e_may_have_changed(gm):
    await gm.do(CHANGES)
    report = await run_check(gm, "steps failed.", 12)
    assert [line.partition(":")[0] for line in report.splitlines() if line.startswith("FAIL")] == [
        "FAIL Bonuses to death saves",
        "FAIL Death save with HP",
        "FAIL Unlinked token's rest",
        "FAIL Exhaustion in the token's HUD",
    ]


async def test_it_names_the_step_that_another_module_breaks(gm):
    await gm.read("void game.modules.set('meddler', {id: 'meddler', version: '2.1', active: true})")
    await gm.read("game.settings.register('custom-dnd5e', 'apply-dead', {default: false})")
    await gm.do("game.settings.set('custom-dnd5e', 'apply-dead', true)")
    await gm.read("Hooks.on('renderChatMessageHTML', (_, html) => html.replaceChildren('Mine'))")
    report = await run_check(gm, "1 of 16 steps failed.", 12)
    assert "FAIL Card: A card in chat would be plain text" in report
    assert "Other modules: meddler 2.1\nConflicts: Custom D&D 5e Apply Dead" in report


async def test_unpaired_it_gives_the_versions_and_plays_nothing(game):
    gm = await game.join("GM", "Not paired", code="")
    assert "Link: Not paired" in await run_check(gm, "Nothing was played.")


async def test_an_old_browser_is_told_so(sam):
    await expect(sam.notices).to_be_empty()
    await sam.page.add_init_script("CSS.supports = () => false")
    await sam.reload()
    await expect(sam.notices).to_contain_text("This browser is too old")
