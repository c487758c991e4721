"""The verbs, who may use them, and reading a command's text."""

from collections.abc import Awaitable, Callable
from difflib import get_close_matches

from attrs import frozen

from vttbridge.tables.bulk import MANY_CREATURES, aside_if
from vttbridge.tables.commands import questions, rulings, setting
from vttbridge.tables.commands.order import Order
from vttbridge.tables.commands.undo import undo
from vttbridge.tables.draft import Draft
from vttbridge.tables.journal import Journal
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Command


@frozen
class Verb:
    run: Callable[[Order], Awaitable[None] | None]  # Those that read the journal are async.
    takes: str
    does: str
    for_players: bool = False


def _help(order: Order) -> None:
    lines = [
        f"/dying {' '.join(filter(None, (name, verb.takes)))}: {verb.does}"
        for name, verb in VERBS.items()
        if verb.for_players or order.event.user.gm
    ]
    order.draft.reply("\n".join([*lines, "Leave NAME out to use the selected tokens."]))


VERBS = {
    "undo": Verb(undo, "[NAME]", "take back the latest change"),
    "kill": Verb(rulings.override, "NAME", "dead, now"),
    "revive": Verb(rulings.override, "NAME", "back to life with 1 HP"),
    "stabilise": Verb(rulings.override, "NAME", "stable at 0 HP"),
    "unstabilise": Verb(rulings.override, "NAME", "dying again"),
    "knockout": Verb(rulings.override, "NAME", "its latest drop only knocked it out"),
    "spare": Verb(rulings.override, "NAME", "its latest drop left it at 1 HP, at no cost"),
    "roll": Verb(rulings.roll, "NAME", "roll the save that it owes", for_players=True),
    "confirm": Verb(rulings.answer, "NAME", "say yes to what waits", for_players=True),
    "deny": Verb(rulings.answer, "NAME", "say no to what waits", for_players=True),
    "set": Verb(rulings.set_number, "NAME FIELD N", "set successes, failures or exhaustion"),
    "ignore": Verb(rulings.override, "NAME", "leave it alone"),
    "track": Verb(rulings.override, "NAME", "have it make saves like a PC"),
    "status": Verb(questions.status, "[NAME]", "how it stands", for_players=True),
    "history": Verb(questions.history, "[NAME]", "its story, with the dice"),
    "odds": Verb(questions.odds, "[NAME]", "its exact chances"),
    "reveal": Verb(rulings.reveal, "NAME", "tell everyone a hidden result"),
    "rules": Verb(setting.rules, "[PRESET] [OPTION=VALUE]", "the rules", for_players=True),
    "pause": Verb(setting.pause, "", "follow the sheets, and fire no rule"),
    "resume": Verb(setting.pause, "", "apply the rules again"),
    "help": Verb(_help, "", "this list", for_players=True),
}
SPELLINGS = {"stabilize": "stabilise", "unstabilize": "unstabilise", "": "help"}


async def on_command(draft: Draft, event: Command, journal: Journal) -> None:
    words = event.text.split()
    if words and words[0].lower() == "/dying":
        words.pop(0)
    typed = words.pop(0).lower() if words else ""
    name = SPELLINGS.get(typed, typed)
    if name not in VERBS:
        close = get_close_matches(name, VERBS)
        hint = (
            f"Did you mean {' or '.join(close)}?" if close else f"Choose from {', '.join(VERBS)}."
        )
        raise Refusal("bad_command", f"There is no command {typed!r}. {hint}")
    order = Order(draft, journal, event, name, " ".join(words))
    if not VERBS[name].for_players:
        order.require_gm()
    is_bulky = len(draft.table.records) > MANY_CREATURES
    if reading := await aside_if(is_bulky, VERBS[name].run, order):
        await reading
