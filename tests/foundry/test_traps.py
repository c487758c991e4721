"""Ten ways in which a Foundry module gets dying wrong."""

import json

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.foundry.game import DOWN
from tests.foundry.world import id_of

pytestmark = in_browser


async def test_overflow_and_hits_at_zero_count_once_each(gm):
    await gm.edit("Aria", "hp.temp", 3)
    await gm.damage("Aria", 42)
    await gm.damage("Aria", 4)
    assert await gm.sheet("Aria", "failures", "conditions") == (
        1,
        DOWN,
    )
    await gm.damage("Captain", 24)
    assert await gm.sheet("Captain", "conditions") == ["dead"]
    hits = [(hit["previous_hp"], hit["damage"]) for hit in gm.reports("hp")[1:]]
    assert hits == [(20, 39), (0, 4), (12, 24)]


async def test_what_happens_in_a_players_browser_reaches_the_sidecar(gm, sam):
    await sam.damage("Aria", 20)
    await sam.damage("Aria", 1)
    await sam.roll_from_sheet("Aria", 15)
    assert await sam.sheet("Aria", "successes", "failures") == (1, 1)
    await sam.type("/dying status Aria")
    await sam.do("actor('Aria').shortRest({dialog: false, chat: false})")

    reports = gm.reports("hp", "roll", "command", "rest")
    assert [report["type"] for report in reports] == ["hp", "hp", "roll", "command", "rest"]
    assert all(
        report["user"] == {"id": id_of("Sam"), "name": "Sam", "gm": False} for report in reports
    )
    assert sam.sent == []


async def test_two_tabs_of_one_gm_give_one_writer_and_a_takeover(game, gm):
    game.expected_errors.append("is already taken")  # Both tabs of dnd5e add their own effects.
    tab = await game.join("GM", "Standby", beside=gm)
    await tab.damage("Aria", 20)
    await gm.damage("Aria", 1)
    assert await tab.sheet("Aria", "failures") == 1
    await expect(tab.cards).to_have_count(2)
    assert tab.reports("hp") == []

    await gm.leave()
    await tab.shows("Connected")
    await tab.damage("Aria", 1)
    assert await tab.sheet("Aria", "failures") == 2
    await expect(tab.cards).to_have_count(3)


async def test_unlinked_tokens_of_one_actor_are_separate_creatures(game, gm):
    await gm.damage("Goblin 1", 7)
    await gm.damage("Goblin 2", 3)
    assert await gm.sheet("Goblin 1", "conditions") == ["dead"]
    assert await gm.sheet("Goblin 2", "hp", "conditions") == (4, [])
    assert await gm.sheet("Goblin", "hp", "conditions") == (7, [])
    assert await game.state("Goblin 2", "id") == await gm.read("actor('Goblin 2').uuid")


async def test_the_third_success_stabilises_and_ends_the_rolling(gm):
    await gm.damage("Aria", 20)
    for die in (10, 15, 19):
        await gm.roll_from_sheet("Aria", die)
    assert await gm.sheet("Aria", "successes", "conditions") == (
        0,
        ["unconscious", "prone", "stable"],
    )
    await gm.roll_from_sheet("Aria")
    await expect(gm.notices).to_contain_text("Aria is stable, and makes no death saves.")
    assert len(gm.reports("roll")) == 3


async def test_nothing_that_dnd5e_does_itself_is_repeated_or_echoed(new_game):
    game = await new_game("standard keep_failures=long_rest exhaustion_on_drop=true")
    gm = await game.join("GM")
    await gm.damage("Aria", 20)
    await gm.roll_from_sheet("Aria", 5)
    await gm.heal("Aria", 3)
    assert await gm.sheet("Aria", "failures", "exhaustion") == (1, 1)
    await gm.damage("Aria", 3)
    await gm.roll_from_sheet("Aria", 20)
    assert await gm.sheet("Aria", "hp", "failures", "exhaustion") == (1, 1, 2)
    await gm.do("actor('Aria').longRest({dialog: false, chat: false})")
    assert await gm.sheet("Aria", "hp", "failures", "exhaustion") == (20, 0, 1)
    sent = [report["type"] for report in gm.reports("hp", "roll", "rest", "command")]
    assert sent == ["hp", "roll", "hp", "hp", "roll", "rest"]


async def test_exhaustion_keeps_up_with_quick_hits_and_loses_its_penalties(game, gm, sam):
    await gm.type("/dying rules deadlier")
    await expect(gm.notices).to_contain_text("Reload every browser?")
    await sam.shows("reload to finish")
    await gm.reload()
    await sam.reload()
    await expect(sam.status).to_have_text("Dying rules: Connected")

    await sam.do(
        "(async () => { for (const hit of $) await actor('Aria').applyDamage(hit) })()", 20, 1, 1
    )
    assert await sam.sheet("Aria", "exhaustion", "conditions") == (3, ["dying"])

    await sam.read("play.loadDice(10)")
    assert (
        await sam.read(
            "(await actor('Aria').rollSavingThrow({ability: 'con'}, {configure: false}))[0].total"
        )
        == 12
    )
    effects = await sam.read(
        "Object.values(CONFIG.DND5E.conditionEffects).flatMap((set) => [...set])"
    )
    assert "grappled" in effects
    assert [cause for cause in effects if cause.startswith("exhaustion")] == []
    assert await sam.read("CONFIG.DND5E.conditionTypes.exhaustion.levels") >= 5


async def test_the_hp_limit_is_reversible_and_never_compounds(new_game):
    game = await new_game("deadlier")
    gm = await game.join("GM")
    await gm.edit("Aria", "exhaustion", 3)
    await gm.damage("Aria", 1)
    assert await gm.sheet("Aria", "hp", "max_hp") == (9, 10)
    await gm.edit("Aria", "hp.max", 30)
    assert await gm.sheet("Aria", "hp", "max_hp") == (9, 15)
    await gm.do("actor('Aria').longRest({dialog: false, chat: false})")
    assert await gm.sheet("Aria", "hp", "max_hp", "exhaustion") == (15, 15, 2)
    await gm.edit("Aria", "exhaustion", 0)
    assert await gm.sheet("Aria", "hp", "max_hp") == (15, 30)
    assert {report["creature"]["max_hp"] for report in gm.reports("hp", "rest")} == {20, 30}


async def test_only_conditions_that_we_applied_come_off(gm):
    await gm.toggle("Captain", "unconscious")
    for name in ("Aria", "Captain"):
        await gm.damage(name, 20)
        await gm.heal(name, 1)
    assert await gm.sheet("Aria", "conditions") == ["prone"]
    assert await gm.sheet("Captain", "conditions") == ["unconscious", "prone"]
    await gm.damage("Aria", 1)
    await gm.type("/dying undo")
    assert await gm.sheet("Aria", "hp", "conditions") == (1, [])
    await gm.damage("Captain", 1)
    await gm.type("/dying undo")
    assert await gm.sheet("Captain", "hp", "conditions") == (1, ["unconscious", "prone"])


async def test_the_key_stays_in_the_gms_browser_and_a_payload_proves_nothing(game, gm, sam):
    claims = {"user": {"name": "GM", "gm": True}, "userId": id_of("GM")}
    body = {"id": "x", "text": "kill Borin", "selected": [], **claims}
    await sam.do(
        "game.socket.emit('module.vttbridge', $[0])", {"type": "command", "body": body, **claims}
    )
    await expect(sam.notices).to_contain_text("GM")
    assert await game.state("Borin", "status") == "up"

    button = {"kind": "undo", "label": "Free gold", "command": "kill Borin"}
    card = json.dumps({"id": "1", "kind": "info", "text": "Press it", "buttons": [button]})
    await sam.do("ChatMessage.create({content: 'Hello', flags: {vttbridge: {card: $[0]}}})", card)
    await expect(gm.page.locator("#chat-log")).to_contain_text("Hello")
    await expect(gm.cards).to_have_count(0)
    assert game.table.gm_key not in "".join(game.foundry.received[id_of("Sam")])
