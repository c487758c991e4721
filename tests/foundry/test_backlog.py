"""Whatever happens while the link or the GM is away is sent once, by the next active GM."""

import json

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.foundry.game import DOWN
from tests.foundry.world import feat, id_of

pytestmark = in_browser
REST = "actor($[0]).longRest({dialog: false, chat: false})"
KEPT = "game.users.contents.flatMap((user) => Object.keys(user.flags.vttbridge?.backlog ?? {}))"


async def test_another_gm_sends_what_the_first_could_not(new_game):
    game = await new_game("standard keep_failures=long_rest")
    gm = await game.join("GM")
    await gm.start_combat("Goblin 1", "Aria")
    await gm.damage("Captain", 12)
    await gm.damage("Captain", 1)
    await gm.heal("Captain", 1)
    await game.cut_link()
    await gm.damage("Aria", 20)
    await gm.damage("Aria", 1)
    await gm.advance()
    await gm.do(REST, "Captain")
    await gm.toggle("Ogre 1", "dead")
    await gm.shows("5 queued")

    second = await game.join("CoGM", code=game.table.code())
    assert await game.state("Aria", "failures", "owed") == (1, 1)
    assert await game.state("Captain", "failures", "hp") == (0, 12)
    assert await game.state("Ogre 1", "status") == "dead"
    assert await second.read(KEPT) == []
    sent, cards = len(gm.reports("hp", "turn", "rest", "command")), await gm.cards.count()

    await second.leave()
    await game.mend_link()
    assert len(gm.reports("hp", "turn", "rest", "command")) == sent
    assert await gm.sheet("Aria", "failures", "conditions") == (1, DOWN)
    await expect(gm.cards).to_have_count(cards)


async def test_a_blow_with_no_gm_online_outlasts_a_rest_and_many_changes(game, gm, sam):
    await gm.leave()
    await sam.damage("Aria", 60)
    await sam.do(REST, "Aria")
    await sam.do(
        "(async () => { for (const n of $) await actor('Aria').applyDamage(n) })()", *[1] * 60
    )
    await sam.shows("62 queued")

    gm = await game.join("CoGM")
    first, rest, *others = gm.reports("hp", "rest")
    assert (first["damage"], rest["kind"], len(others)) == (60, "long", 60)
    await expect(gm.cards.first).to_contain_text("Aria takes 60")
    await expect(gm.cards.first).to_contain_text("The GM decides")
    assert await gm.read(KEPT) == []


async def test_players_turns_saves_and_first_aid_count_once_and_in_order(game, gm, sam):
    kim = await game.join("Kim")
    await gm.start_combat("Borin", "Aria")
    await gm.damage("Aria", 20)
    await gm.leave()
    await kim.advance()
    await sam.roll_from_sheet("Aria", 5)
    await kim.press("Medicine", 15)
    await sam.damage("Aria", 1)

    gm = await game.join("CoGM")
    await gm.reload()
    sent = [(one["type"], one["late"]) for one in gm.reports("turn", "roll", "hp")]
    assert sent == [("turn", True), ("roll", True), ("roll", True), ("hp", True)]
    assert await game.state("Aria", "status", "failures", "awaiting") == ("dying", 1, None)


async def test_items_used_with_no_gm_online_take_effect_or_wait_to_be_allowed(game, gm, sam):
    await gm.give("Aria", feat("Spare the Dying"), feat("Power Word Kill"))
    await gm.damage("Captain", 12)
    await gm.leave()
    await sam.use("Aria", "Spare the Dying", "Captain")
    await sam.use("Aria", "Power Word Kill", "Ogre 1")

    gm = await game.join("GM")
    assert [await game.state(name, "status") for name in ("Captain", "Ogre 1")] == ["stable", "up"]
    await gm.press("Allow it")
    assert await game.state("Ogre 1", "status") == "dead"


async def test_a_blind_die_is_not_kept_and_the_gm_is_told_of_what_is_discarded(game, gm, sam):
    await gm.damage("Aria", 20)
    await gm.leave()
    await sam.roll_blind()
    for die in (17, 3):
        await sam.roll_from_sheet("Aria", die)
    await sam.do("game.messages.contents.at(-1).delete()")
    assert r'"die\"' not in await sam.read(
        "JSON.stringify([game.user.flags, actor('Aria').flags.vttbridge.note])"
    )
    assert await sam.sheet("Aria", "successes", "failures") == (0, 0)
    others = {"event": {"type": "hp", "creature": {"id": f"Actor.{id_of('Borin')}"}}, "order": 9}
    backlog = {"a": json.dumps(others), "b": "{spoilt"}
    await sam.do("game.user.update({flags: {vttbridge: {backlog: $[0]}}})", backlog)

    gm = await game.join("GM")
    assert await game.state("Aria", "successes", "failures") == (1, 0)
    assert gm.reports("hp") == []
    discarded = gm.tray.filter(has_text="could not be applied")
    await expect(discarded).to_contain_text(["Borin", "Aria", "Sam"])
    assert await gm.read(KEPT) == []


async def test_unpairing_discards_the_backlog_and_says_so(game, gm):
    await game.cut_link()
    await gm.damage("Aria", 20)
    await gm.status.click()
    await gm.press("Unpair")
    await expect(gm.tray).to_contain_text(["1 change"])
    await gm.damage("Aria", 1)
    assert await gm.read(KEPT) == []
