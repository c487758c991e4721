"""The cookbook's rule files, as far as a sheet or a die is concerned."""

from pathlib import Path

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.foundry.game import in_both_versions
from tests.foundry.world import feat

pytestmark = in_browser
COOKBOOK = Path(__file__).parents[2] / "docs/cookbook"
CONDITIONS = [
    *("blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
]
HEX = f"""
[features.hex]
name = "Hex"
held_by = "everyone"
reactions = [{{ on = "drop", then = {{ hp = 1, conditions = {CONDITIONS}, until = "turn" }} }}]
"""


async def load(game, text):
    await game.table.ask({"type": "command", "text": "rules", "file": text})
    await expect(game.seats[0].cards.last).to_contain_text("Rules")
    await game.settle()


def recipe(name):
    return (COOKBOOK / f"{name}.toml").read_text("utf-8")


@in_both_versions
async def test_any_condition_goes_on_and_only_ours_come_off(game, gm):
    statuses = "[...actor('Aria').statuses].filter((one) => $.includes(one)).sort()"
    await load(game, HEX)
    await gm.start_combat("Goblin 1", "Aria")
    await gm.toggle("Aria", "poisoned")
    await gm.damage("Aria", 20)
    assert await gm.read(statuses, *CONDITIONS) == CONDITIONS
    await gm.advance()
    assert await gm.read(statuses, *CONDITIONS) == ["poisoned", "prone"]


async def test_a_bonus_that_the_rules_add_is_shown_in_chat_and_counts_once(game, gm, sam):
    await load(game, recipe("hardy"))
    await gm.start_combat("Goblin 1", "Aria")
    await gm.damage("Aria", 20)
    for die, turns in ((8, 1), (7, 2)):
        await gm.advance(turns)
        await sam.press("Roll death save", die)
    totals = "game.messages.contents.flatMap(({rolls}) => rolls.map(({total}) => total))"
    assert await sam.read(totals) == [10, 9]
    assert await sam.sheet("Aria", "successes", "failures") == (1, 1)


async def test_the_sheet_rolls_no_save_that_the_rules_do_not_have(game, gm, sam):
    await load(game, recipe("unknown-fate"))
    await gm.damage("Aria", 20)
    await sam.roll_from_sheet("Aria")
    await expect(sam.notices).to_contain_text("only when someone checks")
    await gm.type("/dying rules death_saves=never")
    await sam.roll_from_sheet("Aria")
    await expect(sam.notices).to_contain_text("makes no death saves")


async def test_the_dead_may_choose_and_roll_a_bare_die(game, gm, sam):
    blaze = recipe("blaze-of-glory").partition("\n\n")[2]
    await load(game, recipe("fading-spirit") + blaze)
    await gm.give("Captain", feat("Revivify"))
    await gm.damage("Aria", 40)
    await sam.cards.last.get_by_role("button").last.click()
    await game.settle()
    await gm.attack("Captain", "Aria", using="Revivify", damage=1, type="healing")
    await sam.press("Roll a d20 (DC 10)", 10)
    assert [(roll["die"], roll["total"]) for roll in gm.reports("roll")] == [(10, 10)]
    assert await sam.sheet("Aria", "hp") == 1


async def test_a_natural_20_rolled_offline_does_only_what_the_rules_say(game, gm):
    await load(game, recipe("dying-track"))
    await gm.damage("Aria", 20)
    await game.cut_link()
    await gm.roll_from_sheet("Aria", 20)
    await game.mend_link()
    assert await game.state("Aria", "status", "hp") == ("stable", 0)
    assert await gm.sheet("Aria", "hp", "failures") == (0, 0)
