"""One action is one step, and each control says what it takes back."""

import re

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.foundry.world import token

pytestmark = in_browser


def step(seat, command):
    return seat.page.locator(".vttbridge-steps").get_by_role(
        "button", name=re.compile(f"^{command}")
    )


async def press(seat, command):
    await step(seat, command).click()
    await seat.game.settle()


async def test_a_fireball_is_one_step_which_the_buttons_name(game, gm, sam):
    burnt = ("Aria", "Goblin 1", "Goblin 2")
    await gm.damage("Captain", 12)
    await expect(step(gm, "Undo")).to_contain_text("Captain")
    await gm.attack("Ogre 1", *burnt, damage=21, type="fire")
    await expect(step(gm, "Undo")).to_contain_text("Aria")
    await expect(step(gm, "Redo")).to_have_count(0)
    await expect(step(sam, "Undo")).to_have_count(0)

    await press(gm, "Undo")
    assert [await sam.sheet(name, "hp") for name in (*burnt, "Captain")] == [20, 7, 7, 0]
    await expect(step(gm, "Undo")).to_contain_text("Captain")
    await press(gm, "Redo")
    assert [await sam.sheet(name, "hp") for name in burnt] == [0, 0, 0]
    assert await sam.sheet("Goblin 2", "conditions") == ["dead"]
    await game.cut_link()
    await expect(step(gm, "Undo")).to_have_count(0)


async def test_a_press_that_crosses_a_later_step_is_refused(game, gm):
    await gm.damage("Aria", 20)
    game.cable.lose_answers()
    await game.table.command("kill Borin")
    await step(gm, "Undo").click()
    while not gm.reports("command"):
        await gm.read("null")
    await game.cut_link()
    await expect(gm.notices).to_contain_text("will not be sent again")
    await game.mend_link()
    assert len(gm.reports("command")) == 1
    assert [await game.state(name, "status") for name in ("Aria", "Borin")] == ["dying", "dead"]


async def test_a_partys_rest_is_one_step(game, gm):
    party = ("Aria", "Captain")
    for name in party:
        await gm.damage(name, 5)
    hurt = [await gm.sheet(name, "hp") for name in party]
    rest = "{dialog: false, chat: false, request: {id: 'card'}}"
    for name in party:
        await gm.do(f"actor($[0]).longRest({rest})", name)
    assert await gm.sheet("Aria", "hp") == 20
    await press(gm, "Undo")
    assert [await gm.sheet(name, "hp") for name in party] == hurt


async def test_namesakes_are_told_apart_by_labels_in_commands(gm):
    rats = [{**token(f"Rat {n}", "Captain", 13 + n), "name": "Rat"} for n in (1, 2)]
    await gm.do("canvas.scene.createEmbeddedDocuments('Token', $, {keepId: true})", *rats)
    await gm.type("/dying reveal Rat #2")
    await gm.type("/dying kill Rat #2")
    await expect(gm.cards.last).to_contain_text("Rat dies.")
    dead = "$.map(({_id}) => canvas.scene.tokens.get(_id).actor.statuses.has('dead'))"
    assert await gm.read(dead, *rats) == [False, True]
    assert await gm.read("game.messages.contents.at(-1).speaker.token") == rats[1]["_id"]


async def test_a_groups_card_stops_naming_one_who_is_up_again(gm):
    hits = [["Goblin 1", 7], ["Goblin 1", -3], ["Goblin 2", 7], ["Ogre 1", 59]]
    apply = "for (const [name, damage] of $) await actor(name).applyDamage(damage)"
    await gm.do(f"(async () => {{ {apply} }})()", *hits)
    assert await gm.sheet("Goblin 1", "hp", "conditions") == (3, [])
    await expect(gm.cards.filter(has_text="Dead:")).to_contain_text("Dead: Goblin 2, Ogre 1.")


async def test_tokens_deleted_together_are_one_step_that_undo_gets_past(game, gm):
    await gm.damage("Aria", 20)
    await gm.do(
        "canvas.scene.deleteEmbeddedDocuments('Token', $.map((name) => token(name).id))",
        "Goblin 1",
        "Goblin 2",
    )
    await press(gm, "Undo")
    await press(gm, "Undo")
    assert await gm.sheet("Aria", "hp") == 20
    await gm.reload()
    assert not {"Goblin 1", "Goblin 2"} & set(await game.table.states())


async def test_temporary_hp_and_a_rests_hours_reach_the_sheet_and_go_back(game, gm):
    await gm.damage("Aria", 20)
    await gm.edit("Aria", "hp.temp", 10)
    await gm.type("/dying hit Aria 3 melee")
    assert await gm.sheet("Aria", "temp_hp", "failures") == (7, 0)
    await press(gm, "Undo")
    assert await gm.sheet("Aria", "temp_hp") == 10

    await gm.type("/dying stabilise Aria")
    await gm.do("actor('Aria').longRest({dialog: false})")
    assert await gm.sheet("Aria", "hp") == 1
    await press(gm, "Undo")
    assert await gm.sheet("Aria", "hp", "temp_hp") == (0, 10)
    assert await game.state("Aria", "status") == "stable"
