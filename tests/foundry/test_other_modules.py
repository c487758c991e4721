"""Beside the modules that GMs commonly run, each imitated from its source, and dnd5e 6."""

import pytest
from playwright.async_api import expect

from tests.chromium import in_browser
from tests.foundry.game import DOWN

pytestmark = in_browser

AUTO_DEFEATED = """Hooks.on('updateActor', async (hurt, changes) => {
    const hp = changes.system?.attributes?.hp?.value;
    const combatant = combat.combatants.find((one) => one.actor === hurt);
    if (hp === undefined || combatant.defeated === (hp === 0)) return;
    await combatant.update({defeated: hp === 0});
    await hurt.toggleStatusEffect('dead', {active: hp === 0}).catch(() => {});
})"""


async def test_a_dead_mark_that_follows_a_drop_at_once_is_not_the_gms_word(game, gm):
    await gm.start_combat("Captain", "Zombie 1", "Goblin 1")
    await gm.do(AUTO_DEFEATED)
    await gm.damage("Captain", 12)
    await gm.damage("Zombie 1", 22)
    await gm.damage("Goblin 1", 7)
    assert gm.reports("command") == []
    assert await gm.sheet("Captain", "conditions") == DOWN
    assert await gm.sheet("Goblin 1", "conditions") == ["dead"]
    assert await gm.read("combat.combatants.map((one) => one.defeated)") == [False, False, True]
    await expect(gm.button("Roll Constitution save")).to_have_count(1)
    await expect(gm.tray.filter(has_text="another module's doing")).to_have_count(2)

    await gm.toggle("Captain", "dead")
    assert await game.state("Captain", "status") == "dead"


@pytest.mark.parametrize("system", ["6"])
async def test_settings_that_do_the_same_job_are_named_and_can_be_turned_off(gm):
    midi = {"addDead": "overlay", "enforceDeathSaves": True, "autoTarget": "always"}
    settings = [
        ("dnd5e", "autoApplyDowned", "none", "npcs"),
        ("midi-qol", "ConfigSettings", {}, midi),
        ("monks-combat-details", "auto-defeated", "npc-zero", "npc-zero"),
        ("custom-dnd5e", "apply-dead", False, True),
        ("custom-dnd5e", "death-saves-target-value", 10, 10),
    ]
    for owner, key, default, value in settings:
        register = "game.settings.register($[0], $[1], {scope: 'world', default: $[2]})"
        await gm.do(register, owner, key, default)
        await gm.do("game.settings.set(...$)", owner, key, value)
    named = ["Apply Dead", "auto-defeated", "enforceDeathSaves", "addDead", "autoApplyDowned"]
    await expect(gm.tray).to_contain_text(named)
    for _ in named:
        await gm.press("Turn it off")
    await expect(gm.tray).to_have_count(0)
    assert await gm.read("$.map((one) => game.settings.get(one[0], one[1]))", *settings) == [
        "none",
        {"addDead": "none", "enforceDeathSaves": False, "autoTarget": "always"},
        "none",
        False,
        10,
    ]


async def test_a_blind_save_is_a_hidden_save(game, gm, sam):
    await gm.damage("Aria", 20)
    await sam.roll_blind()
    await sam.roll_from_sheet("Aria", 17)
    assert (await game.state("Aria", "successes"), await sam.sheet("Aria", "successes")) == (1, 0)
    await expect(sam.cards.last).to_contain_text("Only the GM knows")
    await expect(gm.tray).to_contain_text(["17"])


async def test_a_result_waits_for_dice_so_nice(game, gm):
    await gm.damage("Aria", 20)
    await gm.edit("Aria", "death.failure", 2)
    cards = await gm.cards.count()
    await gm.read(
        """void (game.dice3d = {waitFor3DAnimationByMessageID: (id) => new Promise((land) => {
            if (game.messages.get(id).rolls.length) window.land = land;
        })})"""
    )
    await gm.read("play.holdTimers(6000)")
    await gm.roll_from_sheet("Aria", 3)
    assert await game.state("Aria", "status") == "dead"
    assert (await gm.sheet("Aria", "conditions"), await gm.cards.count()) == (DOWN, cards)
    await gm.do("land()")
    assert await gm.sheet("Aria", "conditions") == ["prone", "dead"]
    await expect(gm.cards).to_have_count(cards + 1)


async def test_midi_qols_damage_to_the_maximum_counts_once_under_the_limit(new_game):
    game = await new_game("deadlier")
    gm = await game.join("GM")
    await gm.edit("Borin", "exhaustion", 2)
    await gm.do("play.midiAttack({by: 'Goblin 1', on: 'Borin', damage: 4, drains: 4})")
    assert await game.state("Borin", "true_max_hp", "max_hp") == (26, 13)


@pytest.mark.parametrize("system", ["6"])
async def test_a_rest_lifts_a_level_where_dnd5e_is_told_to_leave_exhaustion_alone(new_game):
    gm = await (await new_game("deadlier")).join("GM")
    await gm.read("delete CONFIG.DND5E.restTypes.long.exhaustionDelta")
    await gm.edit("Aria", "exhaustion", 1)
    await gm.do("actor('Aria').longRest()")
    assert await gm.sheet("Aria", "exhaustion") == 0


@pytest.mark.parametrize("system", ["6"])
async def test_concentration_ends_before_unconscious_lands(gm):
    await gm.toggle("Aria", "concentrating")
    watch = "window.both ||= ['concentrating', 'unconscious'].every((s) => parent.statuses.has(s))"
    await gm.do(f"Hooks.on('createActiveEffect', ({{parent}}) => void ({watch}))")
    await gm.damage("Aria", 20)
    assert await gm.read("window.both") is False


async def test_the_status_bar_leaves_room_for_dnd5es_calendar(gm):
    calendar = '<div id="calendar-hud" style="position: fixed; top: 16px; height: 32px"></div>'
    assert (await gm.status.bounding_box())["y"] < 16
    await gm.read("document.body.insertAdjacentHTML('beforeend', $[0])", calendar)
    assert (await gm.status.bounding_box())["y"] > 48
