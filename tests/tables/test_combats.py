"""Who is in a combat, and what that allows."""

import pytest

from tests.support.frames import command, hp, roll, sheet, sync
from tests.support.game import SAM, Game


def two_fights(**options):
    """Aria and the orc are in one. A forgotten rat has had the latest turn in another."""
    game = Game(**options)
    npcs = (sheet(5, name, kind="npc") for name in ("orc", "rat"))
    game.send(sync(sheet(5, owners=["sam"]), sheet(5, "borin"), *npcs))
    game.turn("orc", creatures=["aria", "orc", "stranger"])
    game.turn("aria", creatures=["aria", "orc"])
    game.turn("rat", creatures=["rat"])
    return game


def end(*creatures):
    return {"type": "combat_end", "creatures": list(creatures)}


def test_the_end_of_one_combat_leaves_another_alone():
    game = two_fights(npc_at_zero="makes_saves")
    for creature in ("aria", "rat"):
        game.hit(5, creature)
    game.send(end("aria", "orc", "stranger"))
    assert [card["creatures"] for card in game.update["cards"]] == [["aria"]]
    game.send(roll(15))
    assert "owes no death save" in game.refusal(roll(15, creature="rat"))


def test_one_who_drops_outside_every_combat_is_in_none():
    game = two_fights(exhaustion_on_drop=True, exhaustion_timing="after_combat")
    for creature in ("aria", "borin"):
        game.hit(5, creature)
    game.send(roll(15, creature="borin"))
    game.shows("borin", exhaustion=1, successes=1)
    game.send(end("rat"))
    game.shows(exhaustion=0)
    game.send(end("aria", "orc"))
    game.shows(exhaustion=1)


def test_in_combat_a_save_that_is_not_owed_needs_the_gms_extra():
    game = two_fights()
    game.turn("orc", creatures=["aria", "borin", "orc"])
    for creature in ("aria", "borin"):
        game.hit(5, creature)
    for frame in (roll(15), command("roll Aria"), command("roll Borin")):
        assert "owes no death save" in game.refusal(frame)
    assert "forbidden" in game.refusal(command("roll Aria extra", user=SAM))
    game.do("roll Aria extra")
    game.do("roll EXTRA", selected=["aria"])
    game.shows(failures=2)


def test_a_debt_comes_with_its_buttons():
    game = Game.with_aria_down("deadlier")
    game.turn()
    game.edit(hp=5)
    game.send(end("aria"))
    forgive = game.button("forgive")
    game.send(game.button("roll"))
    assert "prompt_closed" in game.refusal(forgive)


class TestMistakenDrop:
    def offers(self, game):
        return "mistake" in [b["kind"] for c in game.update["cards"] for b in c.get("buttons", ())]

    def test_its_healing_offers_to_give_back_its_cost(self):
        game = Game.with_aria("deadlier", at=18, aria={"exhaustion": 0})
        game.turn()
        game.hit(18)
        game.edit(hp=18)
        game.send(game.button("mistake"))
        game.shows(status="up", hp=18, exhaustion=0)
        game.do("undo")
        game.shows(hp=18, exhaustion=1)

    def test_hp_that_its_level_had_limited_comes_back(self):
        game = Game.with_aria("deadlier", at=18, aria={"exhaustion": 1})
        game.hit(18)
        game.edit(hp=18)
        game.shows(hp=10)
        game.send(game.button("mistake"))
        game.shows(hp=18, exhaustion=1, hp_limit=None)

    @pytest.mark.parametrize(("rules", "has_turn"), [("deadlier", True), ("standard", False)])
    def test_not_after_anyones_turn_nor_if_it_cost_nothing(self, rules, has_turn):
        game = two_fights(rules=rules)
        game.hit(5)
        if has_turn:
            game.turn("orc")
        game.edit(hp=5)
        assert not self.offers(game)

    def test_a_later_death_does_not_give_it_back(self):
        game = Game.with_aria_down("deadlier")
        game.edit(hp=5)
        game.do("kill Aria")
        game.do("spare Aria")
        game.shows(exhaustion=1)


class TestPlayers:
    @pytest.mark.parametrize("aid", [command("tend Aria"), roll(20, "medicine")])
    def test_first_aid_takes_someone_conscious(self, aid):
        game = Game.with_aria_down()
        assert "conscious" in game.refusal(aid | {"user": SAM})
        guest = game.fork()
        guest.send(aid | {"user": SAM | {"id": "guest"}})
        guest.shows(status="stable")
        game.send(sync(sheet(1, "owl", kind="npc", owners=["sam"])))
        game.send(aid | {"user": SAM})
        game.shows(status="stable")

    @pytest.mark.parametrize("edit", [{"successes": 2}, {"failures": 1}, {"exhaustion": 1}])
    def test_the_card_says_who_edited_a_count(self, edit):
        game = Game.with_aria_down()
        game.send(hp(game.sheet(0, **edit), 0, user=SAM))
        assert game.said().startswith("Sam edits Aria's sheet.")
        game.send(hp(game.sheet(3, successes=0, failures=0), 0, user=SAM))
        assert "Sam" not in game.said()
