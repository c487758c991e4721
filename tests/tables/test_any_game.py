"""What holds under any rules and features, whatever happens."""

from collections import Counter
from copy import deepcopy
from random import Random

from hypothesis import HealthCheck, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from msgpack import unpackb
from msgspec.structs import replace

from tests.support.game import Game, as_viewer
from tests.support.tabletop import KINDS, NUMBERS, Tabletop, any_rules
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.play.debts import hand_to_the_gm
from vttbridge.rules.rulesets.ruleset import STANDARD
from vttbridge.tables.commands.verbs import THE_TRACKERS, VERBS
from vttbridge.tables.table import checksum
from vttbridge.tables.turn_order import tracker_of
from vttbridge.wire.codec import to_msgpack
from vttbridge.wire.errors import Refusal

GAMES = 200
FIGHTS = 30
REVIVALS = [rule.id for rule in catalogue(STANDARD).rules["revive"]]
MUST_HAPPEN = (
    *("save_passes", "save_fails", "constitution_passes", "constitution_fails", "natural_20"),
    *("refuses_to_fall", "feature", "injured", "secret_save", "undone", "stable", "dies"),
)
facts_told, verbs_done = Counter(), Counter()


class AnyGame(RuleBasedStateMachine):
    """`twin` is the same game, but for the dice that are rolled in secret."""

    @initialize(seed=st.integers(0, 2**32))
    def begin(self, seed):
        self.random = Random(seed)
        rules = any_rules(self.random)
        note(rules)
        self.game = Game(**rules)
        self.tabletop = Tabletop(self.game, self.random)
        self.tabletop.unheard.append(self.game.send(self.tabletop.sync()))
        self.twin = self.game.fork()

    @rule(crossing=st.booleans())
    def something_happens(self, crossing):
        """With `crossing`, the tabletop has not yet heard the latest updates."""
        if not crossing:
            self.hear()
        if self.random.random() < 0.1:
            self.many_things_happen_at_once()
        key = self.tabletop.someone()
        if self.game.state(key).status == "dead" and self.random.random() < 0.6:
            self.play({"type": "command", "text": f"revive {key}"}, key)
        self.play(self.tabletop.anything(key), key)
        while self.random.random() < 0.8 and (answer := self.tabletop.answer(key)):
            self.play(answer, key)

    def many_things_happen_at_once(self):
        """It is played on a copy, and one undo must take all of it back."""
        self.hear()
        game = self.game.fork()
        tabletop = Tabletop(game, self.random)
        tabletop.sheets, tabletop.seen = deepcopy(self.tabletop.sheets), self.tabletop.seen
        for _ in range(3):
            make = self.random.choice([tabletop.hit, tabletop.heal, tabletop.rest])
            tabletop.unheard.append(game.send(make(tabletop.someone()) | {"batch": "one"}))
            tabletop.hear()
        if game.table.header.undo != self.game.table.header.undo:
            check_round_trip(self.game, game)

    def hear(self):
        self.tabletop.hear()
        for key, sheet in self.tabletop.sheets.items():
            state = self.game.state(key)
            assert [sheet[name] for name in NUMBERS] == [
                getattr(state.shown or state, name) for name in NUMBERS
            ]

    def play(self, frame, key):
        note(frame)
        before, twin_before = self.game.fork(), self.twin.fork()
        dice = [self.random.randint(1, 20) for _ in range(6)]
        in_secret = self.game.creature(key).decoy and frame["type"] != "time"
        twins_dice = [self.random.randint(1, 20) for _ in dice] if in_secret else dice
        told, twin_told = (
            players_get(self.game, frame, dice),
            players_get(self.twin, frame, twins_dice),
        )
        if frame.get("text", "").startswith("reveal") or self.may_tell(before, twin_before):
            self.twin = self.game.fork()
        else:
            assert told == twin_told
        if self.game.table.seq > before.table.seq:
            self.tabletop.unheard.append(self.game.update)
            cards = self.game.update["cards"]
            facts_told.update(fact["kind"] for card in cards for fact in card.get("facts", ()))
            for creature in KINDS:
                check_numbers(self.game, creature)
            check_death(before, self.game, frame)
            check_undo(before, self.game.fork(), frame)

    def may_tell(self, before, twin_before):
        """A secret ends only when the creature is up or revealed, or its drop is undone."""
        return any(
            earlier.creature(key).decoy and not game.creature(key).decoy
            for key in KINDS
            for earlier, game in ((before, self.game), (twin_before, self.twin))
        )


class AnyFight:
    """A game in which the table is its own tracker, so that everything is typed."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.game = Game(**any_rules(self.random))
        self.tabletop = Tabletop(self.game, self.random)
        self.order = self.game.do("tracker on")["tracker"]
        for mine in self.tabletop.sheets.values():
            mine["features"] = sorted({*mine["features"]})
        self.play(self.tabletop.sync())

    def anything(self):
        random, ids = self.random, [*self.game.table.records] or ["nobody"]
        key, some = random.choice(ids), ", ".join(random.sample(ids, random.randint(1, len(ids))))
        if key != "nobody" and random.random() < 0.5 and (answer := self.tabletop.answer(key)):
            return answer
        if random.random() < 0.15:
            return self.tabletop.command(key)
        forms = {
            "next": 12,
            f"hit {some} {random.choice([1, 8, 9, 30])} {random.choice(['', 'fire'])}": 5,
            f"heal {key} 6": 2,
            f"init {some} {random.choice([1, 1, 17, 'none'])}": 2,
            f"add {random.choice(['Orc 8 npc x2', 'Aria 8', 'Borin 8'])}": len(ids) < 5,
            f"remove {key}": 1,
            f"temp {some} 3": 1,
            f"revive {key}": 1,
            f"settle {some}": 1,
            f"undo {random.choice(['', key])}": 3,
            f"wait {random.choice([1, 300, -5])} min": 1,
            f"rest {random.choice(['short', 'long'])}": 2,
            "end": 2,
        }
        return {"type": "command", "text": random.choices([*forms], forms.values())[0]}

    def play(self, frame):
        game, before, was = self.game, self.game.fork(), self.order
        players_get(game, frame, [self.random.randint(1, 20) for _ in range(6)])
        if game.table.seq == before.table.seq:
            return
        verbs_done[verb := frame.get("text", "sync").split()[0]] += 1
        self.order = game.update.get("tracker", was)
        assert self.order == unpackb(to_msgpack(tracker_of(game.table.header, game.table.records)))
        if verb == "next":
            check_turn(before, was, self.order)
        for key in game.table.records:
            check_numbers(game, key)
        if game.update.get("undo", {}).get("prompt") == f"entry-{game.table.seq}":
            copy = game.fork()
            for text, expected in (("undo", before), ("redo", game)):
                copy.do(text)
                assert all_of_it(copy) == all_of_it(expected), (text, frame)


def check_turn(before, was, now):
    """The first of the living who is still waiting goes next, and nobody goes twice in a round."""
    living = [key for key in was["order"] if before.creature(key).as_shown().status != "dead"]
    name = checksum(f"round {was['round']}")
    waiting = [
        key for key in living if was["round"] and name not in before.table.records[key].turns
    ]
    assert (now["current"], now["round"]) == ((waiting or living)[0], was["round"] + (not waiting))


def all_of_it(game):
    header, records = game.table.header, game.table.records
    creatures = {key: (each.creature, each.turns) for key, each in records.items()}
    return header.rules, header.paused, header.clock, header.turn, creatures


def players_get(game, frame, dice):
    game.dice = list(dice)
    try:
        update = game.send(frame)
    except Refusal as refusal:
        return str(refusal) if "user" in frame else None
    cards = [card for card in update["cards"] if card["audience"] == "all"]
    states = [state.get("shown") for state in update["creatures"] if not state.get("secret")]
    return cards, states, as_viewer(game.rows[-1], game.table)


def check_numbers(game, key):
    state, rules = game.state(key), game.table.header.rules
    if any(record.creature.left_alone for record in game.table.records.values()) or any(
        b"pause" in row.change or b"ignore" in row.change for row in game.rows
    ):
        return
    spare = not (state.status == "dead" or game.creature(key).owes("confirm"))
    assert 0 <= state.successes <= max(0, rules.successes - spare)
    assert 0 <= state.failures <= (rules.failures - spare) * rules.counts_failures
    assert 0 <= state.exhaustion <= rules.fatal_exhaustion - spare
    assert (state.hp > 0) == (state.status in ("up", "knocked_out") and not state.down_by)
    assert state.hp <= (state.hp_limit or state.hp)
    has_timer = state.status in ("stable", "knocked_out") and not state.down_by
    assert (state.wakes_in is not None) == has_timer


def check_death(before, game, frame):
    """No PC dies unexplained or of old news, and only the GM brings one back."""
    was_dead, is_dead = (each.state().status == "dead" for each in (before, game))
    if is_dead and not was_dead:
        assert any("aria" in card.get("creatures", ()) for card in game.update["cards"])
        assert not frame.get("late")
    if was_dead and not is_dead:
        verb, *words = frame.get("text", "heal").split()
        effects = {*frame.get("effects", ()), *words} & {*REVIVALS}
        assert verb in ("revive", "knockout", "spare", "undo", "redo") or (
            (verb == "heal" and effects) or before.creature().owed
        )


def check_undo(before, game, frame):
    is_step = game.update.get("undo", {}).get("prompt") == f"entry-{game.table.seq}"
    has_changed = any(game.creature(key).vitals != before.creature(key).vitals for key in KINDS)
    assert is_step or not has_changed or frame.get("text", "")[:4] in ("undo", "redo")
    if is_step:
        check_round_trip(before, game)


def check_round_trip(before, game):
    """A step is undone whole, and redone whole."""

    def essence(each):
        header, creatures = each.table.header, (each.creature(key) for key in KINDS)
        return header.rules, header.paused, *map(without_sheet, creatures)

    def without_sheet(creature):
        key, timer = creature.profile.id, creature.timer and creature.timer.seconds
        listed = {*before.creature(key).features} & {*after.creature(key).features}
        creature = hand_to_the_gm(creature)  # No undo brings a tabletop's combat back.
        return replace(creature, profile=None, timer=timer, spent=listed & {*creature.spent})

    after = game.fork()
    is_ruled = all(
        each.creature(key).profile.max_hp == 20 for key in KINDS for each in (before, game)
    )
    if is_ruled:
        game.do("undo")
        assert essence(game) == essence(before)
        game.do("redo")
        assert essence(game) == essence(after)


def test_any_game():
    facts_told.clear()
    plenty = settings(max_examples=GAMES, stateful_step_count=40, suppress_health_check=HealthCheck)
    run_state_machine_as_test(AnyGame, settings=plenty)
    assert [kind for kind in MUST_HAPPEN if facts_told[kind] < GAMES / 40] == []


def test_any_fight_in_the_tracker():
    verbs_done.clear()
    for seed in range(FIGHTS):
        fight = AnyFight(seed)
        for _ in range(50):
            fight.play(fight.anything())
    the_trackers = [name for name, verb in VERBS.items() if verb.stands_in_for in THE_TRACKERS]
    assert [name for name in the_trackers if verbs_done[name] < FIGHTS / 6] == []
