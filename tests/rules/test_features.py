"""Each feature of the catalogue, played from the sheet to the card."""

import pytest

from tests.support.frames import clock, command, hp, rest, roll, sheet, sync
from tests.support.game import SAM, Game
from vttbridge.rules.features.catalogue import FEATURES

COMBAT_END = {"type": "combat_end"}
DAY = 24 * 3600


def having(*features, rules="standard", kind="pc", numbers=None, **options):
    aria = {"features": list(features), "kind": kind, "feature_numbers": numbers or {}}
    return Game.with_aria(rules, aria=aria, **options)


def down_with(*features, **rest):
    game = having(*features, **rest)
    game.hit(5)
    return game


def heal(game, to, *effects):
    return game.send(hp(game.sheet(to), game.state().hp, effects=list(effects)))


# What a creature with 5 of 20 HP comes to after a plain drop, and after one that kills outright.
AT_A_DROP = {
    "harm": ("up", "up"),
    "death_ward": ("up", "up"),
    "relentless": ("up", "dead"),
    "undead_fortitude": ("asked", "asked"),
    "subdue": ("stable", "stable"),
    "nonlethal": ("stable", "stable"),
    "relentless_rage": ("asked", "dead"),
    "relentless_endurance": ("asked", "dead"),
    "disintegrate": ("dead", "dead"),
    "kills_at_zero": ("dead", "dead"),
    "summoned": ("dead", "dead"),
    "regeneration": ("knocked_out", "knocked_out"),
    "misty_escape": ("asked", "asked"),
    "ask_at_zero": ("asked", "asked"),
}


@pytest.mark.parametrize("key", FEATURES)
def test_what_each_does_at_a_drop_and_that_its_card_names_it(key):
    for damage, expected in zip((5, 60), AT_A_DROP.get(key, ("dying", "dead")), strict=True):
        game = having(key)
        game.hit(damage, effects=[key])
        state = game.state()
        assert ("asked" if state.awaiting else state.status) == expected
        if damage == 5:
            assert (FEATURES[key].name in game.said()) == (key in AT_A_DROP)


class TestTheOrderAtADrop:
    def test_harm_spends_no_feature(self):
        game = having("death_ward")
        game.hit(30, effects=["harm"])
        game.shows(hp=1, spent_features=())

    def test_each_gets_its_chance_before_disintegrate(self):
        game = having("relentless_endurance", "relentless_rage", "undead_fortitude")
        game.hit(6, effects=["disintegrate"])
        asked = []
        while awaiting := game.state().awaiting:
            asked.append(awaiting.feature)
            game.do("roll Aria" if awaiting.dc else "deny Aria")
        assert asked == ["undead_fortitude", "relentless_rage", "relentless_endurance"]
        game.shows(status="dead")

    def test_a_knock_out_comes_before_rage(self):
        game = having("relentless_rage", rules="srd-2024")
        game.hit(5, effects=["nonlethal"])
        game.shows(status="knocked_out", awaiting=None)

    def test_subdue_knocks_out_where_nobody_is_stable(self):
        game = having(rules="deadlier")
        game.hit(5, effects=["subdue"])
        game.shows(status="knocked_out", exhaustion=0)

    @pytest.mark.parametrize("key", ["disintegrate", "kills_at_zero", "summoned"])
    def test_confirm_death_holds_for_a_features_kill(self, key):
        game = having(key, confirm_death=True)
        game.hit(5, effects=[key])
        game.shows(status="dying", awaiting=("confirm", None))

    def test_a_fall_that_nobody_saw_is_no_hit(self):
        game = Game.with_aria(at=20, system_shock=True)
        game.send(sync(sheet(3)))
        game.shows(hp=3, awaiting=None)


class TestStayingUp:
    @pytest.mark.parametrize(("damage", "status"), [(10, "up"), (11, "dead")])
    def test_relentless_goes_by_its_own_number(self, damage, status):
        game = having("relentless", kind="npc", numbers={"relentless": 10})
        game.hit(damage)
        game.shows(status=status)

    def test_rage_counts_attempts_across_rages_until_a_rest(self):
        game = down_with("relentless_rage", numbers={"relentless_rage": 12})
        game.send(roll(10, "constitution"))
        game.shows(status="up", hp=12)
        game.edit(features=[])
        game.edit(features=["relentless_rage"])
        game.hit(12)
        game.shows(awaiting=("constitution", 15))
        game.send(roll(15, "constitution"))
        game.send(rest(sheet(5), "short"))
        game.hit(5)
        game.shows(awaiting=("constitution", 10))

    def test_healing_queues_behind_a_hit_that_waits(self):
        game = down_with("relentless_rage", rules="deadlier")
        game.hit(3)
        heal(game, 6)
        game.shows(status="dying", hp=0)
        game.send(roll(2, "constitution"))
        game.shows(status="up", hp=6, exhaustion=2)

    @pytest.mark.parametrize(("damage", "effects"), [(5, ["disintegrate"]), (25, [])])
    def test_healing_lets_off_no_hit_that_may_have_killed(self, damage, effects):
        game = having("undead_fortitude")
        game.hit(damage, effects=effects)
        heal(game, 4)
        game.send(roll(2, "constitution"))
        game.shows(status="dead")


class TestRegeneration:
    def test_no_hit_kills_it_and_it_gets_up_with_its_number(self):
        game = having("regeneration", kind="npc", numbers={"regeneration": 15})
        game.hit(5, damage_types=["cold"])
        game.hit(99, critical=True, damage_types=["cold"])
        game.shows(hp=0, conditions=("unconscious", "prone"), awaiting=None)
        game.turn()
        game.shows(status="up", hp=15)

    @pytest.mark.parametrize(("turn_between", "status"), [(False, "dead"), (True, "up")])
    def test_acid_counts_only_since_its_last_turn_started(self, turn_between, status):
        game = having("regeneration", kind="npc")
        game.hit(1, damage_types=["Acid"])
        if turn_between:
            game.turn()
        game.hit(4, damage_types=["cold"])
        game.turn()
        game.shows(status=status)

    def test_the_gm_is_asked_if_it_can_regain_nothing(self):
        game = down_with("regeneration", "no_healing", kind="npc")
        game.turn()
        game.shows(hp=0, awaiting=("confirm", None))

    @pytest.mark.parametrize(("answer", "status"), [("confirm", "dead"), ("deny", "up")])
    def test_the_gm_is_asked_if_combat_ends_first(self, answer, status):
        game = down_with("regeneration", kind="npc")
        game.send(COMBAT_END)
        game.do(f"{answer} Aria")
        game.shows(status=status)


@pytest.mark.parametrize("key", ["misty_escape", "ask_at_zero"])
def test_a_death_that_is_denied_leaves_it_at_zero_owing_nothing(key):
    game = down_with(key, kind="npc")
    game.do("deny Aria")
    game.turn()
    game.shows(hp=0, conditions=(), awaiting=None, down_by=key)


@pytest.mark.parametrize(
    ("key", "rules", "after"),
    [
        ("regenerate", "standard", ("up", 1, 0)),
        ("aura_of_life", "deadlier", ("up", 1, 0)),
        ("periapt_2014", "standard", ("stable", 0, 0)),
        ("periapt_2014", "deadlier", ("dying", 0, 1)),
    ],
)
def test_the_start_of_a_turn_comes_before_the_save(key, rules, after):
    game = down_with(key, rules=rules)
    game.turn()
    state = game.state()
    assert (state.status, state.hp, state.owed) == after


class TestDeathSaves:
    @pytest.mark.parametrize(
        ("key", "die", "after"),
        [
            ("periapt_2024", 1, ("dying", 1, 0)),
            ("survivor", 18, ("up", 0, 0)),
            ("survivor", 17, ("dying", 1, 0)),
            ("lucky", 1, ("dying", 0, 2)),
            ("no_healing", 20, ("dying", 1, 0)),
        ],
    )
    def test_what_a_players_own_die_counts_as(self, key, die, after):
        game = down_with(key)
        game.save(die)
        state = game.state()
        assert (state.status, state.successes, state.failures) == after

    @pytest.mark.parametrize(
        ("rules", "aria", "dice", "successes"),
        [
            ("standard", {"features": ["lucky"]}, [1, 12], 1),
            ("standard", {"features": ["survivor"]}, [3, 12], 1),
            ("standard", {"death_save": {"bonus": 4}}, [8], 0),
            ("srd-2014", {"death_save": {"bonus": 1, "dice": [4]}}, [6, 3], 1),
            ("srd-2014", {"death_save": {"dice": [-4]}}, [11, 2], 0),
            ("srd-2014", {"exhaustion": 3}, [15, 4], 0),
            ("srd-2014", {"exhaustion": 3, "features": ["survivor"]}, [15], 1),
            ("srd-2024", {"exhaustion": 2}, [13], 0),
        ],
    )
    def test_what_the_sidecar_rolls(self, rules, aria, dice, successes):
        game = Game.with_aria_down(rules, aria, rolls="sidecar")
        game.dice = [*dice, 99]
        game.turn()
        game.shows(successes=successes, failures=1 - successes)
        assert game.dice == [99]

    def test_the_gm_hears_once_of_a_bonus_that_would_have_counted(self):
        game, heard = Game.with_aria_down(failures=5), []
        for die, total in ((3, 5), (8, 12), (8, 12)):
            game.turn()
            game.send(roll(die, total=total))
            heard.append("srd-2014" in game.said("gm"))
        assert heard == [False, True, False]


class TestNoHealing:
    def test_healing_is_taken_back_off_the_sheet(self):
        game = down_with("no_healing")
        heal(game, 7)
        assert (game.written, game.state().status) == ({"hp": 0}, "dying")

    def test_the_timer_waits_until_it_ends(self):
        game = down_with("no_healing")
        game.send(clock(0))
        game.do("stabilise Aria")
        game.send(clock(DAY))
        game.shows(status="stable")
        game.edit(features=[])
        game.shows(status="up", hp=1)

    def test_nothing_but_the_gm_makes_the_suffocating_stable(self):
        game = down_with("suffocating")
        game.save(12, 12, 12, 20)
        game.shows(status="dying", successes=2)
        for frame in (command("tend Aria"), roll(15, "medicine")):
            assert "nothing makes Aria stable" in game.refusal(frame)
        game.do("stabilise Aria")
        game.shows(status="stable")


@pytest.mark.parametrize(
    ("killer", "spell", "later", "at"),
    [
        ("kills_at_zero", "revivify", 60, 1),
        ("kills_at_zero", "revivify", 61, 0),
        ("kills_at_zero", "revivify", None, 0),
        ("kills_at_zero", "raise_dead", 10 * DAY, 1),
        ("kills_at_zero", "raise_dead", 10 * DAY + 1, 0),
        ("kills_at_zero", "resurrection", None, 20),
        ("disintegrate", "revivify", 6, 0),
        ("disintegrate", "resurrection", 6, 0),
        ("disintegrate", "true_resurrection", 6, 20),
    ],
)
def test_raising_the_dead(killer, spell, later, at):
    game = having()
    if later:
        game.send(clock(500))
    game.hit(5, effects=[killer])
    if later:
        game.shows(died_at=500)
        game.send(clock(500 + later))
    heal(game, 1, spell)
    game.shows(status="up" if at else "dead", hp=at)
    if not at:
        assert f"{FEATURES[spell].name} is no help" in game.said("gm")
        game.send(game.button("revive"))
        game.shows(status="up")


def test_revival_takes_a_level_off_in_2024():
    game = Game.with_aria("srd-2024", aria={"exhaustion": 2})
    game.do("kill Aria")
    game.do("revive Aria hp=full")
    game.shows(hp=20, exhaustion=1)


def test_reminders_are_for_the_gm_at_a_drop_and_decide_nothing():
    game = Game.with_aria_down(aria={"reminders": ["Phoenix Feather"]})
    assert ("Phoenix" in game.said("gm"), "Phoenix" in game.said()) == (True, False)
    game.shows(status="dying")


class TestByHand:
    def test_a_grant_outlasts_any_sheet_until_it_is_revoked(self):
        game = having()
        game.do("grant Aria Relentless = 12")
        game.edit(features=[])
        boar = game.fork()
        boar.hit(12)
        boar.shows(hp=1)
        game.do("revoke Aria relentless")
        game.hit(5)
        game.shows(hp=0)

    def test_a_sheets_own_feature_is_not_revoked(self):
        assert "comes from the sheet" in having("lucky").refusal(command("revoke Aria lucky"))

    def test_anyone_may_tend(self):
        game = having()
        game.send(hp(sheet(0, "borin"), 9))
        game.do("tend Borin", user=SAM)
        game.shows("borin", status="stable")

    def test_the_end_of_combat_offers_to_roll_every_save(self):
        game = down_with()
        game.send(COMBAT_END)
        game.dice = [12, 3, 14, 4, 15]
        game.send(game.button("settle"))
        game.shows(status="stable")
        assert game.said().count("on a death save") == 5


def test_a_waiting_death_remembers_a_later_fatal_hit():
    game = down_with(confirm_death=True)
    game.save(1, 2)
    game.hit(20)
    game.edit(failures=2)
    game.shows(awaiting=("confirm", None))


def test_resume_respects_npc_at_zero():
    game = having(kind="npc", npc_at_zero="knocked_out")
    game.do("pause")
    game.hit(5)
    game.do("resume")
    game.shows(status="stable")


def test_a_short_rest_while_dying_is_followed_and_the_gm_may_undo_it():
    game = down_with()
    game.save(4)
    game.turn()
    game.send(rest(sheet(20), "short"))
    assert "failures 1" in game.said("gm")
    game.send(game.button("undo"))
    game.shows(status="dying", failures=1, owed=1)


@pytest.mark.parametrize(("die", "level"), [(4, 2), (15, 1)])
def test_a_potion_does_not_dodge_the_save_that_came_before_it(die, level):
    game = down_with(rules="deadlier")
    game.turn()
    heal(game, 7)
    game.send(roll(die))
    game.shows(status="up", hp=7, exhaustion=level, successes=0, awaiting=None)


def test_a_revival_works_in_a_pause():
    game = having()
    game.do("kill Aria")
    game.do("pause")
    heal(game, 1, "resurrection")
    game.shows(status="up", hp=20)


@pytest.mark.parametrize("key", ["subdue", "nonlethal"])
def test_a_hit_that_cannot_kill_spares_even_an_npc_that_cannot_be_stable(key):
    game = having("suffocating", kind="npc")
    game.hit(5, effects=[key])
    game.shows(status="knocked_out", down_by=key)


def test_a_waiting_death_is_asked_before_a_later_drops_feature():
    game = having("relentless_rage", confirm_death=True)
    game.do("slay Aria")
    game.hit(5)
    game.shows(awaiting=("confirm", None), owed=2)
