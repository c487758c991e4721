import pytest

from tests.support.frames import clock, command, roll, sheet, sync
from tests.support.game import SAM, Game
from vttbridge.tables.commands.verbs import VERBS


@pytest.fixture
def party():
    game = Game()
    names = {
        "a": "Aria",
        "b": "Aria the Bold",
        "e": "Éowyn",
        "g1": "Goblin",
        "g2": "Goblin",
        "f": "Sir Failures 2",
    }
    game.send(sync(*(sheet(5, key, name=name) for key, name in names.items())))
    return game


class TestNames:
    @pytest.mark.parametrize(
        ("typed", "meant"),
        [
            ("aria", "a"),
            ("ARIA  the", "b"),
            ('"Aria the Bold"', "b"),
            ("eow", "e"),
            ("E\u0301OWYN", "e"),
            ("G2", "g2"),
        ],
    )
    def test_what_finds_a_creature(self, party, typed, meant):
        assert [s["id"] for s in party.do(f"/DYING Kill {typed}")["creatures"]] == [meant]

    @pytest.mark.parametrize(
        ("text", "answer"),
        [
            ("kill goblin", "could be Goblin #1, Goblin #2"),
            ("kill ar", "could be Aria, Aria the Bold"),
            ("kill Arya", "Did you mean Aria?"),
            ("kill Zed", "The table has Aria, "),
            ('kill ""', "Nobody is called"),
            ("kill", "Name a creature"),
            ("kil Aria", "Did you mean kill?"),
            ("xyzzy", "Choose from undo, redo"),
            ("set Aria hp 3", "FIELD is one of exhaustion, failures, successes"),
            ("set Aria exhaustion 7", "from 0 to 6"),
            ("set Aria exhaustion ²", "from 0 to 6"),
            ("set Aria failures 1", "not dying"),
            ("pause Aria", "whole table"),
        ],
    )
    def test_nothing_is_guessed_at(self, party, text, answer):
        assert answer in party.refusal(command(text))

    def test_a_name_may_look_like_a_field(self, party):
        party.do("set Sir Failures 2 exhaustion 3")
        party.shows("f", exhaustion=3)

    def test_a_name_beats_the_selection(self, party):
        party.do("kill Aria", selected=["e"])
        party.shows("e", status="up")

    def test_a_selection_is_one_event_and_one_undo(self, party):
        party.do("kill", selected=["g1", "g2", "g1"])
        assert [s["status"] for s in party.do("undo", selected=["a"])["creatures"]] == ["up", "up"]

    def test_the_gm_hears_who_in_a_selection_was_left(self, party):
        party.do("kill g1")
        party.do("kill", selected=["g1", "g2"])
        party.shows("g2", status="dead")
        assert party.said("gm") == "Left as they were: Goblin #1 is already dead."


class TestPlayers:
    @pytest.mark.parametrize(
        "verb",
        sorted(set(VERBS) - {"help", "status", "roll", "tend", "check", "con", "crit", "rest"}),
    )
    def test_the_rest_is_for_the_gm(self, verb):
        game = Game.with_aria_down(confirm_death=True)
        game.hit(30)
        forms = {"rules": "deadlier", "set": "Aria failures 0", "save": "20", "medicine": "Aria 9"}
        words = forms.get(verb, "Aria")
        assert game.refusal(command(f"{verb} {words}", user=SAM)).startswith("forbidden")

    @pytest.mark.parametrize("text", ["help", "rules", "status Aria", "status", ""])
    def test_an_answer_goes_to_the_asker_alone(self, text):
        game = Game.with_aria_down()
        (card,) = game.do(text, user=SAM)["cards"]
        assert card["to"] == "sam"
        assert game.as_viewer()[-1]["cards"] == []

    def test_a_player_decides_their_own_feature_but_cannot_pass_a_save_by_saying_so(self):
        game = Game.with_aria_down(aria={"features": ["undead_fortitude", "relentless_endurance"]})
        assert game.refusal(command("confirm Aria", user=SAM)).startswith("forbidden")
        game.send(roll(2, "constitution", user=SAM))
        game.send({**game.button("use_feature"), "user": SAM})
        game.shows(status="up")

    def test_a_hidden_creature_is_never_named_to_a_player(self):
        game = Game.with_aria()
        game.send(sync(sheet(5, "assassin", hidden=True)))
        for frame in (
            command("status a?"),
            command("status", selected=["assassin"]),
            roll(15, "medicine", "assassin"),
        ):
            assert "Assassin" not in game.refusal({**frame, "user": SAM})


class TestOverrides:
    def test_spare_refunds_even_a_fatal_drop(self):
        game = Game.with_aria_down("deadlier", {"exhaustion": 3})
        game.send(game.button("spare"))
        game.shows(status="up", hp=1, exhaustion=3)

    def test_spare_takes_prone_off(self):
        assert Game.with_aria_down().do("spare Aria")["creatures"][0]["remove"] == ["prone"]

    def test_knockout_replaces_a_kill(self):
        game = Game.with_aria_down(aria={"kind": "npc"})
        game.send(game.button("knockout"))
        game.shows(status="stable", hp=0)

    def test_stabilise_and_back(self):
        game = Game.with_aria_down()
        game.do("stabilize Aria")
        game.do("unstabilise Aria")
        game.shows(status="dying", wakes_in=None)

    def test_setting_the_last_failure_kills(self):
        game = Game.with_aria_down()
        game.do("set Aria failures 3")
        game.shows(status="dead")

    def test_an_old_button_does_not_act_on_a_newer_drop(self):
        game = Game.with_aria_down()
        old = [game.button(kind) for kind in ("stabilise", "spare", "knockout", "undo")]
        game.edit(hp=5)
        game.hit(5)
        assert {game.refusal(button).partition(":")[0] for button in old} == {"prompt_closed"}

    def test_an_old_confirm_does_not_act_on_a_newer_death(self):
        game = Game.with_aria_down(confirm_death=True)
        game.hit(30)
        confirm = game.button("confirm")
        game.do("deny Aria")
        game.hit(30)
        assert game.refusal(confirm).startswith("prompt_closed")

    def test_ignore_leaves_it_alone_until_track(self):
        game = Game.with_aria(aria={"kind": "npc"})
        game.do("ignore Aria")
        assert game.hit(50)["cards"] == []
        game.shows(status="up", hp=0)
        game.do("track Aria")
        game.shows(status="dying")

    def test_a_pause_follows_sheets_and_charges_nothing_for_them(self):
        game = Game.with_aria("deadlier")
        assert game.do("pause")["paused"] is True
        game.hit(9)
        game.turn()
        game.shows(status="up", hp=0, awaiting=None)
        assert "paused" in game.refusal(roll(2))
        assert game.do("resume")["paused"] is False
        game.shows(status="dying", exhaustion=0, awaiting=None)

    def test_healing_in_a_pause_still_clears_the_count(self):
        game = Game.with_aria_down()
        game.save(1)
        game.do("pause")
        game.edit(hp=15)
        game.hit(15)
        game.do("resume")
        game.shows(status="dying", failures=0)
        assert game.do("undo")["paused"]
        game.do("undo")
        game.shows(status="up", hp=15)

    def test_a_timer_that_ran_out_in_a_pause_wakes_on_resume(self):
        game = Game.with_aria_down()
        game.send(clock(0))
        game.do("stabilise Aria")
        game.do("pause")
        game.send(clock(99_999))
        game.shows(status="stable")
        game.do("resume")
        game.shows(status="up")


class TestChangingTheRules:
    @pytest.mark.parametrize("kind", ["pc", "npc"])
    def test_it_kills_nobody_without_asking(self, kind):
        game = Game.with_aria_down(aria={"kind": kind, "makes_saves": True})
        game.save(1)
        assert game.do("rules failures=2")["rules"]["failures"] == 2
        game.shows(status="dying", awaiting=("confirm", None))

    def test_it_asks_even_in_a_pause(self):
        game = Game.with_aria_down()
        game.save(1)
        game.do("pause")
        game.do("rules failures=2")
        game.shows(awaiting=("confirm", None))

    def test_it_says_what_it_did_to_each(self):
        game = Game.with_aria_down()
        game.save(2)
        game.send(sync(sheet(20, "borin", exhaustion=2), sheet(9, "cleo")))
        game.do("rules deadlier")
        assert (
            "Aria's failures go from 1 to 0. Aria is still dying, but can act again." in game.said()
        )
        assert "Borin's HP is cut to the limit of 10." in game.said()
        assert "Cleo" not in game.said()
        assert [s["conditions"] for s in game.update["creatures"]] == [["dying"], []]

    def test_an_open_prompt_takes_the_new_dc(self):
        game = Game.with_aria_down()
        game.turn()
        assert game.do("rules save_dc=15")["creatures"][0]["awaiting"]["dc"] == 15

    def test_a_preset_names_the_house_rules_that_lapsed(self):
        game = Game(save_dc=12)
        game.do("rules deadlier")
        assert game.said().endswith("Back to the preset's own: save_dc=10.")

    def test_a_house_rule_that_the_new_preset_shares_has_not_lapsed(self):
        game = Game(save_dc=12, unconscious_at_zero=False)
        game.do("rules reset deadlier yes")
        assert game.said().endswith("Back to the preset's own: save_dc=10.")


class TestQuestions:
    def test_history_has_the_dice_who_rolled_and_the_rules_then(self):
        game = Game.with_aria_down()
        game.send(roll(7, user=SAM))
        game.do("rules save_dc=5")
        game.send(sync(sheet(0, "borin")))
        game.do("history Aria")
        assert "#3 Sam, roll [standard]: Aria rolls 7 on a death save, short of 10." in game.said(
            "gm"
        )
        assert "Borin" not in game.said("gm")

    def test_odds(self):
        game = Game.with_aria_down()
        game.do("odds Aria")
        assert game.said("gm").startswith(
            "Aria: dies 40.5%, stable 41.4%, gets up 18.1%, in 3.6 rounds"
        )

    def test_only_the_gm_is_told_the_timer(self):
        game = Game.with_aria_down()
        game.send(clock(0))
        game.do("stabilise Aria")
        game.send(clock(1800))
        game.do("status Aria")
        assert game.said("gm") == "Aria is stable. Wakes in 1 h 30 min of game time."
        game.do("status Aria", user=SAM)
        assert game.said() == "Aria is stable."
