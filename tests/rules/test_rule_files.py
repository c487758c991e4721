import re
from fractions import Fraction
from pathlib import Path

import pytest

from tests.support.frames import command, rest, roll, sheet
from tests.support.game import SAM, Game
from vttbridge.rules.odds.chances import odds_of
from vttbridge.rules.rulesets.handout import handout
from vttbridge.rules.rulesets.options import BadRules
from vttbridge.rules.rulesets.rule_file import from_toml, to_toml

DOCS = Path(__file__).parents[2] / "docs"
RECIPES = {path.stem: path.read_text(encoding="utf-8") for path in DOCS.glob("cookbook/*.toml")}
USUAL_DEATH = Fraction("0.404875")


def feature(*lines, key="grit"):
    return "\n".join([f"[features.{key}]", 'name = "Grit"', *lines, ""])


def reaction(words):
    return feature(f"reactions = [{{ {words} }}]")


class TestTheCookbook:
    def test_every_recipe_is_played_here(self):
        played = {name.removeprefix("test_").replace("_", "-") for name in dir(self)}
        assert RECIPES
        assert RECIPES.keys() <= played

    def test_hard_road(self):
        game = Game.with_aria(RECIPES["hard-road"])
        game.turn()
        game.hit(5)
        game.send(roll(14, "constitution"))
        game.save(9)
        game.edit(hp=4)
        game.shows(exhaustion=0, failures=1)
        game.send({"type": "combat_end"})
        game.shows(exhaustion=1, failures=1)

    def test_stay_down(self):
        game = Game.with_aria_down(RECIPES["stay-down"])
        game.edit(hp=5)
        game.hit(5)
        game.save(11)
        assert (game.state().failures, game.state().shown.failures) == (1, 0)

    def test_scars(self):
        game = Game.with_aria(RECIPES["scars"], at=20)
        game.hit(10, critical=True)
        game.shows(injuries=("A stiff knee: speed is 5 feet less.",))
        game.do("roll Aria")
        assert "(2 on a d2). They take no reaction" in game.said()

    def test_stubborn_heart(self):
        aria = {"features": ["stubborn_heart"], "saves": {"cha": 3}, "con_save": -5}
        game = Game.with_aria_down(RECIPES["stubborn-heart"], aria)
        assert odds_of(game.creature(), game.table.header.rules).death == USUAL_DEATH * 8 / 20
        game.dice = [9]
        game.do("roll Aria")
        assert "Stubborn Heart: Aria passes the Charisma save, with 12 against DC 12" in game.said()
        game.hit(5)
        game.shows(awaiting=("constitution", 16))

    def test_parting_blow(self):
        game = Game.with_aria_down(RECIPES["parting-blow"])
        game.do("confirm Aria", user=SAM)
        assert "Take one action now" in game.said()
        game.shows(status="dying", failures=1)
        for kind, awaiting in (("short", None), ("long", ("confirm", None))):
            game.edit(hp=5)
            game.send(rest(sheet(5), kind))
            game.hit(5)
            game.shows(awaiting=awaiting)

    def test_barrow_blade(self):
        game = Game.with_aria_down(RECIPES["barrow-blade"], {"features": ["barrow_curse"]})
        game.do("hit Aria 3 barrow_blade")
        game.shows(failures=2)
        assert "Barrow Curse" in game.refusal(command("tend Aria"))


def test_the_manuals_first_feature_works_and_undoes():
    page = (DOCS / "rule-files.md").read_text(encoding="utf-8")
    game = Game.with_aria(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    game.do("grant Aria second_skin")
    game.hit(9, damage_types=["cold"])
    game.shows(hp=1)
    game.do("undo")
    game.hit(9, damage_types=["cold"])
    game.shows(hp=1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (reaction('on = "death"'), ["features.grit.reactions[0].on", "drop", "combat_end"]),
        (reaction('on = "drop", than = { hp = 1 }'), ["than", "then"]),
        (reaction('on = "drop", then = { hp = "1d4" }'), ["then.hp", "1d4", "max_hp"]),
        (reaction('on = "fall", save = 10, ask = "gm"'), ["both save and ask"]),
        (reaction('on = "fall", otherwise = { hp = 1 }'), ["needs a save or an ask"]),
        (reaction('on = "down", save = 10'), ['use "fall"']),
        (reaction('on = "fall", save = "number"'), ["needs one, such as: number = 5"]),
        (reaction('on = "fall", when = { status = ["up"] }'), ["cannot match a status"]),
        (feature(key="death_ward"), ["features.death_ward", "Choose another"]),
        (feature(key="Grit"), ["small letters"]),
        (feature('held_by = "hit"', "passive = { advantage = true }"), ["cannot be passive"]),
        ("[features.grit]\nnumber = 3", ["features.grit", "name"]),
        (feature() + "save_dc = 12", ["features.grit", "save_dc", "Options go above"]),
        ("[tables]\ninjuries = []", ["tables.injuries", "1 to 100"]),
        ('[tables]\nwounds = ["Ow"]', ["wounds", "injuries", "shock"]),
        ("".join(feature(key=f"f{n}") for n in range(33)), ["features", "32"]),
        ("# " + "x" * 32_000, ["The limit is 32,000"]),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_a_wrong_file_is_told_its_key_its_fault_and_the_choices(text, words):
    with pytest.raises(BadRules) as refused:
        from_toml(text)
    assert [word for word in words if word not in str(refused.value)] == []


def test_a_file_whose_odds_need_too_many_states_is_refused():
    lines = 'held_by = "everyone"', 'reactions = [{ on = "turn", save = 11, spends = true }]'
    coin = 'reactions = [{ on = "turn", save = 11, then = { exhaustion = 1 } }]'
    text = "successes = 10\nfailures = 10\nfatal_exhaustion = 10\n" + feature(*lines)
    assert "1,000 states" in Game().refusal(command("rules", file=text + feature(coin, key="b")))


@pytest.mark.parametrize("name", RECIPES)
def test_any_file_is_given_back_as_it_was_written(name):
    assert to_toml(from_toml(RECIPES[name])) == RECIPES[name]


def test_a_feature_is_spent_only_once_on_one_hit():
    both = (
        f'{{ on = "{on}", spends = true, then = {{ exhaustion = 1 }} }}' for on in ("drop", "fall")
    )
    game = Game.with_aria_down(feature('held_by = "everyone"', f"reactions = [{', '.join(both)}]"))
    game.shows(exhaustion=1)


@pytest.mark.parametrize(
    ("words", "level"),
    [
        ('on = "fall", ask = "player", then = { hp = 1, exhaustion = 1 }', 5),
        ('on = "dropped", ask = "player", otherwise = { status = "dead" }', 0),
    ],
)
def test_the_odds_take_nobody_to_choose_death(words, level):
    game = Game.with_aria_down(reaction(words), {"features": ["grit"], "exhaustion": level})
    assert odds_of(game.creature(), game.table.header.rules).death == USUAL_DEATH


class TestAtALiveTable:
    FILE = "# Our rules\nsave_dc = 11 # For now\n\n" + feature(
        'held_by = "everyone"', 'reactions = [{ on = "fall", ask = "player", then = { hp = 2 } }]'
    )

    @pytest.fixture
    def game(self):
        game = Game.with_aria()
        game.do("rules", file=self.FILE)
        return game

    def test_it_comes_back_as_written_but_for_the_options_changed_since(self, game):
        assert to_toml(game.table.header.rules) == self.FILE
        game.do("rules save_dc=13 confirm_death=on")
        text = to_toml(game.table.header.rules)
        assert text.startswith("# Our rules\nsave_dc = 13 # For now\nconfirm_death = true\n")
        game.hit(5)
        game.do("confirm Aria")
        game.shows(hp=2)

    def test_a_preset_says_that_it_drops_the_file_and_undo_brings_it_back(self, game):
        game.hit(5)
        game.do("rules deadlier")
        assert "own features and tables are gone" in game.said()
        game.shows(status="dying", awaiting=None)
        game.do("undo")
        game.do("confirm Aria")
        game.shows(hp=2)

    def test_hits_that_waited_on_a_feature_that_has_gone_kill_nobody_unasked(self, game):
        for damage in (5, 1, 1, 1):
            game.hit(damage)
        game.do("rules standard")
        game.shows(status="dying", failures=3, awaiting=("confirm", None))

    def test_only_the_gm_may_send_one(self, game):
        assert game.refusal(command("rules", file=self.FILE, user=SAM)).startswith("forbidden")


def test_a_gms_text_is_never_a_template():
    text = "{name} {0} \\1 <b>%s"
    outcome = f"then = {{ hp = 1, say = '{text}' }}"
    lines = (
        f"name = '{text}'",
        'held_by = "everyone"',
        f'reactions = [{{ on = "drop", {outcome} }}]',
    )
    game = Game.with_aria_down("\n".join(["[features.odd]", *lines]))
    assert f"{text}: {text}" in game.said()
    assert text in handout(game.table.header.rules)[-1]
