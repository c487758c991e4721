"""The kit against the real sidecar."""

import asyncio
import json
import re
import sys

import pytest
from attrs import evolve

from tests.browser.cable import Cable
from tests.connector.tabletop import Game, Tabletop, sheet
from tests.protocol.contract import ROOT
from tests.support import frames
from tests.support.admin import Admin
from tests.support.waiting import eventually
from vttbridge.connector import BadMemory, Closed, User

SAM = User(id="sam", name="Sam", gm=False)


class Rig:
    def __init__(self, server, cable, folder):
        self.server, self.cable, self.memory = server, cable, folder / "kit" / "memory.json"
        self.game = Game(sheet(5, owners=("sam",)))

    async def new_table(self, rules="standard", **options):
        self.keys = await self.server.create_table(rules, **options)
        self.console = await self.server.join(self.keys, role="console")

    def code(self, key="gm_key"):
        return f"{self.cable.url}#table={self.keys['table']}&key={self.keys[key]}"

    def kit(self):
        return Tabletop(self.game, self.code(), memory=self.memory)

    async def cut(self, kit):
        await kit.idle()
        self.cable.cut()
        await eventually(lambda: kit.status == "offline")

    def aria(self):
        aria = self.game.sheets["aria"]
        return self.game.changes["aria"].status, aria.hp, aria.failures or 0

    def count(self, words):
        return sum(words in message.text for message in self.game.said)


@pytest.fixture
async def rig(server, tmp_path):
    async with Cable(server.port) as cable:
        rig = Rig(server, cable, tmp_path)
        await rig.new_table()
        yield rig


async def test_the_manuals_example_plays_as_it_says(rig):
    page = (ROOT / "docs" / "connectors.md").read_text(encoding="utf-8")
    program, advice = re.search(r"```python\n(.*?)```\n\n(.*?)\n\n", page, re.DOTALL).groups()
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, rig.code(), **pipes
    )
    output, _ = await process.communicate("\n".join(re.findall("`(.*?)`", advice)).encode())
    assert process.returncode == 0
    assert b"To all: Aria takes 9 and drops to 0 HP." in output
    assert b"Aria {'failures': 1} gains ('unconscious', 'prone', 'dying')" in output
    moments = (await rig.console.ask({"type": "get_history"}))["moments"]
    assert [m["action"] for m in moments[:3]] == ["/dying undo", "/dying roll Aria", "turn"]


async def test_reports_made_together_are_one_undo_and_a_turn_among_them_is_none(rig):
    rig.game.sheets["borin"] = sheet(8, "borin")
    async with rig.kit() as kit:
        await kit.idle()
        with kit.together():
            kit.add_hp(-9)
            kit.add_hp(-9, "borin")
        with kit.together():
            kit.turn_started("aria", "round 1")
        await kit.idle()
        kit.typed("undo")
        await kit.idle()
    assert [each.hp for each in rig.game.sheets.values()] == [5, 8]


async def test_hp_below_0_is_damage_even_before_it_is_clamped(rig):
    async with rig.kit() as kit:
        await kit.idle()
        kit.add_hp(-9)
        kit.add_hp(-2)
        await kit.idle()
        assert rig.aria() == ("dying", 0, 1)
        kit.add_hp(3)
        await kit.idle()
        assert (rig.aria(), rig.game.conditions["aria"]) == (("up", 3, 0), ["prone"])
        kit.add_hp(-23)
        await kit.idle()
        assert rig.aria()[0] == "dead"


async def test_a_hit_that_crosses_a_natural_20_counts_on_top_of_it(rig):
    async with rig.kit() as kit:
        await kit.idle()
        kit.add_hp(-5)
        kit.rolled("aria", "death", 20)
        kit.add_hp(-3)
        await kit.idle()
    assert (rig.aria(), rig.count("drops to 0 HP")) == (("dying", 0, 0), 2)


async def test_a_backlog_outlasts_the_connector_and_a_command_does_not_wait(rig):
    async with rig.kit() as kit:
        await rig.cut(kit)
        kit.add_hp(-9)
        kit.add_hp(-1, critical=True)
        kit.typed("undo", user=SAM)
        await eventually(lambda: rig.game.texts("user"))
    rig.cable.mend()
    for _ in range(2):
        async with rig.kit() as kit:
            await kit.idle()
    assert (rig.aria(), rig.count("drops to 0 HP")) == (("dying", 0, 2), 1)
    assert rig.game.texts("user") == ["The sidecar is offline, so that was not sent."]
    assert rig.keys["gm_key"] not in rig.memory.read_text()


async def test_a_report_is_saved_before_it_is_sent(rig):
    async with rig.kit() as kit:
        await kit.idle()
        kit.add_hp(-9)
        [event] = json.loads(rig.memory.read_text())["backlog"]["events"].values()
    assert (event["type"], event["damage"]) == ("hp", 9)


async def test_it_catches_up_with_the_game_and_the_console_after_a_restart(rig):
    rig.game.sheets["borin"] = sheet(7, "borin")
    async with rig.kit() as kit:
        await kit.idle()
        kit.add_hp(-5)
        kit.add_hp(-7, "borin")
        await kit.idle()
    rig.game.sheets["aria"] = evolve(rig.game.sheets["aria"], hp=-4)
    [card] = (await rig.console.ask(frames.roll(20, creature="borin")))["cards"]
    async with rig.kit() as kit:
        await kit.idle()
    assert (rig.aria(), rig.count(card["text"])) == (("dying", 0, 1), 1)
    assert (rig.game.sheets["borin"].hp, rig.game.conditions["borin"]) == (1, ["prone"])


async def test_work_that_failed_is_done_by_the_next_run(rig):
    async def broken(_):
        raise OSError("no chat")

    with pytest.raises(OSError, match="no chat"):  # noqa: PT012
        async with rig.kit() as kit:
            await kit.idle()
            kit.say = broken
            kit.add_hp(-5)
            await kit.wait_closed()
    async with rig.kit() as kit:
        await kit.idle()
    assert rig.count("drops to 0 HP") == 1


async def test_a_backlog_crosses_a_restore_and_old_buttons_do_nothing(rig, tmp_path):
    admin, backup = Admin(tmp_path / "store.sqlite3"), tmp_path / "backup.sqlite3"
    async with rig.kit() as kit:
        await kit.idle()
        await admin.text("backup", backup)
        kit.add_hp(-5)
        kit.add_hp(-1)
        await rig.cut(kit)
        kit.add_hp(-3)
        await admin.text("restore", backup, "--yes")
        await rig.console.ending()
        rig.cable.mend()
        await kit.idle()
        for button in [button for message in rig.game.said for button in message.buttons][:3]:
            kit.pressed(button)
        await kit.idle()
    assert (rig.aria(), rig.count("drops to 0 HP")) == (("dying", 0, 2), 1)


@pytest.mark.parametrize("standby_seconds", [0, 30])
async def test_a_takeover_counts_nothing_twice(rig, monkeypatch, standby_seconds):
    monkeypatch.setattr("vttbridge.connector.session.STANDBY_SECONDS", standby_seconds)
    active = await rig.server.join(rig.keys)
    async with rig.kit() as kit:
        await eventually(lambda: kit.status == "standby")
        kit.add_hp(-5)
        kit.changed(rig.game.sheets["aria"], damage=2)
        await active.ask(frames.hp(frames.sheet(0), 5))
        await active.ask(frames.hp(frames.sheet(0), 0, damage=2))
        await active.close()
        await kit.idle()
    assert (rig.aria(), rig.game.texts()) == (("dying", 0, 1), [])
    assert rig.count("Check Aria.") == 1


async def test_hidden_saves_reach_only_the_gm_and_a_refusal_only_its_user(rig):
    await rig.new_table(hidden_saves=True)
    async with rig.kit() as kit:
        await kit.idle()
        kit.add_hp(-5)
        await kit.idle()
        rig.game.said.clear()
        kit.rolled("aria", "death", 4)
        kit.typed("kill Aria \ud83d", user=SAM)
        await kit.idle()
    assert rig.aria() == ("dying", 0, 0)
    assert [m.audience for m in rig.game.said if "4" in m.text] == ["gm"]
    assert [m.user for m in rig.game.said if m.audience == "user"] == ["sam"]


async def test_a_button_answers_what_its_message_asks(rig):
    await rig.new_table(confirm_death=True)
    async with rig.kit() as kit:
        await kit.idle()
        kit.add_hp(-40)
        await kit.idle()
        [buttons] = [message.buttons for message in rig.game.said if message.asks]
        kit.pressed(next(button for button in buttons if button.kind == "confirm"))
        await kit.idle()
    assert rig.aria()[0] == "dead"


async def test_a_bad_sheet_is_left_out_and_a_long_name_is_cut(rig):
    rig.game.sheets |= {"bad": sheet(2**40, "bad"), "long": sheet(1, "long", name="x" * 300)}
    async with rig.kit() as kit:
        await kit.idle()
    assert sorted(rig.game.changes) == ["aria", "long"]
    assert rig.count("Bad is left out") == 1


async def test_a_wrong_argument_is_refused_at_the_call_and_changes_nothing(rig):
    async with rig.kit() as kit:
        await kit.idle()
        before = rig.memory.read_text()
        for call, error, words in [
            (lambda: kit.typed("help", user="sam"), TypeError, "user must be a User"),
            (lambda: kit.typed("kill", selected="aria"), TypeError, "selected must be a list"),
            (lambda: kit.typed(None), TypeError, "text must be a str"),
            (lambda: kit.tell("Hello", to="sam"), TypeError, "to must be a User"),
            (lambda: kit.pressed("undo"), TypeError, "button must be a Button"),
            (lambda: kit.changed("aria"), TypeError, "sheet must be a Sheet"),
            (lambda: kit.changed(sheet(0), damage=-5), ValueError, "damage"),
            (lambda: kit.changed(sheet(0), damage_types="fire"), TypeError, "damage_types"),
            (lambda: kit.rested(sheet(20), "night"), ValueError, "kind .*long"),
            (lambda: kit.rolled("aria", "con", 12), ValueError, "check .*constitution"),
            (lambda: kit.turn_started("aria", 1), ValueError, "turn"),
            (lambda: kit.time_is(float("nan")), ValueError, "seconds"),
        ]:
            with pytest.raises(error, match=words):
                call()
        await kit.idle()
    assert rig.memory.read_text() == before


async def test_waiting_raises_whatever_stopped_it_from_ever_ending(rig):
    def broken(*_):
        raise OSError("no board")

    kit = rig.kit()
    with pytest.raises(Closed, match="not running"):
        await kit.idle()
    with pytest.raises(OSError, match="no board"):  # noqa: PT012
        async with kit:
            kit.sheets = broken
            await kit.idle()


async def test_a_viewers_link_is_refused(rig):
    with pytest.raises(Closed, match="viewer_key"):
        await Tabletop(rig.game, rig.code("viewer_key")).run()


async def test_a_wrong_memory_is_named_and_left_as_it_was(rig):
    async with rig.kit():
        pass
    await rig.new_table()
    for text, fault in ((rig.memory.read_text(), "is for the table table1"), ("[1", "Move it")):
        rig.memory.write_text(text)
        with pytest.raises(BadMemory, match=fault):
            rig.kit()
        assert rig.memory.read_text() == text
