"""Play goes on when the sidecar, or the GM, does not."""

from playwright.async_api import expect

from tests.browser.tables import Table
from tests.chromium import in_browser
from tests.foundry.game import DOWN
from tests.support.admin import Admin
from tests.support.process import Sidecar

pytestmark = in_browser


async def test_a_backlog_outlasts_a_reload_and_replays_no_stale_condition(game, gm, sam):
    await game.cut_link()
    await gm.damage("Captain", 12)
    await gm.heal("Captain", 5)
    await sam.damage("Aria", 20)
    await sam.damage("Aria", 1)
    await sam.roll_from_sheet("Aria", 12)
    assert await sam.sheet("Aria", "successes", "failures") == (1, 0)
    await sam.type("/dying status Aria")
    await expect(sam.notices).to_contain_text("that was not sent")
    await gm.reload("Offline · 5 queued")

    await game.mend_link()
    assert await sam.sheet("Captain", "hp", "conditions") == (5, [])
    assert await sam.sheet("Aria", "successes", "failures", "conditions") == (1, 1, DOWN)
    assert await game.state("Aria", "successes", "failures") == (1, 1)
    await expect(sam.cards).to_have_count(5)


async def test_a_hit_whose_answer_was_lost_counts_once(game, gm):
    await gm.damage("Aria", 20)
    game.cable.lose_answers()
    await gm.read("void actor('Aria').applyDamage(1)")
    while await game.state("Aria", "failures") == 0:
        pass
    await game.cut_link()
    await game.mend_link()
    assert await gm.sheet("Aria", "failures") == 1
    await expect(gm.cards).to_have_count(2)


async def test_a_hit_that_crosses_our_write_goes_on_top_of_it(game, gm):
    await gm.damage("Aria", 20)
    await game.cut_link()
    await game.table.command("spare Aria")
    await gm.heal("Aria", 5)
    await game.mend_link()
    assert await gm.sheet("Aria", "hp") == await game.state("Aria", "hp") == 6


async def test_with_no_gm_online_the_sheets_are_taken_as_they_stand(game, gm, sam):
    await gm.damage("Aria", 20)
    await gm.damage("Captain", 30)
    await gm.leave()
    await sam.shows("Paused, no GM online")
    for die in (11, 12, 13):
        await sam.roll_from_sheet("Aria", die)
    await game.table.command("revive Captain")

    await game.join("CoGM")
    await sam.shows("Connected")
    assert await sam.sheet("Aria", "conditions") == ["unconscious", "prone", "stable"]
    assert await sam.sheet("Captain", "hp", "conditions") == (1, [])


async def test_a_second_gm_commands_from_standby_and_takes_over(game, gm, sam):
    second = await game.join("CoGM", "Standby")
    await gm.start_combat("Goblin 1", "Aria")
    await sam.damage("Aria", 20)
    await sam.roll_from_sheet("Aria", 15)
    await gm.advance()
    await sam.press("Roll death save", 15)
    await sam.roll_from_sheet("Aria", 2)  # Refused, and not to be sent again at the takeover.
    await second.type("/dying set Aria failures 1")
    await expect(sam.cards.last).to_contain_text("failures are set to 1")
    assert not any("set Aria" in text for texts in game.foundry.received.values() for text in texts)
    cards = await sam.cards.count()

    await gm.leave()
    await second.shows("Connected")
    await sam.shows("Connected")
    assert second.reports("roll") == []
    assert await sam.sheet("Aria", "failures") == 1
    await expect(sam.cards).to_have_count(cards)


async def test_a_replaced_store_learns_the_sheets_and_old_buttons_go_dead(new_game, tmp_path):
    with Sidecar(tmp_path) as sidecar:
        game = await new_game(table=Table(sidecar, **sidecar.create_table()))
        gm = await game.join("GM")
        await gm.damage("Aria", 20)
        await gm.damage("Aria", 1)
        await gm.damage("Captain", 12)
        await gm.type("/dying stabilise Captain")
        await gm.type("/dying kill Borin")
        sidecar.kill()
        sidecar.store = str(tmp_path / "new.sqlite3")
        game.table = Table(sidecar, **sidecar.create_table())
        sidecar.start()
        await gm.shows("Not connected")
        await gm.pair(game.table.code())
        await gm.shows("Connected")

        assert [await game.state(name, "status") for name in ("Captain", "Borin")] == [
            "stable",
            "dead",
        ]
        await expect(gm.cards.first.get_by_role("button", name="Undo")).to_be_disabled()
        await gm.damage("Aria", 1)
        assert await gm.sheet("Aria", "failures") == await game.state("Aria", "failures") == 2


async def test_a_backlog_that_crosses_a_restore_counts_from_the_sheets(new_game, tmp_path):
    with Sidecar(tmp_path) as sidecar:
        game = await new_game(table=Table(sidecar, **sidecar.create_table()))
        gm, backup = await game.join("GM"), tmp_path / "backup.sqlite3"
        await gm.start_combat("Aria")
        await gm.damage("Aria", 8)
        await Admin(sidecar.store).text("backup", backup)
        await gm.do("combat.delete()")
        for name, damage in (("Aria", 12), ("Aria", 1), ("Goblin 1", 7)):
            await gm.damage(name, damage)
        await game.cut_link()
        await gm.damage("Aria", 1)
        await Admin(sidecar.store).text("restore", backup, "--yes")
        await game.mend_link()

        assert await gm.sheet("Aria", "failures") == await game.state("Aria", "failures") == 2
        assert await game.state("Goblin 1", "status") == "dead"
        await expect(gm.cards).to_have_count(4)
        await expect(gm.tray.filter(has_text="restored from a backup")).to_have_count(1)
        await gm.roll_from_sheet("Aria", 15)  # Which the fight in the backup would not allow.
        assert await game.state("Aria", "successes") == 1


async def test_a_store_that_is_behind_the_sheets_leaves_the_stable_stable(game, gm):
    await gm.damage("Aria", 20)
    await gm.type("/dying stabilise Aria")
    await game.cut_link()
    # What a restore leaves: another epoch than the world's, and an older state.
    await game.table.command("undo")
    table = "{...game.settings.get('vttbridge', 'table'), epoch: 'earlier'}"
    await gm.do(f"game.settings.set('vttbridge', 'table', {table})")
    await game.mend_link()
    assert await game.state("Aria", "status") == "stable"


async def test_a_gm_in_a_new_browser_gets_the_buttons_and_cards_still_needed(new_game):
    game = await new_game("standard confirm_death=true")
    gm = await game.join("GM")
    await gm.damage("Lurker", 7)
    for name, hp in (("Captain", 12), ("Aria", 20)):
        await gm.damage(name, hp)
        await gm.type(f"/dying stabilise {name}")
    await gm.heal("Aria", 20)
    await gm.damage("Aria", 40)
    cards = await gm.cards.count()
    await gm.leave()

    gm = await game.join("GM")
    await expect(gm.tray.filter(has_text="will wake in")).to_have_count(1)
    await expect(gm.tray.filter(has_text="Lurker")).to_have_count(0)
    await expect(gm.cards).to_have_count(cards)
    await expect(gm.cards.first.get_by_role("button", name="Undo")).to_have_count(1)
    await gm.press("Confirm death")
    assert await game.state("Aria", "status") == "dead"


async def test_paused_rules_leave_death_saves_to_dnd5e(game, gm):
    await gm.damage("Aria", 20)
    await gm.type("/dying pause")
    await gm.shows("paused by the GM")
    await gm.roll_from_sheet("Aria", 4)
    assert gm.reports("roll") == []
    assert await gm.sheet("Aria", "failures") == await game.state("Aria", "failures") == 1


async def test_a_queued_timer_starts_at_its_own_time_and_a_lost_roll_is_offered_again(game, gm):
    await gm.start_combat("Goblin 1", "Aria")
    await gm.damage("Aria", 20)
    await gm.advance()
    prompt = (await game.state("Aria", "awaiting"))["prompt"]
    await gm.damage("Captain", 12)
    await game.cut_link()
    await gm.do("actor('Aria').update({flags: {vttbridge: $[0]}})", {"rolled": prompt})
    await gm.do("actor('Borin').update({'flags.vttbridge.shown': '{spoilt'}, {noHook: true})")
    for _ in range(3):
        await gm.do("game.time.advance(3 * 3600)")
    await gm.toggle("Captain", "stable")
    await gm.shows("1 queued")

    await game.mend_link()
    assert await game.state("Captain", "status") == "stable"
    await expect(gm.button("Roll death save")).to_have_count(1)


async def test_a_browser_that_loses_foundry_gives_up_the_table(game, gm, sam):
    assert gm.reports("hello")[0]["heartbeat"] == 90  # So does one that hangs.
    await gm.damage("Aria", 20)
    game.seats.remove(gm)
    await gm.read("play.disconnect()")
    await expect(gm.status).to_contain_text("reload to resume")
    while (await game.table.ask({"type": "ping"}))["tabletop"]:
        pass
    await sam.damage("Aria", 1)
    game.seats.append(gm)
    await gm.reload()
    assert await sam.sheet("Aria", "failures") == 1


async def test_a_write_that_is_never_answered_holds_up_no_later_one(game, gm):
    stall = """void (actor('Aria').createEmbeddedDocuments = function () {
        delete this.createEmbeddedDocuments;
        return new Promise(() => {});
    })"""
    await gm.read(stall)
    await gm.read("play.holdTimers(20_000)")
    await gm.read("void actor('Aria').applyDamage(20)")
    await gm.page.wait_for_function("!Object.hasOwn(play.actor('Aria'), 'createEmbeddedDocuments')")
    await expect(gm.cards).to_have_count(1)
    await gm.read("play.fireTimers()")
    await expect(gm.tray).to_contain_text(["Foundry did not answer in time."])
    game.errors.clear()
    await gm.damage("Aria", 1)
    assert await gm.sheet("Aria", "failures", "conditions") == (1, DOWN)


async def test_a_bad_sheet_keeps_no_other_from_the_sidecar(game):
    gm = await game.join("GM", "Not paired", code="")
    await gm.edit("Borin", "hp.max", 10**12)
    await gm.do("actor('Aria').update({name: 'A'.repeat(300)})")
    await gm.damage("Captain", 12)
    await gm.read("delete actor('Zombie 1').system.traits")
    await gm.pair(game.table.code())
    await gm.shows("Connected")
    await expect(gm.tray.filter(has_text="cannot use")).to_contain_text(["Borin", "Zombie"])
    assert {"A" * 256, "Ogre 1", "Lurker"} <= set(await game.table.states())
    assert await gm.sheet("Captain", "conditions") == DOWN


async def test_a_ticking_clock_is_told_only_when_it_matters(game, gm):
    tick = "(async () => { for (let n = 0; n < $[0]; n++) await game.time.advance(1) })()"
    await gm.do(tick, 20)
    await gm.damage("Aria", 20)
    await gm.type("/dying stabilise Aria")
    due = await game.state("Aria", "wakes_at")
    await gm.do("game.time.advance($[0] - 25)", due)
    await gm.do(tick, 10)
    assert [report["seconds"] for report in gm.reports("time")] == [0, 20, due - 5, due]
    assert await gm.sheet("Aria", "hp") == 1
