"""What nobody reported is put to the GM, and never guessed."""

import pytest

from tests.support.frames import command, hp, sync
from tests.support.game import SAM, Game

ASKED = {"hp": 0, "awaiting": ("confirm", None)}


def monster(*features, rules="standard"):
    return Game.with_aria(rules, aria={"kind": "npc", "features": list(features)})


def with_own(*reactions):
    return monster(
        "own", rules=f'[features.own]\nname = "Own"\nreactions = [{",".join(reactions)}]'
    )


def found_at(game, at):
    game.send(sync(game.sheet(at)))
    return game


@pytest.mark.parametrize("feature", ["relentless", "undead_fortitude"])
@pytest.mark.parametrize(("answer", "status"), [("confirm", "up"), ("deny", "dead")])
def test_a_fall_that_a_sync_finds_waits_if_its_damage_matters(feature, answer, status):
    game = found_at(monster(feature), 0)
    game.shows(**ASKED)
    assert "takes" not in game.said()
    assert "forbidden" in game.refusal(command(f"{answer} Aria", user=SAM))
    game.do(f"{answer} Aria")
    game.shows(status=status, hp=int(status == "up"), awaiting=None)
    game.do("undo")
    game.shows(**ASKED)


def test_a_fall_that_hangs_on_nothing_asks_nothing():
    found_at(Game.with_aria(), 0).shows(status="dying", awaiting=None)
    found_at(monster("death_ward"), 0).shows(status="up", hp=1)


def test_a_feature_that_is_ruled_out_is_not_spent_and_the_next_has_its_chance():
    game = found_at(monster("relentless", "relentless_endurance"), 0)
    game.do("deny Aria")
    assert game.state().awaiting.feature == "relentless_endurance"
    assert game.creature().spent == ()


@pytest.mark.parametrize(("had", "expected"), [(5, ASKED), (8, {"status": "dead"})])
def test_hp_that_is_set_to_0_gives_only_the_least_damage(had, expected):
    game = monster("relentless")
    game.send(hp(game.sheet(0), had))
    game.shows(**expected)


@pytest.mark.parametrize(("types", "is_told"), [([], True), (["slashing"], False)])
def test_a_zombie_saves_against_a_hit_with_no_type_and_the_card_says_so(types, is_told):
    game = monster("undead_fortitude")
    game.hit(6, damage_types=types)
    game.shows(awaiting=("constitution", 11))
    assert ("type of damage is unknown" in game.said()) == is_told


def typed_drop(game):
    game.hit(9, damage_types=["slashing"])


def paused_drop(game):
    game.do("pause")
    typed_drop(game)
    game.do("resume")


class TestTroll:
    @pytest.mark.parametrize(
        "fall",
        [
            lambda game: game.hit(5),
            lambda game: found_at(game, 0),
            lambda game: (game.hit(1), typed_drop(game)),
            lambda game: typed_drop(found_at(game, 3)),
            lambda game: (typed_drop(game), game.hit(2)),
            paused_drop,
        ],
    )
    @pytest.mark.parametrize(("answer", "hp"), [("confirm", 0), ("deny", 10)])
    def test_its_turn_waits_after_a_hit_with_no_type(self, fall, answer, hp):
        game = monster("regeneration")
        fall(game)
        for _ in range(2):
            game.turn()
            game.shows(**ASKED, owed=1)
        game.do(f"{answer} Aria")
        game.shows(status="up" if hp else "dead", hp=hp, awaiting=None)

    def test_one_that_a_sync_finds_down_is_asked_about_at_once(self):
        game = found_at(monster("regeneration"), 0)
        game.shows(**ASKED)
        assert "Was there any fire or acid damage?" in game.said()
        burnt = game.fork()
        burnt.hit(1, damage_types=["acid"])
        burnt.turn()
        burnt.shows(status="dead")
        game.do("deny Aria")
        game.shows(hp=0, awaiting=None)
        game.turn()
        game.shows(hp=10)

    def test_known_fire_leaves_no_doubt(self):
        game = monster("regeneration")
        game.hit(5)
        game.hit(1, damage_types=["fire"])
        game.turn()
        game.shows(status="dead")

    def test_the_doubt_ends_with_its_turn_or_with_healing(self):
        game = monster("regeneration")
        game.hit(1)
        game.turn()
        typed_drop(game)
        game.turn()
        game.shows(hp=10)
        game.hit(10)
        game.turn()
        game.edit(hp=3)
        game.shows(status="up", awaiting=None)


class TestRuleFiles:
    def test_a_question_holds_up_no_save_that_was_asked_before_it(self):
        game = with_own('{on = "hit", when = {types = ["cold"]}, then = {exhaustion = 1}}')
        game.do("track Aria")
        typed_drop(game)
        game.turn()
        game.hit(1)
        game.do("roll Aria")
        game.shows(failures=2, awaiting=("confirm", None))

    @pytest.mark.parametrize(("answer", "status"), [("confirm", "knocked_out"), ("deny", "dead")])
    @pytest.mark.parametrize("is_down", [False, True])
    def test_a_death_at_0_hp_waits(self, is_down, answer, status):
        game = with_own('{on = "down", when = {not_types = ["fire"]}, then = {status = "down"}}')
        if is_down:
            typed_drop(game)
        game.hit(5)
        game.shows(**ASKED)
        game.do(f"{answer} Aria")
        game.shows(status=status, awaiting=None)

    @pytest.mark.parametrize(
        ("answer", "owed"), [("confirm", ("constitution", 12)), ("deny", None)]
    )
    def test_a_save_that_only_one_type_brings_waits(self, answer, owed):
        game = with_own(
            '{on = "hit", when = {types = ["cold"]}, save = 12, otherwise = {exhaustion = 1}}'
        )
        game.hit(1)
        game.do(f"{answer} Aria")
        game.shows(awaiting=owed, exhaustion=0)
