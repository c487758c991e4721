"""Cards, their buttons, and `/dying`."""

import pytest
from playwright.async_api import expect

from tests.chromium import in_browser
from tests.foundry.game import DOWN

pytestmark = in_browser


async def test_a_save_has_one_button_which_outlasts_a_reload_and_rolls_once(game, gm, sam):
    kim = await game.join("Kim")
    await gm.start_combat("Goblin 1", "Aria")
    await gm.damage("Aria", 20)
    await gm.advance()
    await sam.reload()
    for seat, count in ((gm, 1), (sam, 1), (kim, 0)):
        await expect(seat.button("Roll death save (DC 10)")).to_have_count(count)
    await expect(sam.button("Roll for them")).to_have_count(0)

    await sam.read("play.loadDice(5)")
    await sam.button("Roll death save").evaluate("(button) => { button.click(); button.click(); }")
    await game.settle()
    assert await sam.sheet("Aria", "failures") == 1
    await expect(gm.button("Roll death save")).to_have_count(0)
    await sam.roll_from_sheet("Aria", 2)
    await expect(sam.notices).not_to_be_empty()
    assert await sam.sheet("Aria", "failures") == 1

    await gm.press("Undo")
    await sam.press("Roll death save", 11)
    assert await sam.sheet("Aria", "successes", "failures") == (1, 0)

    await expect(kim.button("Medicine")).to_have_count(1)
    await expect(sam.button("Medicine")).to_have_count(0)
    await kim.press("Medicine (DC 10)", 10)
    assert await sam.sheet("Aria", "conditions") == ["unconscious", "prone", "stable"]
    await expect(kim.button("Medicine")).to_have_count(0)


async def test_first_aid_is_offered_only_where_it_can_help(gm):
    await gm.type("/dying grant Ogre 1 regeneration")
    await gm.damage("Ogre 1", 59)
    await gm.damage("Borin", 30)
    await expect(gm.button("Medicine")).to_have_count(0)
    await gm.press("Go down")
    await expect(gm.button("Medicine")).to_have_count(1)


async def test_house_rules_reach_the_dice(new_game):
    game = await new_game("srd-2024 failures=5 save_dc=12")
    gm = await game.join("GM")
    await gm.start_combat("Goblin 1", "Aria")
    await gm.damage("Aria", 20)
    await gm.edit("Aria", "death.failure", 3)
    await gm.edit("Aria", "exhaustion", 1)
    await gm.advance()
    await gm.press("Roll death save (DC 12)", 13)
    assert [(roll["die"], roll["total"]) for roll in gm.reports("roll")] == [(13, 11)]
    assert await gm.sheet("Aria", "failures") == 4


async def test_one_undo_puts_back_the_whole_sheet(new_game):
    game = await new_game("deadlier")
    gm = await game.join("GM")
    fields = ("hp", "max_hp", "exhaustion", "conditions")
    await gm.edit("Aria", "exhaustion", 1)
    await gm.damage("Aria", 71)
    assert await gm.sheet("Aria", *fields) == (0, 10, 2, ["dying"])
    await gm.reload()
    await gm.press("Undo")
    assert await gm.sheet("Aria", *fields) == (20, 20, 1, [])


async def test_a_button_on_an_old_card_does_nothing(gm):
    await gm.damage("Aria", 71)
    await gm.press("Leave at 1 HP")
    assert await gm.sheet("Aria", "hp", "conditions") == (1, [])
    await gm.damage("Aria", 1)
    await gm.cards.first.get_by_role("button", name="Knock out instead").click()
    await expect(gm.notices).to_contain_text("That prompt is closed")
    await gm.press("Stabilise")
    assert await gm.sheet("Aria", "conditions") == ["unconscious", "prone", "stable"]


async def test_marking_a_token_by_hand_is_the_matching_command(game, gm):
    await gm.damage("Aria", 20)
    for mark, status in (
        ("stable", "stable"),
        ("stable", "dying"),
        ("dead", "dead"),
        ("dead", "up"),
    ):
        await gm.toggle("Aria", mark)
        assert await game.state("Aria", "status") == status
    assert await gm.sheet("Aria", "hp", "conditions") == (1, ["prone"])
    sent = [report["text"] for report in gm.reports("command")]
    assert sent == ["stabilise", "unstabilise", "kill", "revive"]

    await gm.toggle("Ogre 1", "dead")
    await gm.type("/dying undo")
    assert await gm.sheet("Ogre 1", "hp", "conditions") == (59, [])
    await gm.toggle("Borin", "stable")
    await expect(gm.tray.first).to_contain_text("Borin is not dying.")


async def test_a_players_own_marks_are_put_back(gm, sam):
    await gm.damage("Aria", 20)
    await sam.toggle("Aria", "stable")
    assert await sam.sheet("Aria", "conditions") == DOWN
    await gm.damage("Aria", 40)
    await sam.toggle("Aria", "dead")
    assert await sam.sheet("Aria", "conditions") == ["prone", "dead"]
    await expect(sam.notices).to_contain_text("GM")


@pytest.mark.parametrize("system", ["5", "6"])
async def test_a_command_takes_the_selection_and_names_stay_text(gm):
    name = "<img src=x> & [[1d6]] Zoë"
    await gm.do("actor('Aria').update({name: $[0]})", name)
    await gm.type(f"/DYING kill {name}")
    await expect(gm.cards).to_contain_text([f"{name} dies."])
    await gm.type(f"/dying kill {name}")
    await expect(gm.notices).to_contain_text(f"{name} is already dead.")
    await expect(gm.page.locator("img")).to_have_count(0)
    assert "[[" not in await gm.read("game.messages.contents[0].content")

    await gm.do("play.select('Goblin 1', 'Goblin 2', 'Cart', 'Torch')")
    await gm.type("/dying kill")
    assert await gm.sheet("Goblin 2", "conditions") == ["dead"]
    await gm.type("/dying undo")
    assert await gm.sheet("Goblin 1", "hp", "conditions") == (7, [])
    await gm.type("/dyingly")
    await expect(gm.page.locator(".chat-message").last).to_contain_text("/dyingly")


async def test_a_fireballs_dead_are_one_message(gm):
    await gm.attack("Ogre 1", "Goblin 1", "Goblin 2", damage=28, type="fire")
    await expect(gm.cards.locator("header")).to_have_text(["Down"])
    await expect(gm.cards.locator("p")).to_have_text(["Dead: Goblin 1, Goblin 2."])
    await expect(gm.cards.get_by_role("button")).to_have_text(
        ["Undo the hit on Goblin 1 and Goblin 2"]
    )


async def test_a_players_answer_is_for_them_and_a_death_can_wait_for_the_gm(new_game):
    game = await new_game("standard confirm_death=true")
    gm, sam, kim = [await game.join(user) for user in ("GM", "Sam", "Kim")]
    await sam.type("/dying help")
    await expect(sam.cards).to_have_count(1)
    await expect(kim.cards).to_have_count(0)

    await gm.damage("Aria", 40)
    await expect(sam.button("Confirm death")).to_have_count(0)
    await gm.press("Confirm death")
    assert "dead" in await sam.sheet("Aria", "conditions")
    await expect(gm.button("Deny death")).to_have_count(0)
