"""Every file of the cookbook is played, with its handout and its odds."""

from fractions import Fraction

import pytest

from tests.support.frames import clock, command, rest, roll, sheet, sync
from tests.support.game import SAM, Game
from vttbridge.rules.odds.chances import odds_by_drop, odds_by_start, odds_if_dropped, odds_of
from vttbridge.rules.rulesets.cookbook import cookbook
from vttbridge.rules.rulesets.handout import handout

USUAL_DEATH = Fraction("0.404875")


def recipe(name):
    return cookbook()[name].text


def handout_of(game):
    return " ".join(handout(game.table.header.rules))


def odds_now(game):
    return odds_of(game.creature(), game.table.header.rules)


def test_every_recipe_is_played_here():
    assert len(cookbook()) >= 13
    assert [name for name in cookbook() if f"test_{name.replace('-', '_')}" not in globals()] == []


def test_hard_road():
    game = Game.with_aria(recipe("hard-road"))
    game.turn()
    game.hit(5)
    game.send(roll(14, "constitution"))
    game.save(9)
    game.edit(hp=4)
    game.shows(exhaustion=0, failures=1)
    game.send({"type": "combat_end"})
    game.shows(exhaustion=1, failures=1)


def test_stay_down():
    game = Game.with_aria_down(recipe("stay-down"))
    game.edit(hp=5)
    game.hit(5)
    game.save(11)
    assert (game.state().failures, game.state().shown.failures) == (1, 0)


def test_scars():
    game = Game.with_aria(recipe("scars"), at=20)
    game.hit(10, critical=True)
    game.shows(injuries=("A stiff knee: speed is 5 feet less.",))
    game.do("roll Aria")
    assert "(2 on a d2). They take no reaction" in game.said()


def test_stubborn_heart():
    aria = {"features": ["stubborn_heart"], "saves": {"cha": 3}, "con_save": -5}
    game = Game.with_aria_down(recipe("stubborn-heart"), aria)
    assert odds_of(game.creature(), game.table.header.rules).death == USUAL_DEATH * 8 / 20
    game.dice = [9]
    game.do("roll Aria")
    assert "Stubborn Heart: Aria passes the Charisma save, with 12 against DC 12" in game.said()
    game.hit(5)
    game.shows(awaiting=("constitution", 16))


def test_parting_blow():
    game = Game.with_aria_down(recipe("parting-blow"))
    game.do("confirm Aria", user=SAM)
    assert "Take one action now" in game.said()
    game.shows(status="dying", failures=1)
    for kind, awaiting in (("short", None), ("long", ("confirm", None))):
        game.edit(hp=5)
        game.send(rest(sheet(5), kind))
        game.hit(5)
        game.shows(awaiting=awaiting)


def test_barrow_blade():
    game = Game.with_aria_down(recipe("barrow-blade"), {"features": ["barrow_curse"]})
    game.do("hit Aria 3 barrow_blade")
    game.shows(failures=2)
    assert "Barrow Curse" in game.refusal(command("tend Aria"))


def test_crawl():
    game = Game.with_aria_down(recipe("crawl"))
    assert "They are dying: awake, but prone and incapacitated." in game.said()
    assert "While dying, you are prone and incapacitated." in handout_of(game)
    assert odds_now(game).death == USUAL_DEATH
    game.hit(1, attack="melee")
    game.turn()
    game.shows(conditions=("prone", "incapacitated", "dying"), failures=1, awaiting=("death", 10))
    game.edit(hp=3)
    game.shows(conditions=(), awaiting=None)


@pytest.mark.parametrize("how", ["bare", "with the bonus", "by the sidecar"])
def test_hardy(how):
    game = Game.with_aria_down(recipe("hardy"), {"con_save": 3})
    assert "It adds your bonus to Constitution saves." in handout_of(game)
    easier = Game.with_aria_down(save_dc=7)
    assert odds_now(game) == odds_now(easier)
    for die in (7, 6):
        game.turn()
        assert game.state().awaiting.bonus == 3
        game.dice = [die]
        total = die + 3 * (how == "with the bonus")
        game.send(command("roll Aria") if how == "by the sidecar" else roll(die, total=total))
    assert "rolls 9 on a death save, short of 10. (The die shows 6, and their Con" in game.said()
    game.shows(successes=1, failures=1)


def test_wounds():
    game = Game.with_aria_down(recipe("wounds"))
    assert "You make no death saves" in handout_of(game)
    assert "costs 2 exhaustion levels, or 3 from a critical hit" in handout_of(game)
    assert odds_now(game).undecided == 1
    game.turn()
    game.shows(conditions=("dying",), exhaustion=1, awaiting=None)
    assert "Nobody makes death saves" in game.refusal(roll(20))
    game.send({"type": "combat_end"})
    assert "settle" not in game.said("gm") + game.refusal(command("rest short"))
    game.hit(1, attack="melee")
    game.shows(exhaustion=3, hp_limit=None)
    game.do("undo")
    game.hit(1, critical=True)
    game.shows(exhaustion=4)
    assert "The next hit kills." in game.said()
    game.hit(1)
    game.shows(status="dead", exhaustion=6)


def test_the_last_level_warns_of_no_save_where_none_is_made():
    game = Game.with_aria_down(recipe("wounds"))
    game.hit(1)
    game.hit(1)
    assert game.said().endswith("The next exhaustion level kills.")


def test_dying_track():
    game = Game.with_aria_down(recipe("dying-track"))
    assert "gets you up with 1 HP" not in handout_of(game)
    game.shows(failures=1)
    game.save(10)
    game.shows(failures=2)
    game.save(12)
    game.shows(failures=1)
    game.save(1)
    game.shows(failures=3)
    game.save(20)
    game.shows(status="dying", failures=1, successes=0)
    game.save(11)
    game.shows(status="stable", failures=0)
    game.edit(hp=5)
    game.hit(5, critical=True)
    game.shows(failures=3)
    game.save(12)
    game.shows(status="dead")
    game.do("revive Aria")
    game.send(rest(sheet(5), "long"))
    game.hit(5)
    game.shows(failures=1)


def test_the_dying_tracks_odds_solve_its_equations():
    rules = Game(recipe("dying-track")).table.header.rules
    dies = [0, 0, *(odds.death for odds in odds_by_start(rules).values()), 1, 1]
    for failures in (1, 2, 3):
        two_off, one_off, now, one_on, two_on = dies[failures - 1 : failures + 4]
        passes, fails = 10 - failures, 8 + failures
        assert 20 * now == two_off + passes * one_off + fails * one_on + two_on
    assert [odds.death for odds in odds_by_drop(rules).values()] == dies[2:6]


def unknown_fate(*dice, **options):
    game = Game.with_aria_down(recipe("unknown-fate"), **options)
    for _ in dice:
        game.turn()
        assert not game.said()
        assert game.button("check")["text"] == "check"
    game.shows(owed=len(dice), awaiting=None, successes=0, failures=0)
    game.dice = list(dice)
    return game


def test_unknown_fate():
    game = unknown_fate(4, 12, rolls="sidecar")
    assert "Healing comes too late" in handout_of(game)
    assert odds_now(game).death == USUAL_DEATH
    assert "until someone checks" in game.refusal(roll(15, user=SAM))
    game.do("check Aria")
    game.shows(status="dying", owed=0, successes=1, failures=1)


@pytest.mark.parametrize(
    ("dice", "help_", "status", "hp"),
    [
        ((4, 1, 20), "heal Aria 6", "dead", 0),
        ((4, 20, 1), "heal Aria 6", "up", 7),
        ((4, 4), "heal Aria 6", "up", 6),
        ((4, 1), "tend Aria", "dead", 0),
        ((4, 4), "tend Aria", "stable", 0),
        ((4, 1), roll(3, "medicine"), "dead", 0),
        ((12, 12, 12, 1, 1), "settle Aria", "stable", 0),
    ],
)
def test_an_unknown_fate_is_rolled_in_order_before_any_help(dice, help_, status, hp):
    game = unknown_fate(*dice)
    game.send(command(help_) if isinstance(help_, str) else help_)
    game.shows(status=status, hp=hp, owed=0)
    game.do("undo")
    game.shows(status="dying", owed=len(dice))


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("finding", ["check Aria", "settle Aria"])
@pytest.mark.parametrize(
    "story",
    [
        (4, 20, "hit Aria 1 melee", 12, 12, 12),
        (12, 12, 12, 1, "hit Aria 1 melee", 4),
        (4, 4, 20, 1, "hit Aria 3", 4, "hit Aria 1", 12, 12, 12),
        (4, "hit Aria 1", "hit Aria 1", 20),
    ],
)
def test_an_unknown_fate_with_hits_is_what_open_saves_would_have_been(story, finding, hidden):
    known = Game.with_aria_down()
    unknown = Game.with_aria_down(recipe("unknown-fate"), hidden_saves=hidden)
    dice = []
    for step in story:
        for game in (known, unknown):
            game.do(step) if isinstance(step, str) else game.turn()
        unknown.shows(status="dying", failures=0)
        if known.state().owed:
            known.send(roll(step))
            dice += [step, 2] if known.state().status == "stable" else [step]
    unknown.dice = dice
    unknown.do(finding)
    assert unknown.creature().vitals == known.creature().vitals
    if hidden and finding == "check Aria":
        assert "takes" not in unknown.said()


@pytest.mark.parametrize(
    ("dice", "feature", "status"),
    [
        ((4, 1), "aura_of_life", "dead"),
        ((4, 4), "aura_of_life", "up"),
        ((4, 1), "periapt_2014", "dead"),
        ((4, 4), "periapt_2014", "stable"),
    ],
)
def test_a_feature_that_helps_at_a_turn_also_comes_after_an_unknown_fate(dice, feature, status):
    game = unknown_fate(*dice)
    game.do(f"grant Aria {feature}")
    game.turn()
    game.shows(status=status, owed=0)


@pytest.mark.parametrize(
    "word", ["stabilise Aria", "set Aria failures 1", "rules death_saves=never"]
)
def test_the_gm_hears_that_their_word_passed_over_a_hit_that_waited(word):
    game = unknown_fate(4)
    game.hit(1)
    game.do(word)
    assert "The hits that waited for those saves are not counted." in game.said()


def test_a_hit_that_no_save_could_help_kills_at_once_whatever_the_unknown_fate():
    game = unknown_fate(20)
    game.hit(20)
    game.shows(status="dying")
    assert odds_now(game).death > Fraction(19, 20)
    game.hit(21)
    game.shows(status="dead")


@pytest.mark.parametrize(("seconds", "status"), [(60, "up"), (70, "dead")])
def test_an_unknown_fate_dies_when_the_fatal_save_was_due(seconds, status):
    game = Game.with_aria_down(recipe("unknown-fate"))
    for now in (0, 6):
        game.send(clock(now))
        game.turn()
    game.send(clock(seconds))
    game.dice = [4, 1]
    game.do("heal Aria 1 revivify")
    game.shows(status=status)


def test_healing_does_not_lift_the_waiting_death_that_it_finds():
    game = unknown_fate(4, 1, confirm_death=True)
    game.edit(hp=6)
    assert "too late" in game.said()
    assert game.written["hp"] == 0
    game.shows(awaiting=("confirm", None))


def test_fading_spirit():
    game = Game.with_aria(recipe("fading-spirit"), aria={"con_save": 9})
    assert "only on a d20 of 10 or more" in handout_of(game)
    assert odds_if_dropped(game.creature(), game.table.header.rules).death == USUAL_DEATH
    for dc, die, status in ((10, 10, "up"), (11, 10, "dead"), (11, 11, "up"), (12, 12, "up")):
        if game.state().status == "up":
            game.do("kill Aria")
        game.do("heal Aria 1 resurrection")
        game.shows(status="dead", hp=0, awaiting=("constitution", dc))
        assert odds_now(game).death == Fraction(dc - 1, 20)
        game.do("heal Aria 1 resurrection")
        game.send(roll(die, "constitution", total=die + 9, user=SAM))
        game.shows(status=status, hp=20 if status == "up" else 0, owed=0)
    game.do("kill Aria")
    game.do("revive Aria")
    game.shows(status="up", owed=0)


@pytest.mark.parametrize(("answer", "status"), [("confirm", "dead"), ("deny", "up")])
def test_blaze_of_glory(answer, status):
    game = Game.with_aria_down(recipe("blaze-of-glory"))
    assert "one last action" in handout_of(game)
    assert odds_now(game).death == USUAL_DEATH
    game.save(1, 2)
    game.shows(status="dead", awaiting=("confirm", None))
    game.do(f"{answer} Aria", user=SAM)
    game.do("heal Aria 1 true_resurrection")
    game.shows(status=status, awaiting=None)
    game.send(sync(sheet(5, "orc", kind="npc")))
    game.hit(5, "orc")
    game.shows("orc", status="dead", awaiting=None)
