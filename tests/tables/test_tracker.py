"""With the tracker on, the table keeps the only sheets, turns and clock."""

import re

import pytest

from tests.support.frames import clock, command, sheet, sync, turn
from tests.support.game import SAM, Game
from vttbridge.tables.table import Header

OGRE = sheet(59, "ogre", kind="npc", max_hp=59)


class Fight(Game):
    def __init__(self, *lines, **options):
        super().__init__(**options)
        self.type("tracker on", "add Aria 24; Borin 21; Orc 15 npc x3", *lines)

    def type(self, *lines):
        for line in lines:
            self.do(line)
        return self

    def named(self, label):
        states = map(self.state, self.table.records)
        return next(state for state in states if (state.label or state.name) == label)

    def labels(self, ids):
        return [self.creature(key).profile.label for key in ids]

    def turns(self, count):
        """Who takes each of the next turns, and in which round."""
        trackers = [self.do("next")["tracker"] for _ in range(count)]
        return [(*self.labels([each["current"]]), each["round"]) for each in trackers]

    def everything(self):
        header = self.table.header
        records = {key: (each.creature, each.turns) for key, each in self.table.records.items()}
        return records, header.clock, header.turn, header.tracker


class TestTurns:
    def test_ties_go_to_player_characters_and_then_to_whoever_joined_first(self):
        game = Fight("add Abe 9", "init Orc #3 20; Orc #2, Abe, Borin -1; Aria 5", "init Aria none")
        order = ["Orc #3", "Borin", "Abe", "Orc #2", "Aria", "Orc #1"]
        assert game.labels(game.update["tracker"]["order"]) == order
        assert (game.named("Orc #3").initiative, game.named("Aria").initiative) == (20, None)

    def test_no_edit_of_the_order_skips_or_repeats_a_turn(self):
        game = Fight("remove Orc #2, Orc #3", "next", "next", "init Orc 20; Aria 1")
        assert game.turns(3) == [("Orc #1", 1), ("Orc #1", 2), ("Aria", 2)]
        assert game.table.header.clock == 6

    def test_the_dead_are_passed_over_and_the_dying_owe_a_save(self):
        game = Fight("hit Aria 24; Orc #1, Orc #2, Orc #3 15")
        assert game.turns(3) == [("Aria", 1), ("Borin", 1), ("Aria", 2)]
        assert game.named("Aria").owed == 2

    def test_a_round_that_a_record_remembers_from_an_earlier_fight_skips_nobody(self):
        game = Fight()
        game.send(turn(1, game.named("Borin").id) | {"turn": "round 1"})
        game.table.header = Header(game.table.header.rules, tracker=True)
        assert game.turns(2) == [("Aria", 1), ("Borin", 1)]

    def test_only_the_gm_hears_of_the_order_and_only_when_it_changes(self):
        game = Fight("init Aria 17")
        assert "tracker" not in game.do("hit Aria 1")
        assert "tracker" in game.do("next")
        assert not {"tracker", "initiative"} & {*str(game.as_viewer()).split("'")}
        assert game.do("tracker off")["tracker"] == {"on": False, "round": 0, "order": []}


class TestSheets:
    def test_several_are_added_at_once(self):
        game = Fight('add Cleo, "Bob, the Bold" 12 HP; Goblin 2 7 x2 NPC')
        added = [(s.get("label", s["name"]), s["kind"], s["hp"]) for s in game.update["creatures"]]
        goblins = [(f"Goblin 2 #{tag}", "npc", 7) for tag in (1, 2)]
        assert added == [("Cleo", "pc", 12), ("Bob, the Bold", "pc", 12), *goblins]

    def test_a_fireball_is_one_entry_and_takes_temporary_hp_first(self):
        game = Fight("temp Aria, Borin 5", "kill Orc #1")
        seq = game.table.seq
        game.do("hit Aria, Orc #2 14 fire; Borin 7 fire; Orc #1 7")
        assert [game.named(name).hp for name in ("Aria", "Borin", "Orc #2")] == [15, 19, 1]
        assert (game.table.seq, "Orc #1 is already dead" in game.said("gm")) == (seq + 1, True)


class TestTime:
    def test_a_long_rest_needs_1_hp_at_its_start(self):
        game = Fight("hit Aria 24; Borin 5", "tend Aria", "temp Borin 3", "set Borin exhaustion 2")
        game.do("long rest")
        aria, borin = game.named("Aria"), game.named("Borin")
        assert (aria.status, aria.hp, game.table.header.clock) == ("up", 1, 8 * 3600)
        assert (borin.hp, borin.temp_hp or 0, borin.exhaustion) == (21, 0, 1)
        assert "none for Aria" in game.said("gm")
        assert game.type("rest long").named("Aria").hp == 24

    @pytest.mark.parametrize("text", ["rest short", "wait 1 min"])
    def test_none_passes_for_the_dying_until_they_are_settled(self, text):
        game = Fight("hit Aria, Borin 24")
        offer = game.refusal(command(text)).rpartition(": ")[2]
        assert offer == "settle Aria, Borin"
        assert game.type(offer, text).table.header.clock > 0

    def test_the_clock_moves_either_way_and_stops_at_its_start(self):
        game = Fight()
        lines = "wait 10 min", "wait 2h", "wait 1 Day", "wait -3 hours", "wait -9 d"
        assert [game.do(line)["clock"] for line in lines] == [600, 7800, 94_200, 83_400, 0]


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["und"], "Did you mean undo?"),
        (["nxet"], "Did you mean next?"),
        (["death save Aria"], "Did you mean save?"),
        (["tracker off", "next"], "first type: tracker on"),
        (["tracker maybe"], "Type tracker [on/off]"),
        (["add Goblin"], "Type add NEW_NAME HP"),
        (["add , 5"], "Type add NEW_NAME HP"),
        (["add Cleo 24, Dax 31"], "Put a semicolon"),
        (["add Rat, Bat 1 x51"], "at most 100 at once"),
        (["add Goblin 7 x101"], "from 1 to 100"),
        ([f"add {'x' * 257} 7"], "at most 256 characters"),
        (["add Goblin 2 7", "init Goblin 2"], "Type init NAME N"),
        (["init Aria 3; aria 4"], "Aria is named twice"),
        (["remove Aria, Orc"], "could be Orc #1, Orc #2, Orc #3"),
        (["end"], "no combat to end"),
        (["next", "rest long"], "End the combat"),
        (["wait 3"], "Type wait TIME"),
        (["kill Aria, Borin", "remove Orc #1, Orc #2, Orc #3", "next"], "Nobody is alive"),
    ],
)
def test_a_refusal_says_what_to_do(lines, answer):
    assert answer in Fight(*lines[:-1]).refusal(command(lines[-1]))


@pytest.mark.parametrize("line", ["wait 5 min", "rest long"])
def test_the_clock_does_not_tell_that_hidden_saves_are_over(line):
    game = Fight("hit Aria 24", "settle Aria", hidden_saves=True)
    assert game.refusal(command(line)).endswith("reveal Aria")
    assert game.type("reveal Aria", line).table.header.clock


def test_help_lists_what_works_at_this_table():
    game = Fight()
    assert "\nnext: " in game.type("help").said("gm")
    assert "\nnext: " not in game.type("tracker off", "help").said("gm")
    assert game.refusal(command("tracker on", user=SAM)).startswith("forbidden")


class TestUndo:
    @pytest.mark.parametrize(
        ("action", "words"),
        [
            ("add Ogre 59 npc x2", "adding Ogre #1 and Ogre #2"),
            ("add Aria 5", "adding Aria #2"),
            ("remove Borin, Aria", "the removal of Borin and Aria"),
            ("init Aria 3; Borin none", "the initiative of Aria and Borin"),
            ("temp Borin 8", "the temporary HP of Borin"),
            ("hit Borin 9", "the hit on Borin"),
            ("next", "the start of the turn for Aria"),
            ("wait 5 h", "the passing of time"),
            ("rest long", "the long rest"),
            ("tracker off", "turning the tracker off"),
            ({"name": "Bo", "initiative": 2, "features": ["lucky"]}, "the change to Borin"),
            ({"hp": 6, "max_hp": 6}, "the change to Borin"),
        ],
    )
    def test_an_action_goes_back_and_forth_whole(self, action, words):
        game = Fight("init Aria 17; Borin 9", "temp Borin 3", "hit Aria 24", "stabilise Aria")
        before = game.everything()
        if isinstance(action, str):
            game.do(action)
        else:
            game.send(sync(sheet(21, game.named("Borin").id, name="Borin", max_hp=21) | action))
        after = game.everything()
        assert (game.update["undo"]["text"], after != before) == (words, True)
        for _ in range(2):
            assert game.do("undo")["undo"]["text"] == "\u201cstabilise\u201d for Aria"
            assert re.search("takes back|is back", game.said() + game.said("gm"))
            assert game.everything() == before
            game.do("redo")
            assert game.everything() == after

    def test_a_creatures_undo_takes_back_its_hit_and_not_its_turn(self):
        game = Fight("hit Borin 21", "next", "next", "undo Borin")
        borin = game.named("Borin")
        assert (borin.status, borin.hp, borin.owed) == ("up", 21, 0)
        assert "takes back the hit on Borin" in game.said()
        assert game.turns(1) == [("Orc #1", 1)]

    def test_turns_go_on_after_a_death_is_undone_across_the_end_of_combat(self):
        game = Fight("next", "hit Aria 71", "end", "undo Aria")
        assert (game.named("Aria").status, game.named("Aria").hp) == ("up", 24)
        assert game.turns(6)[::5] == [("Aria", 1), ("Aria", 2)]

    def test_the_end_of_combat_is_undone_in_the_same_round(self):
        assert Fight("next", "next", "end", "undo").turns(1) == [("Orc #1", 1)]

    @pytest.mark.parametrize("removals", [["1, Orc #2, Orc #3"], ["1", "2", "3"], ["2", "3", "1"]])
    def test_those_removed_get_their_own_labels_back(self, removals):
        game = Fight("hit Orc #1 1; Orc #2 2; Orc #3 3")
        game.type(*(f"remove Orc #{each}" for each in removals), *["undo"] * len(removals))
        assert [game.named(f"Orc #{tag}").hp for tag in (1, 2, 3)] == [14, 13, 12]

    def test_a_tabletops_own_clock_and_turns_are_no_steps(self):
        game = Game.with_aria_down()
        for frame in (sync(OGRE), clock(60), turn(1, "ogre")):
            assert game.send(frame)["undo"]["text"] == "the hit on Aria"
        game.do("undo")
        assert (game.table.header.clock, game.table.header.turn.creature) == (60, "ogre")
