"""Every verb: what it takes, who may use it, and on which tables."""

from collections.abc import Awaitable, Callable
from typing import Literal

from attrs import frozen

from vttbridge.language import Text, joined, t
from vttbridge.rules.play import debts, overrides, saves
from vttbridge.tables.commands import creatures, dice, hit_points, questions, table_rules, undo
from vttbridge.tables.commands.acting import in_clauses
from vttbridge.tables.commands.call import Call
from vttbridge.tables.commands.creatures import Ruling
from vttbridge.tables.commands.tracker import clock, sheets, turns
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.scene import Decision, Scene, reply
from vttbridge.wire.events import Lack

THE_TRACKERS = ("sheets", "turns", "rests", "clock")
"""What the table keeps for itself while the tracker is on."""


@frozen
class Verb:
    run: Callable[[Call], Decision]
    takes: str
    does: Text
    for_players: bool = False
    label: Text = ""  # For a button.
    stands_in_for: Lack | Literal["sheets", "turns"] | None = None  # Only where that is missing.
    is_slow: bool = False  # It works out odds.
    reads: Callable[[Call, Journal], Awaitable[object]] | None = None  # Into the call's `past`.

    def is_needed(self, scene: Scene) -> bool:
        header = scene.header
        return self.stands_in_for in (None, *(THE_TRACKERS if header.tracker else header.lacks))


def usable(scene: Scene) -> list[str]:
    """The verbs that the sender may use at this table, as it now is."""
    return [
        name
        for name, verb in VERBS.items()
        if verb.is_needed(scene) and (verb.for_players or scene.event.user.gm)
        if not (name == "tracker" and scene.is_paired)
    ]


def form_of(name: str) -> str:
    return f"{name} {VERBS[name].takes}".strip()


def _help(call: Call) -> Decision:
    header = call.scene.header
    lines = [
        t("{form}: {does}", form=form_of(name), does=VERBS[name].does)
        for name in usable(call.scene)
    ]
    lines.append(t("For several creatures, put commas between their names."))
    if not (header.tracker or header.lacks):
        lines.append(t("Leave NAME out to use the selected tokens."))
    return reply(joined(lines, "\n"))


def _ruling(ruling: Ruling, does: Text, label: Text, **how: bool) -> Verb:
    return Verb(creatures.by_the_gm(ruling, **how), "NAME", does, label=label)


VERBS = {
    "undo": Verb(undo.put_back, "[NAME]", t("take back the latest step"), reads=undo.read_undo),
    "redo": Verb(undo.put_back, "", t("take back the latest undo"), reads=undo.read_redo),
    "hit": Verb(
        in_clauses(hit_points.hit), "NAME N [crit] [melee/ranged] [TYPE] [EFFECT]", t("deal damage")
    ),
    "heal": Verb(in_clauses(hit_points.heal), "NAME N [EFFECT]", t("give HP back")),
    "next": Verb(turns.next_turn, "", t("start the next turn"), stands_in_for="turns"),
    "end": Verb(turns.end, "", t("end the combat"), stands_in_for="turns"),
    "init": Verb(
        in_clauses(sheets.initiative), "NAME N/none", t("set its initiative"), stands_in_for="turns"
    ),
    "add": Verb(
        sheets.add,
        "NEW_NAME HP [npc] [xN]",
        t("add a creature, or N alike"),
        stands_in_for="sheets",
    ),
    "remove": Verb(sheets.remove, "NAME", t("take it off the table"), stands_in_for="sheets"),
    "temp": Verb(
        in_clauses(sheets.temporary_hp), "NAME N", t("set its temporary HP"), stands_in_for="sheets"
    ),
    "rest": Verb(
        clock.rest, "short/long [NAME]", t("take a rest"), for_players=True, stands_in_for="rests"
    ),
    "wait": Verb(
        clock.wait, "TIME", t("let time pass, such as 10 min, 2 h or -1 day"), stands_in_for="clock"
    ),
    "kill": _ruling(overrides.kill, t("dead, now"), t("Kill")),
    "slay": _ruling(
        overrides.slay, t("a death with no damage, which Death Ward can stop"), t("Slay")
    ),
    "revive": Verb(
        creatures.revive, "NAME [hp=N]", t("back to life with 1 HP, N, or full"), label=t("Revive")
    ),
    "stabilise": _ruling(overrides.stabilise, t("stable at 0 HP"), t("Stabilise")),
    "unstabilise": _ruling(overrides.unstabilise, t("dying again"), t("Dying again")),
    "tend": Verb(
        creatures.tend,
        "NAME",
        t("stable with no check, as by Spare the Dying or a healer's kit"),
        for_players=True,
        label=t("Tend"),
    ),
    "check": Verb(
        creatures.check, "NAME", t("roll the death saves that wait for that"), for_players=True
    ),
    "knockout": _ruling(
        overrides.knock_out, t("its latest drop only knocked it out"), t("Knock out instead")
    ),
    "spare": _ruling(
        overrides.spare,
        t("its latest drop left it at 1 HP, at no cost"),
        t("Leave at 1 HP"),
        stands=True,
    ),
    "roll": Verb(
        creatures.roll,
        "NAME [extra]",
        t("roll the save that it owes"),
        for_players=True,
        label=t("Roll a save"),
    ),
    "save": Verb(
        dice.save,
        "NAME D20 [+BONUS] [extra]",
        t("enter a save that was rolled by hand"),
        for_players=True,
    ),
    "medicine": Verb(
        dice.medicine,
        "NAME D20 [+BONUS]",
        t("enter a Medicine check on that patient"),
        for_players=True,
    ),
    "con": Verb(
        dice.constitution,
        "TOTAL [NAME]",
        t("enter the Constitution save that it owes, with its bonus"),
        for_players=True,
        stands_in_for="dice",
    ),
    "crit": Verb(
        dice.critical,
        "NAME",
        t("the next hit on it in this turn is critical"),
        for_players=True,
        stands_in_for="criticals",
    ),
    "settle": _ruling(
        saves.settle,
        t("roll until it is stable, up or dead"),
        t("Roll every save"),
        rolls_saves=True,
    ),
    "forgive": _ruling(
        debts.forgive, t("cancel the saves that it owes"), t("Forgive"), rolls_saves=True
    ),
    "confirm": Verb(creatures.answer, "NAME", t("say yes to what waits"), for_players=True),
    "deny": Verb(creatures.answer, "NAME", t("say no to what waits"), for_players=True),
    "set": Verb(creatures.set_number, "NAME FIELD N", t("set successes, failures or exhaustion")),
    "grant": Verb(creatures.grant, "NAME ID[=N]", t("give it a feature")),
    "reconsider": Verb(
        creatures.reconsider,
        "NAME [ID]",
        t("settle a doubt, and play its drop again as that feature"),
    ),
    "revoke": Verb(creatures.revoke, "NAME ID", t("take a granted feature back")),
    "mend": Verb(
        creatures.mend,
        "NAME [N]",
        t("end its injuries and conditions, or the Nth injury"),
        label=t("Mend injuries"),
    ),
    "ignore": _ruling(overrides.ignore, t("leave it alone"), t("Ignore")),
    "track": _ruling(overrides.track, t("have it make saves like a PC"), t("Track saves")),
    "untrack": _ruling(overrides.untrack, t("end track or ignore"), t("Usual rules")),
    "status": Verb(questions.status, "[NAME]", t("how it stands"), for_players=True),
    "history": Verb(
        questions.history, "[NAME]", t("its story, with the dice"), reads=questions.read_history
    ),
    "odds": Verb(questions.odds, "[NAME]", t("its exact chances"), is_slow=True),
    "reveal": Verb(
        creatures.reveal, "NAME", t("show players a creature or a hidden result"), label=t("Reveal")
    ),
    "rules": Verb(
        table_rules.rules, "[PRESET] [OPTION=VALUE]", t("the rules"), for_players=True, is_slow=True
    ),
    "pause": Verb(table_rules.pause, "", t("follow the sheets, and fire no rule")),
    "resume": Verb(table_rules.pause, "", t("apply the rules again")),
    "tracker": Verb(
        sheets.switch, "[on/off]", t("whether the table keeps its own sheets, turns and clock")
    ),
    "help": Verb(_help, "", t("this list"), for_players=True),
}
