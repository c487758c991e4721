import re
from fractions import Fraction
from pathlib import Path

import pytest
from attrs import evolve

from tests.support.frames import command, sheet, sync
from tests.support.game import SAM, Game
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.odds.chances import odds_of
from vttbridge.rules.rulesets.handout import handout
from vttbridge.rules.rulesets.option import BadRules
from vttbridge.rules.rulesets.options import at_table
from vttbridge.rules.rulesets.presets import PRESETS
from vttbridge.rules.rulesets.rule_file import from_toml, to_toml
from vttbridge.tables import rulebook
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import GetRules

DOCS = Path(__file__).parents[2] / "docs"
RECIPES = {path.stem: path.read_text(encoding="utf-8") for path in DOCS.glob("cookbook/*.toml")}
USUAL_DEATH = Fraction("0.404875")


def feature(*lines, key="grit"):
    return "\n".join([f"[features.{key}]", 'name = "Grit"', *lines, ""])


def reaction(words):
    return feature(f"reactions = [{{ {words} }}]")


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
        (reaction('on = "dying"'), ["features.grit.reactions[0].on", "drop", "combat_end"]),
        (reaction('on = "drop", than = { hp = 1 }'), ["than", "then"]),
        (reaction('on = "drop", then = { hp = "1d4" }'), ["then.hp", "1d4", "max_hp"]),
        (reaction('on = "fall", save = 10, ask = "gm"'), ["both save and ask"]),
        (reaction('on = "fall", otherwise = { hp = 1 }'), ["needs a save or an ask"]),
        (reaction('on = "down", save = 10'), ['use "fall"']),
        (reaction('on = "fall", save = "number"'), ["needs one, such as: number = 5"]),
        (reaction('on = "fall", when = { status = ["up"] }'), ["cannot match a status"]),
        (feature(key="death_ward"), ["features.death_ward", "Choose another"]),
        (feature(key="1st"), ["starts with a letter"]),
        (feature() + feature(key="Grit"), ["differ only in letter case"]),
        (reaction('on = "hit", instead = true'), ['which is for "save"']),
        (reaction('on = "hit", when = { roll = ["success"] }'), ['only on "save"']),
        (reaction('on = "save", when = { at_most = 0 }'), ["no hit to match", "use of"]),
        (reaction('on = "raise", then = { hp = 1 }'), ["the spell gives the HP"]),
        (reaction('on = "hit", then = { conditions = ["sad"] }'), ["conditions", "stunned"]),
        ("a." * 15_000 + "a = 1", ["at most 8 parts"]),
        ("[" + '"a" . ' * 5_000 + "a]", ["at most 8 parts"]),
        ("save_dc = " + "9" * 5_000, ["at most 60 characters"]),
        (feature("number = 0x" + "f" * 5_000), ["at most 60 characters"]),
        ('x = "' + '\\"' * 15_000, ["Not valid TOML"]),
        ("x = " + "[" * 30_000, ["Not valid TOML"]),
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


def test_letter_case_never_matters_and_text_has_no_limit_on_dots():
    dots = f"text = '{'a.' * 50}{'9' * 99}' # {'b.' * 50}"
    plain = feature(dots, 'reactions = [{ on = "drop", then = { hp = "max_hp" } }]')
    loud = feature(dots, 'Reactions = [{ ON = "Drop", Then = { HP = "Max_HP" } }]', key="GRIT")
    assert catalogue(from_toml(loud)).own == catalogue(from_toml(plain)).own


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

    def test_a_preset_keeps_its_features_and_tells_only_the_gm_which(self, game):
        game.do("rules deadlier")
        assert "Grit" not in game.said()
        assert "Grit" in game.said("gm")
        assert game.button("reset")["text"] == "rules reset"
        rules = game.table.header.rules
        assert (rules.save_dc, rules.fatal_exhaustion) == (10, 4)
        assert evolve(from_toml(to_toml(rules)), file=rules.file) == rules
        game.hit(5)
        game.do("confirm Aria")
        game.shows(hp=2)

    @pytest.mark.parametrize("start", ["srd-2024", "crawl", "file"])
    def test_a_preset_or_a_file_leaves_the_tables_own_settings_alone(self, game, start):
        game.do("rules hidden_saves=on npc_hp=shown confirm_death=on rolls=sidecar")
        before = game.table.header.rules
        if start == "file":
            game.do("rules", file=to_toml(PRESETS["deadlier"]))
        else:
            game.do(f"rules {start}")
        after = game.table.header.rules
        assert before != after == at_table(after, before)

    def test_a_file_changes_the_settings_that_it_names(self, game):
        game.do("rules hidden_saves=on confirm_death=on")
        game.do("rules", file="hidden_saves = false")
        rules = game.table.header.rules
        assert (rules.hidden_saves, rules.confirm_death) == (False, True)

    def test_reset_says_first_what_would_go_and_undo_brings_it_back(self, game):
        game.do("rules hidden_saves=on")
        before = game.table.header.rules
        game.do("rules reset")
        assert game.table.header.rules == before
        assert [
            w for w in ("Grit", "hidden_saves=true", "save_dc=11") if w not in game.said("gm")
        ] == []
        reset = game.button("reset")
        game.send(reset)
        assert game.table.header.rules == PRESETS["standard"]
        game.do("undo")
        assert game.table.header.rules == before
        game.do("rules confirm_death=on")
        assert game.refusal(reset).startswith("prompt_closed")

    def test_players_are_told_only_of_the_features_that_they_have_met(self, game):
        def players_read():
            game.do("rules", user=SAM)
            seen = rulebook.report(game.table, GetRules(id="q"), "viewer")
            return game.said(), str(seen)

        game.do("rules barrow-blade")
        game.send(sync(sheet(9, "wight", kind="npc", hidden=True, features=["barrow_curse"])))
        assert not any("barrow" in text.lower() for text in players_read())
        game.do("grant Aria barrow_curse")
        assert all("Barrow Curse" in text and "Blade" not in text for text in players_read())
        game.do("rules")
        assert "Barrow Blade" in game.said("gm")

    def test_a_viewer_cannot_try_rules_out(self, game):
        with pytest.raises(Refusal, match="Only the GM"):
            rulebook.report(game.table, GetRules(id="q", change="failures=10"), "viewer")

    def test_the_longest_file_can_be_downloaded_with_every_option_and_loaded_again(self, game):
        game.do("rules", file=self.FILE + "#" * (32_000 - len(self.FILE)))
        game.do("rules deadlier")
        game.do("rules", file=to_toml(game.table.header.rules, everything=True))
        assert game.table.header.rules.fatal_exhaustion == 4

    def test_hits_that_waited_on_a_feature_that_has_gone_kill_nobody_unasked(self, game):
        for damage in (5, 1, 1, 1):
            game.hit(damage)
        game.do("rules file=off")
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
