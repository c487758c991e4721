"""Any rules, and any sequence of events, sensible or not."""

from hypothesis import strategies as st

from vttbridge.rules.options import OPTIONS
from vttbridge.rules.ruleset import PRESETS

IDS = st.sampled_from(["aria", "aria", "orc"])
SMALL = st.integers(0, 4)
HP = st.sampled_from([0, 0, 0, 1, 5, 20, -3])
FEATURES = st.lists(
    st.sampled_from(["death_ward", "undead_fortitude", "relentless_endurance"]),
    max_size=2,
    unique=True,
)


def rarely(**fields):
    """Each field in about one map in five."""
    parts = [
        st.one_of(st.just({}), st.just({}), st.fixed_dictionaries({}, optional={name: values}))
        for name, values in fields.items()
    ]
    return st.tuples(*parts).map(lambda maps: {k: v for part in maps for k, v in part.items()})


@st.composite
def rule_sets(draw):
    preset = draw(st.sampled_from(list(PRESETS.values())))
    usable = {
        o.name: st.sampled_from(o.choices[:4]) for o in OPTIONS.values() if not o.unused_in(preset)
    }
    return {"rules": preset.preset, **draw(st.fixed_dictionaries({}, optional=usable))}


def _frame(kind, optional=None, /, **required):
    known = st.fixed_dictionaries({"type": st.just(kind), **required})
    extras = rarely(late=st.just(True), seen=st.integers(0, 30), **(optional or {}))
    return st.tuples(known, extras).map(lambda parts: parts[0] | parts[1])


def _sheet(key, hp, extras):
    kind = "pc" if key == "aria" else "npc"
    return {"id": key, "name": key, "kind": kind, "hp": hp, "max_hp": 20, **extras}


def events(*verbs, max_hp=(20, 31)):
    sheets = st.builds(
        _sheet,
        IDS,
        HP,
        rarely(
            exhaustion=st.integers(0, 7),
            successes=SMALL,
            failures=SMALL,
            features=FEATURES,
            max_hp=st.sampled_from(max_hp),
        ),
    )
    hit = {"damage": st.sampled_from([0, 3, 12, 45]), "creature": sheets}
    context = {
        "previous_hp": HP,
        "previous_exhaustion": SMALL,
        "critical": st.booleans(),
        "attack": st.just("melee"),
    }
    checks = st.sampled_from(["death", "death", "constitution", "medicine"])
    return st.one_of(
        _frame("hp", context, **hit),
        _frame("hp", context, creature=sheets),
        _frame("sync", creatures=st.lists(sheets, max_size=2)),
        _frame("rest", creature=sheets, kind=st.sampled_from(["short", "long"])),
        _frame("turn", creature=IDS, turn=st.integers(0, 40).map(str)),
        _frame("roll", creature=IDS, check=checks, die=st.sampled_from([1, 5, 9, 10, 15, 20])),
        _frame("time", seconds=st.sampled_from([0, 600, 20_000, 90_000])),
        _frame("combat_end"),
        _frame(
            "command", text=st.sampled_from(verbs), selected=st.lists(IDS, min_size=1, max_size=2)
        ),
    )


NEVER_RAISING = (
    "kill",
    "stabilise",
    "unstabilise",
    "roll",
    "confirm",
    "deny",
    "track",
    "reveal",
    "status",
    "odds",
    "set failures 2",
    "set successes 3",
    "set exhaustion 3",
    "rules deadlier",
    "rules standard failures=2",
    "rules hidden_saves=true",
)
ALWAYS_RULED = (*NEVER_RAISING, "revive", "knockout", "spare", "undo", "undo", "history")
EVERY_VERB = (*ALWAYS_RULED, "ignore", "pause", "resume")
