import pytest

from tests.support.frames import clock, command, hp, rest, roll, sheet, sync, turn
from tests.support.game import Game


def test_71_for_17_is_put_right_on_the_sheet_too():
    game = Game.with_aria(at=18)
    game.hit(71)
    game.do("undo")
    game.shows(status="up", conditions=())
    assert game.written == {"hp": 18}


def test_undoing_a_drop_takes_prone_off():
    assert Game.with_aria_down().do("undo")["creatures"][0]["remove"] == ["prone"]


def test_it_goes_back_step_by_step_and_skips_what_changed_nothing():
    game = Game.with_aria_down("deadlier")
    game.save(3)
    game.do("status Aria")
    game.edit(name="Aria the Bold")
    game.do("undo")
    game.shows(exhaustion=1, max_hp=20, awaiting=("death", 10), name="Aria the Bold")
    game.do("undo")
    game.shows(status="up", hp=5, exhaustion=0, awaiting=None)
    assert "nothing to undo" in game.refusal(command("undo"))


def test_a_timer_comes_back_as_it_was_rolled():
    game = Game.with_aria_down()
    game.send(clock(100))
    game.dice = [3]
    game.do("stabilise Aria")
    game.hit(1)
    game.do("undo")
    game.shows(status="stable", wakes_at=100 + 3 * 3600)


def test_a_spent_feature_comes_back_even_after_the_sheet_dropped_it():
    game = Game.with_aria_down(aria={"features": ["death_ward"]})
    game.edit(features=[])
    assert game.do("undo")["creatures"][0]["restored_features"] == ["death_ward"]
    game.hit(5)
    game.shows(status="up", hp=1)


def test_a_turn_since_still_owes_its_save():
    game = Game.with_aria_down()
    game.hit(1)
    game.turn()
    game.do("undo")
    game.shows(failures=0, awaiting=("death", 10))


def test_a_hit_that_only_asked_for_a_save_is_taken_back_alone():
    game = Game.with_aria_down("deadlier", massive_damage_save=True)
    game.hit(71)
    game.do("undo")
    game.shows(status="dying", exhaustion=1, awaiting=None)


def test_the_card_names_what_it_could_not_restore():
    game = Game.with_aria()
    game.send(hp(sheet(0, max_hp=11), 5, damage=9))
    game.do("undo")
    assert "Not restored: maximum HP, which was 20." in game.said()


def test_a_button_undoes_its_own_creature_while_others_fight_on():
    game = Game.with_aria_down()
    undo = game.button("undo")
    game.send(hp(sheet(0, "borin"), 9))
    game.send(undo)
    game.shows(status="up")
    game.shows("borin", status="dying")
    assert game.refusal(undo).startswith("prompt_closed")


def test_one_creature_of_a_command_is_undone_alone_and_the_rest_can_follow():
    game = Game()
    game.send(sync(sheet(5), sheet(5, "borin")))
    game.do("kill", selected=["aria", "borin"])
    game.do("undo Aria")
    assert (game.state().status, game.state("borin").status) == ("up", "dead")
    game.do("undo")
    assert game.said().startswith("GM takes back \u201ckill\u201d for Borin.")


def test_a_change_of_rules_is_never_undone_in_part():
    game = Game()
    game.send(sync(sheet(20, exhaustion=2), sheet(20, "borin", exhaustion=2)))
    game.do("rules deadlier")
    game.hit(1, "borin")
    assert "Undo those first" in game.refusal(command("undo Aria"))


def test_removed_namesakes_each_get_their_own_label_back():
    game, orcs = Game(), ("a", "b", "c")
    game.send(sync(*(sheet(9, key, name="Orc") for key in orcs)))
    for key in orcs:
        game.send({"type": "remove", "creature": key, "batch": "b"})
    game.do("undo")
    assert [game.state(key).label for key in orcs] == ["Orc #1", "Orc #2", "Orc #3"]


def test_an_undo_that_finds_nothing_to_put_back_still_says_what_it_took_back():
    game = Game.with_aria()
    game.send({"type": "remove", "creature": "aria"})
    game.send(sync(sheet(5)))
    game.do("undo")
    assert game.said("gm").startswith("GM takes back the removal of")


def test_undoing_what_a_change_of_rules_did_puts_the_rules_back():
    game = Game.with_aria(at=20, aria={"exhaustion": 5})
    game.do("rules deadlier")
    assert game.do("undo")["rules"]["preset"] == "standard"
    game.shows(hp=20, exhaustion=5, awaiting=None)


def test_an_undo_into_stricter_rules_kills_nobody_without_asking():
    game = Game.with_aria_down()
    game.send(roll(1))
    game.edit(hp=5)
    game.do("rules failures=2")
    game.do("undo Aria")
    game.shows(status="dying", awaiting=("confirm", None))


def test_a_removal_is_a_step_both_ways():
    game = Game.with_aria_down()
    game.send(hp(sheet(0, "borin"), 9))
    assert (
        game.send({"type": "remove", "creature": "borin"})["undo"]["text"] == "the removal of Borin"
    )
    assert [s["id"] for s in game.do("undo")["creatures"]] == ["borin"]
    game.shows("borin", status="dying")
    assert game.do("redo")["removed"] == ["borin"]
    game.do("undo")
    game.do("undo")
    game.shows("borin", status="up", hp=9)
    game.shows(status="dying")


def test_one_creature_of_a_sync_is_undone_alone():
    game = Game()
    game.send(sync(sheet(20), sheet(20, "borin")))
    game.send(sync(sheet(0), sheet(3, "borin")))
    game.send(game.button("undo"))
    game.shows(hp=20)
    game.shows("borin", hp=3)


def test_players_are_not_told_an_npcs_hp():
    game = Game.with_aria(at=19, aria={"kind": "npc"})
    game.hit(2)
    game.do("undo")
    assert (game.said(), "19 HP" in game.said("gm")) == ("", True)


def test_a_tabletop_that_missed_an_undo_gets_all_of_it_with_its_sync():
    game = Game.with_aria_down(aria={"features": ["death_ward"]})
    game.hit(1)
    game.do("undo")
    game.do("undo")
    (state,) = game.send(sync(sheet(0, features=[], seen=3)))["creatures"]
    assert (state["hp"], state["remove"], state["restored_features"]) == (
        5,
        ["prone"],
        ["death_ward"],
    )
    (state,) = game.send(sync(sheet(5, seen=6)))["creatures"]
    assert not {"remove", "restored_features"} & set(state)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rules save_dc=15", "the change of rules"),
        ("rules deadlier", "the change of rules"),
        ("pause", "the pause"),
        ("ignore Aria", "\u201cignore\u201d for Aria"),
        ("track Aria", "\u201ctrack\u201d for Aria"),
        ("grant Aria lucky", "\u201cgrant\u201d for Aria"),
    ],
)
def test_a_command_is_taken_back_and_the_failure_before_it_stays(text, words):
    game = Game.with_aria_down()
    game.save(4)
    before = game.table.header.rules, game.table.header.paused, game.creature()
    assert game.do(text)["undo"]["text"] == words
    assert game.do("undo")["redo"]["text"] == words
    assert f"GM takes back {words}." in game.said()
    assert (game.table.header.rules, game.table.header.paused, game.creature()) == before


def test_a_changed_maximum_cannot_be_undone_so_nothing_changes():
    game = Game.with_aria_down()
    game.save(4)
    game.edit(max_hp=30)
    game.do("undo")
    assert "Undo can put nothing back" in game.said("gm")
    game.shows(failures=1)


def test_hp_never_goes_back_above_a_maximum_that_has_fallen():
    game = Game.with_aria(at=20)
    game.edit(hp=8, max_hp=8)
    game.do("undo")
    game.shows(hp=8, max_hp=8)


def test_prone_comes_off_even_if_the_rules_have_changed():
    game = Game.with_aria_down()
    undo = game.button("undo")
    game.do("rules unconscious_at_zero=no")
    assert game.send(undo)["creatures"][0]["remove"] == ["prone"]


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (lambda key: hp(sheet(0, key), 9, batch="b"), "the hit on Aria, Borin, Cleo and others"),
        (lambda key: rest(sheet(20, key), batch="b"), "the rest for Aria, Borin, Cleo and others"),
    ],
)
def test_a_batch_is_one_step(frame, words):
    game, party = Game(), ("aria", "borin", "cleo", "dain", "edda")
    game.send(sync(*(sheet(9, key) for key in party)))
    for key in party:
        step = game.send(frame(key))["undo"]
    after = [game.creature(key) for key in party]
    assert step["text"] == words
    game.do("undo", prompt=step["prompt"])
    assert [game.state(key).hp for key in party] == [9] * 5
    game.do("redo")
    assert [game.creature(key) for key in party] == after


def test_an_undos_card_names_no_hidden_creature_of_its_batch():
    game = Game()
    for key, hidden in (("aria", False), ("ghost", True)):
        game.send(hp(sheet(0, key, hidden=hidden), 9, batch="b"))
    game.do("undo")
    assert ("the hit on Aria." in game.said(), "Ghost" in game.said()) == (True, False)


def test_a_stale_press_is_refused():
    game = Game.with_aria_down()
    stale = game.update["undo"]["prompt"]
    latest = game.send(hp(sheet(0, "borin"), 9))["undo"]["prompt"]
    assert game.refusal(command("undo", prompt=stale)).startswith("prompt_closed")
    game.do("undo", prompt=latest)
    assert game.refusal(command("undo", prompt=latest)).startswith("prompt_closed")


def test_redo_lasts_until_the_next_step():
    game = Game.with_aria_down()
    game.do("undo")
    game.do("status Aria")
    game.fork().do("redo")
    game.hit(1)
    assert "nothing to redo" in game.refusal(command("redo"))


def test_a_hit_that_crosses_an_undo_meets_the_ward_that_it_gave_back():
    game = Game.with_aria_down(aria={"features": ["death_ward"]})
    seen = game.send(hp(sheet(1, features=[]), 1, seen=2))["seq"]
    game.do("undo")
    game.send(hp(sheet(0, features=[]), 1, damage=30, seen=seen))
    game.shows(status="up", hp=1)


@pytest.mark.parametrize("undos", [1, 7, 19])
def test_a_tabletop_that_was_away_for_any_number_of_undos_gets_them(undos):
    game = Game.with_aria(at=20)
    for _ in range(19):
        seen = game.hit(1)["seq"]
    for _ in range(undos):
        game.do("undo")
    game.send(sync(sheet(1, seen=seen)))
    assert game.written == {"hp": 1 + undos}


def test_history_says_what_an_undo_took_back_and_names_the_removed():
    game = Game.with_aria_down()
    game.do("undo")
    game.send({"type": "remove", "creature": "aria"})
    game.do("history")
    *_, undo, removal = game.said("gm").splitlines()
    assert "/dying undo (of #2)" in undo
    assert removal.endswith("Removed from the table: Aria.")


def test_an_undo_back_to_zero_hp_in_a_pause_kills_no_troll():
    game = Game.with_aria(aria={"kind": "npc", "features": ["regeneration"]})
    game.do("pause")
    game.hit(5)
    game.edit(hp=3)
    game.do("resume")
    game.do("undo Aria")
    game.shows(hp=0, down_by="regeneration")


@pytest.mark.parametrize(
    "frame",
    [roll(3, "medicine"), command("set Aria failures 1"), hp(sheet(0, temp_hp=4), 0)],
    ids=["medicine", "set", "temporary HP"],
)
def test_what_changed_no_count_is_still_what_undo_takes_back(frame):
    game = Game.with_aria_down()
    game.save(4)
    game.send(frame)
    game.do("undo")
    game.shows(failures=1)


def test_rules_that_are_already_in_force_say_so():
    game = Game()
    game.do("rules save_dc=10")
    assert (game.said(), game.said("gm")) == (
        "",
        "Nothing changed: the rules are already standard.",
    )


def test_a_redo_of_a_pause_speaks_of_no_creature():
    game = Game.with_aria()
    for text in ("pause", "undo", "redo"):
        game.do(text)
    assert game.said() == "GM brings back the pause. The dying rules are paused."


def test_a_secret_goes_with_the_undo_of_the_option_that_made_it():
    game = Game.with_aria_down()
    game.do("rules hidden_saves=on")
    game.do("undo")
    game.shows(shown=None)


def test_a_hit_that_only_brings_a_doubt_is_a_step():
    game = Game.with_aria_down(confirm_death=True)
    game.save(1, 1)
    game.hit(1, doubts={"fang": "Strange Fang"})
    game.do("undo")
    assert game.creature().owes("confirm")
    assert not game.creature().doubts


def test_a_redo_does_not_spend_what_a_rest_had_given_back():
    game = Game.with_aria(aria={"features": ["relentless"]})
    game.hit(5, batch="one")
    game.send(rest(sheet(1), "short", batch="one"))
    for text in ("undo", "redo"):
        game.do(text)
        game.shows(spent_features=())


def test_a_save_that_an_undo_brings_back_after_its_fight_is_the_gms():
    game = Game.with_aria_down("deadlier")
    game.turn()
    game.edit(hp=5)
    game.send(roll(12))
    game.send({"type": "combat_end"})
    game.do("undo")
    assert "still owes saves: 1" in game.said("gm")
    game.hit(5)
    game.shows(owed=0, exhaustion=2)


def test_one_brought_back_after_its_fight_is_out_of_combat():
    game = Game.with_aria_down()
    game.save(12)
    for frame in ({"type": "remove", "creature": "aria"}, {"type": "combat_end"}, command("undo")):
        game.send(frame)
    game.send(roll(12))
    game.shows(successes=2)


def test_a_drop_that_comes_back_with_a_save_owed_asks_for_it_now():
    game = Game.with_aria_down()
    for frame in (turn(1), command("undo"), command("redo")):
        game.send(frame)
    assert "must make a death save" in game.said()
    assert "next turn" not in game.said()


def test_a_hit_that_waits_behind_unrolled_saves_is_a_step():
    game = Game.with_aria_down(death_saves="when_checked")
    game.turn()
    before = game.creature()
    game.hit(1)
    game.do("undo")
    assert game.creature() == before


def test_the_undo_of_a_rest_is_told_once():
    game = Game.with_aria()
    game.send(clock(0))
    game.send(rest(sheet(20)))
    cards = game.do("undo")["cards"]
    assert [card["text"] for card in cards] == [
        "GM takes back the rest for Aria. Aria is up, at 5 HP."
    ]
