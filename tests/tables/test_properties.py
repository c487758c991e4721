"""What holds for any rules and any sequence of events."""

from contextlib import suppress

from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.frames import sheet, sync
from tests.support.game import Game
from tests.support.strategies import ALWAYS_RULED, EVERY_VERB, NEVER_RAISING, events, rule_sets
from vttbridge.wire.errors import Refusal

quick = settings(max_examples=120)
DICE = st.lists(st.integers(1, 20), max_size=8)


def games(*verbs, **options):
    return given(rule_sets(), st.lists(events(*verbs, **options), min_size=8, max_size=30), DICE)


def play(rules, frames, dice):
    """Yields the game after each accepted frame, with that frame and the records before it."""
    game = Game(**rules)
    game.dice = list(dice)
    game.send(sync(sheet(5), sheet(5, "orc", kind="npc")))
    for frame in frames:
        before = dict(game.table.records)
        with suppress(Refusal):
            game.send(frame)
            yield game, frame, before


@quick
@games(*NEVER_RAISING, "ignore", "pause", "resume", max_hp=(20, 0, None))
def test_a_dead_pc_stays_dead(rules, frames, dice):
    for game, _, before in play(rules, frames, dice):
        if before["aria"].creature.status == "dead":
            game.shows(status="dead")


@quick
@games(*ALWAYS_RULED)
def test_numbers_stay_in_range_and_agree_with_the_status(rules, frames, dice):
    for game, _, _ in play(rules, frames, dice):
        limits = game.table.setting.rules
        for state in map(game.state, game.table.records):
            doomed = state.status == "dead" or (
                state.awaiting and state.awaiting.check == "confirm"
            )
            assert 0 <= state.successes <= limits.successes - (not doomed)
            assert 0 <= state.failures <= (limits.failures - (not doomed)) * limits.counts_failures
            assert 0 <= state.exhaustion <= limits.fatal_exhaustion - (not doomed)
            assert (state.hp > 0) == (state.status in ("up", "knocked_out"))
            assert state.hp <= (state.hp_limit or state.hp)
            assert (state.wakes_in is not None) == (state.status in ("stable", "knocked_out"))


@quick
@games(*EVERY_VERB, max_hp=(20, 0, None))
def test_no_pc_dies_of_old_news_and_none_dies_unexplained(rules, frames, dice):
    for game, frame, before in play(rules, frames, dice):
        if before["aria"].creature.status != "dead" and game.state().status == "dead":
            assert any("aria" in card.get("creatures", ()) for card in game.update["cards"])
            is_gms_word = frame.get("text") in ("confirm", "undo")
            assert is_gms_word or not (frame.get("late") or frame["type"] == "sync")


@quick
@games(*ALWAYS_RULED)
def test_any_change_followed_by_undo_restores_the_creature(rules, frames, dice):
    def essence(record):
        creature = record.creature
        timer = creature.timer and creature.timer.seconds
        return evolve(
            creature, profile=None, timer=timer, spent=set(creature.spent) - {"death_ward"}
        )

    for count in range(1, len(frames) + 1, 3):
        *_, (game, frame, before) = [(None, {}, {}), *play(rules, frames[:count], dice)]
        if frame is not frames[count - 1] or frame.get("text") == "undo":
            continue
        records = game.table.records
        changed = [
            key for key in before if records[key].creature.vitals != before[key].creature.vitals
        ]
        if changed:
            game.do("undo")
            assert [essence(records[key]) for key in changed] == [
                essence(before[key]) for key in changed
            ]


@quick
@games(*ALWAYS_RULED)
def test_a_sheet_that_takes_every_write_shows_what_we_do(rules, frames, dice):
    numbers = ("hp", "exhaustion", "successes", "failures")
    sheets = {key: dict.fromkeys(numbers, 0) | {"hp": 5} for key in ("aria", "orc")}
    for game, frame, _ in play(rules, frames, dice):
        reported = frame.get("creatures", [frame.get("creature")])
        for report in {r["id"]: r for r in reported if isinstance(r, dict)}.values():
            sheets[report["id"]] |= {name: report[name] for name in numbers if name in report}
        for state in game.update["creatures"]:
            sheets[state["id"]] |= {
                name: state.get("shown", state)[name] for name in state["write"]
            }
        for key, shows in sheets.items():
            state = game.state(key)
            assert shows == {name: getattr(state.shown or state, name) for name in numbers}
