"""What the recorded evening leaves out, played on its first board."""

import pytest

from tests.planarally.evening import STEPS
from tests.support import frames
from tests.support.waiting import eventually
from vttbridge.planarally.game import Unusable

UPDATE = "Shape.Options.Tracker.Update"


class Table:
    """Each act gives what it made the connector say: in chat, and in notes."""

    def __init__(self, replay, evening):
        self.replay, self.evening = replay, evening

    async def join(self):
        await self.evening.play(STEPS[0], lambda: self.replay.emit([]))
        self.ids = {sheet.name: sheet.id for sheet in self.evening.table.creatures}
        return self

    def edit(self, name, hp):
        return [UPDATE, {"shape": self.ids[name], "uuid": f"{self.ids[name]}-hp", "value": hp}]

    def option(self, name, option, value):
        return [f"Shape.Options.{option}.Set", {"shape": self.ids[name], "value": value}]

    async def hears(self, *events):
        evening, self.replay.received = self.evening, []
        evening.sent = []
        await self.replay.emit(events)
        await evening.settle()
        newest = evening.said("Note.New", "Note.Text.Set").split("\n\n---")[0]
        return evening.said("Chat.Add"), newest

    async def types(self, author, words):
        name = getattr(self.replay, author, author)
        return await self.hears(["Chat.Add", {"id": "c", "author": name, "data": [words]}])

    def sent(self, event):
        return [data for name, data in self.replay.received if name == event]

    def hidden(self):
        return {sheet.name for sheet in self.evening.table.creatures if sheet.hidden}

    def move(self, name, floor="ground", layer=None):
        place = {"uuids": [self.ids[name]], "floor": floor}
        if layer:
            return ["Shapes.Layer.Change", place | {"layer": layer}]
        return ["Shapes.Floor.Change", place]

    def hp(self, name):
        return self.evening.table.token(self.ids[name]).sheet().hp


@pytest.fixture
async def table(replay, new_evening):
    return await Table(replay, new_evening(replay.address, replay.account)).join()


async def test_healing_that_our_clamp_lands_on_still_counts(table):
    table.replay.crossing = [table.edit("Aria", 7)]
    chat, _ = await table.hears(table.edit("Aria", -3))
    assert [update["value"] for update in table.sent(UPDATE)] == [0, 7]
    assert "Aria regains 7 HP" in chat
    assert table.hp("Aria") == 7


async def test_so_does_an_edit_of_a_count(table, server, keys):
    await table.hears(table.edit("Aria", 0), table.edit("Aria", -1))
    [failures] = table.sent("Shape.Options.Tracker.Create")
    edit = {"shape": failures["shape"], "uuid": failures["uuid"], "value": 0}
    table.replay.crossing = [[UPDATE, edit]]
    await table.types("player", "/dying save 4")
    states = (await server.join(keys, role="console")).welcome["creatures"]
    [aria] = [state for state in states if state["name"] == "Aria"]
    assert table.evening.table.token(aria["id"]).sheet().failures == aria["failures"] == 0


async def test_healing_that_a_natural_20_lands_on_counts_on_top_of_it(table):
    await table.hears(table.edit("Aria", 0))
    table.replay.crossing = [table.edit("Aria", 4)]
    await table.types("player", "/dying save 20")
    assert [update["value"] for update in table.sent(UPDATE)] == [1, 5]


async def test_the_dms_chat_is_not_obeyed_unless_it_is_trusted(replay, new_evening):
    evening = new_evening(replay.address, replay.account, trusts_chat=False)
    table = await Table(replay, evening).join()
    chat, _ = await table.types("dm", "/dying kill Aria")
    assert "--trust-chat" in chat
    assert await table.types("a stranger", "/dying kill Aria") == ("", "")
    assert table.hp("Aria") == 12


async def test_with_untrusted_chat_only_a_player_is_asked_to_type(
    replay, new_evening, server, keys
):
    evening = new_evening(replay.address, replay.account, trusts_chat=False)
    table, console = await Table(replay, evening).join(), await server.join(keys, role="console")
    for name, advice in (("Goblin", "in the console."), ("Aria", "/dying con TOTAL Aria")):
        await console.ask(frames.command(f"grant {name} undead_fortitude"))
        await table.hears(table.edit(name, -1))
        assert advice in evening.said("Chat.Add" if name == "Aria" else "Note.Text.Set")


@pytest.mark.parametrize("verb", ["roll", "save"])
async def test_a_player_need_not_name_their_only_token_that_is_down(table, verb):
    await table.hears(table.edit("Aria", 0))
    chat, _ = await table.types("player", f" /Dying  {verb} ")
    assert "Aria rolls" in chat


async def test_a_mistyped_command_is_explained_to_its_user_alone(table):
    for author, words, answer in [
        ("player", "save 21 Aria", "'21' is not a number from 1 to 20."),
        ("player", "medicine 12 Lurker", "Nobody is called 'Lurker'. The table has Aria, Borin."),
        ("player", "wait 1 hour", "Only the GM may use wait like that. Try help."),
        ("dm", "rest", "Type rest short/long [NAME]: take a rest."),
    ]:
        assert await table.types(author, f"/dying {words}") == ("", answer)


async def test_medicine_stabilises_and_the_clock_wakes(table):
    await table.hears(table.edit("Aria", 0))
    chat, _ = await table.types("player", "/dying medicine 14 aria")
    assert "stable" in chat
    _, note = await table.types("player", "/dying rest short Aria")
    assert "A rest needs 1 HP" in note
    await table.types("dm", "/dying wait 4 hours")
    assert table.hp("Aria") == 1


async def test_a_hidden_save_reaches_neither_chat_nor_a_tracker(table):
    await table.types("dm", "/dying rules hidden_saves=true")
    await table.hears(table.edit("Aria", 0))
    chat, note = await table.types("dm", "/dying save 3 Aria")
    assert "rolls 3" in note
    assert "3" not in chat
    assert not [event for event, _ in table.replay.received if event.startswith("Shape")]


async def test_a_waiting_death_says_once_what_to_type(table):
    await table.types("dm", "/dying rules confirm_death=true")
    chat, _ = await table.hears(table.edit("Aria", -20))
    assert chat.count("/dying confirm Aria") == 1
    assert not table.sent("Shape.Options.Defeated.Set")
    await table.types("dm", "/dying confirm Aria")
    assert table.sent("Shape.Options.Defeated.Set") == [{"shape": table.ids["Aria"], "value": True}]


async def test_a_name_stays_text_and_never_starts_a_part_with_http(table):
    await table.hears(table.option("Aria", "Name", "http://a.test <b>*"), table.edit("Aria", 0))
    [part] = table.sent("Chat.Add")[0]["data"]
    assert part.startswith(r" http\:\/\/a\.test \<b\>\* takes 12")


async def test_an_npc_whose_name_players_cannot_see_is_not_named_in_chat(table):
    unnamed = table.option("Goblin", "NameVisible", False)
    chat, note = await table.hears(unnamed, table.edit("Goblin", 0))
    assert (chat, "dies" in note) == ("", True)


async def test_what_players_cannot_see_is_hidden(table):
    attic = {"name": "attic", "index": 1, "player_visible": False, "layers": []}
    _, goblins_hp = table.edit("Goblin", 7)
    await table.hears(["Floor.Create", {"creator": table.replay.dm, "floor": attic}])
    for event, hidden in [
        (table.move("Goblin", "attic"), {"Goblin"}),
        (["Floor.Rename", {"index": 1, "name": "loft"}], {"Goblin"}),
        (["Floor.Visible.Set", {"name": "loft", "visible": True}], set()),
        (["Floor.Visible.Set", {"name": "loft", "visible": False}], {"Goblin"}),
        (table.move("Aria", "loft"), set()),
        (table.move("Aria", "loft", "dm"), {"Goblin", "Aria"}),
        (table.move("Aria", "loft", "tokens"), set()),
        ([UPDATE, goblins_hp | {"visible": False}], {"Goblin"}),
        ([UPDATE, table.edit("Aria", 12)[1] | {"visible": False}], {"Goblin"}),
    ]:
        await table.hears(event)
        assert table.hidden() == {"Lurker", *hidden}, event
    assert (await table.hears(table.edit("Goblin", -2)))[0] == ""


async def test_a_location_is_hidden_while_no_player_is_there(table):
    [(_, [_, player])] = [each for each in table.replay.on_load if each[0] == "Players.Info.Set"]
    for step, hidden in ((1, {"Lurker", "Goblin"}), (-1, {"Lurker"})):
        player["core"]["location"] += step
        await table.hears(["Client.Viewport.Set", {}], table.edit("Aria", 5))
        await eventually(lambda: table.hidden() == hidden)  # noqa: B023
        assert table.hp("Aria") == 5


async def test_an_effect_that_expired_does_not_shift_which_one_is_removed(table):
    blessed = {"name": "Blessed", "turns": "0", "highlightsActor": False}
    await table.hears(["Initiative.Effect.New", {"actor": table.ids["Aria"], "effect": blessed}])
    await table.hears(table.edit("Aria", 0))
    new_round = {"round": 1, "direction": 1, "processEffects": True}
    await table.hears(["Initiative.Round.Update", new_round], table.edit("Aria", 4))
    effects = ["Unconscious", "Prone", "Dying"]
    for removal in table.sent("Initiative.Effect.Remove"):
        del effects[removal["index"]]
    assert effects == ["Prone"]


async def test_a_new_tracker_at_0_is_no_drop(table, server, keys):
    shape = table.ids["Goblin"]
    tracker = table.evening.table.token(shape).tracker("HP") | {"uuid": "new", "value": 0}
    said = await table.hears(
        ["Shape.Options.Tracker.Remove", {"shape": shape, "value": f"{shape}-hp"}],
        ["Shape.Options.Tracker.Create", tracker],
        [UPDATE, {"shape": shape, "uuid": "new", "value": 9, "maxvalue": 9}],
    )
    assert said == ("", "")
    states = (await server.join(keys, role="console")).welcome["creatures"]
    assert [state["hp"] for state in states if state["id"] == shape] == [9]


async def test_an_event_in_another_form_stops_it_and_names_the_version(table):
    await table.replay.emit([["Shape.Options.Tracker.Update", {"id": "aria"}]])
    await eventually(table.evening.task.done)
    task, table.evening.task = table.evening.task, None
    with pytest.raises(Unusable, match=r"Tracker\.Update in a form that 2026\.1\.2"):
        await task


async def test_a_typed_hit_takes_from_a_tracker_of_temporary_hp(table):
    tracker = {"shape": table.ids["Aria"], "uuid": "ward", "name": "THP", "visible": True}
    await table.hears(["Shape.Options.Tracker.Create", tracker | {"value": 10, "maxvalue": 12}])
    for words, left in (("hit Aria 3", 7), ("undo", 10)):
        await table.types("dm", f"/dying {words}")
        assert [(w["uuid"], w["value"], w["maxvalue"]) for w in table.sent(UPDATE)] == [
            ("ward", left, 12)
        ]
