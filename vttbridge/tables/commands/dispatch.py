"""The verbs, who may use them, and reading a command's text."""

from collections.abc import Awaitable, Callable

from attrs import evolve, frozen

from vttbridge.language import t
from vttbridge.rules.play import debts, overrides, saves
from vttbridge.tables.commands import creatures, hit_points, questions, table_rules, undo
from vttbridge.tables.commands.call import Call
from vttbridge.tables.commands.creatures import Ruling
from vttbridge.tables.commands.words import hint
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.scene import Decision, Scene, reply
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Command


@frozen
class Verb:
    run: Callable[[Call], Decision]
    takes: str
    does: str
    for_players: bool = False
    label: str = ""  # For a button.
    is_slow: bool = False  # It works out odds.
    reads: Callable[[Call, Journal], Awaitable[object]] | None = None  # Into the call's `past`.


def _help(call: Call) -> Decision:
    lines = [
        f"/dying {' '.join(filter(None, (name, verb.takes)))}: {verb.does}"
        for name, verb in VERBS.items()
        if verb.for_players or call.event.user.gm
    ]
    return reply("\n".join([*lines, "Leave NAME out to use the selected tokens."]))


def _ruling(ruling: Ruling, does: str, label: str = "", **how: bool) -> Verb:
    return Verb(creatures.by_the_gm(ruling, **how), "NAME", does, label=label)


VERBS = {
    "undo": Verb(undo.put_back, "[NAME]", "take back the latest step", reads=undo.read_undo),
    "redo": Verb(undo.put_back, "", "take back the latest undo", reads=undo.read_redo),
    "hit": Verb(hit_points.hit, "NAME N [crit] [melee/ranged] [TYPE] [EFFECT]", "deal damage"),
    "heal": Verb(hit_points.heal, "NAME N [EFFECT]", "give HP back"),
    "kill": _ruling(overrides.kill, "dead, now", "Kill"),
    "slay": _ruling(overrides.slay, "a death with no damage, which Death Ward can stop", "Slay"),
    "revive": Verb(
        creatures.revive, "NAME [hp=N]", "back to life with 1 HP, N, or full", label="Revive"
    ),
    "stabilise": _ruling(overrides.stabilise, "stable at 0 HP", "Stabilise"),
    "unstabilise": _ruling(overrides.unstabilise, "dying again", "Dying again"),
    "tend": Verb(
        creatures.tend,
        "NAME",
        "stable with no check, as by Spare the Dying or a healer's kit",
        for_players=True,
        label="Tend",
    ),
    "check": Verb(
        creatures.check, "NAME", "roll the death saves that wait for that", for_players=True
    ),
    "knockout": _ruling(
        overrides.knock_out, "its latest drop only knocked it out", "Knock out instead"
    ),
    "spare": _ruling(
        overrides.spare, "its latest drop left it at 1 HP, at no cost", "Leave at 1 HP", stands=True
    ),
    "roll": Verb(
        creatures.roll, "NAME", "roll the save that it owes", for_players=True, label="Roll a save"
    ),
    "settle": _ruling(
        saves.settle, "roll until it is stable, up or dead", "Roll every save", rolls_saves=True
    ),
    "forgive": _ruling(debts.forgive, "cancel the saves that it owes", "Forgive", rolls_saves=True),
    "confirm": Verb(creatures.answer, "NAME", "say yes to what waits", for_players=True),
    "deny": Verb(creatures.answer, "NAME", "say no to what waits", for_players=True),
    "set": Verb(creatures.set_number, "NAME FIELD N", "set successes, failures or exhaustion"),
    "grant": Verb(creatures.grant, "NAME ID[=N]", "give it a feature"),
    "reconsider": Verb(
        creatures.reconsider,
        "NAME [ID]",
        "settle a doubt, and play its drop again as that feature",
    ),
    "revoke": Verb(creatures.revoke, "NAME ID", "take a granted feature back"),
    "mend": Verb(
        creatures.mend,
        "NAME [N]",
        "end its injuries and conditions, or the Nth injury",
        label="Mend injuries",
    ),
    "ignore": _ruling(overrides.ignore, "leave it alone", "Ignore"),
    "track": _ruling(overrides.track, "have it make saves like a PC", "Track saves"),
    "untrack": _ruling(overrides.untrack, "end track or ignore", "Usual rules"),
    "status": Verb(questions.status, "[NAME]", "how it stands", for_players=True),
    "history": Verb(
        questions.history, "[NAME]", "its story, with the dice", reads=questions.read_history
    ),
    "odds": Verb(questions.odds, "[NAME]", "its exact chances", is_slow=True),
    "reveal": Verb(creatures.reveal, "NAME", "tell everyone a hidden result", label="Reveal"),
    "rules": Verb(
        table_rules.rules, "[PRESET] [OPTION=VALUE]", "the rules", for_players=True, is_slow=True
    ),
    "pause": Verb(table_rules.pause, "", "follow the sheets, and fire no rule"),
    "resume": Verb(table_rules.pause, "", "apply the rules again"),
    "help": Verb(_help, "", "this list", for_players=True),
}
SPELLINGS = {"stabilize": "stabilise", "unstabilize": "unstabilise", "save": "roll", "": "help"}


async def handler_for(
    scene: Scene, event: Command, journal: Journal
) -> tuple[Callable[..., Decision], bool]:
    """It comes with all that it needs from the journal, and with whether it is slow."""
    words = event.text.split()
    if words and words[0].lower() == "/dying":
        words.pop(0)
    typed = words.pop(0).lower() if words else ""
    name = SPELLINGS.get(typed, typed)
    if name not in VERBS:
        raise Refusal("bad_command", f"There is no command {typed!r}. {hint(name, [*VERBS])}")
    verb, call = VERBS[name], Call(scene, event, name, " ".join(words))
    if not verb.for_players:
        call.require_gm()
    if verb.reads:
        call = evolve(call, past=await verb.reads(call, journal))

    def handler(*_: object) -> Decision:
        decision = verb.run(call)
        return evolve(
            decision, what=decision.what or t("\u201c{verb}\u201d for {names}", verb=name)
        )

    return handler, verb.is_slow
