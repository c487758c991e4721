"""Reads a command's text, and finds its verb."""

from collections.abc import Callable

from attrs import evolve
from msgspec.structs import replace

from vttbridge.language import Text, joined, t
from vttbridge.tables.commands.call import Call, known_to_sender
from vttbridge.tables.commands.verbs import THE_TRACKERS, VERBS, form_of, usable
from vttbridge.tables.commands.words import hint
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.scene import Decision, Scene
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Command

SPELLINGS = {"stabilize": "stabilise", "unstabilize": "unstabilise", "initiative": "init"}


async def handler_for(
    scene: Scene, event: Command, journal: Journal
) -> tuple[Callable[..., Decision], bool]:
    """It comes with all that it needs from the journal, and with whether it is slow."""
    name, words = _verb_and_words(event.text)
    if name not in VERBS:
        raise Refusal("bad_command", _no_such_verb(scene, name, words))
    verb = VERBS[name]
    usage = t("Type {form}: {does}.", form=form_of(name), does=verb.does)
    call = Call(scene, event, name, " ".join(words), usage, known_to_sender(scene))
    if not verb.for_players:
        call.require_gm()
    if not verb.is_needed(scene):
        raise Refusal("bad_command", _not_needed(scene, name))
    if verb.reads:
        call = evolve(call, past=await verb.reads(call, journal))

    def handler(*_: object) -> Decision:
        decision = verb.run(call)
        return replace(
            decision, what=decision.what or t("\u201c{verb}\u201d for {names}", verb=name)
        )

    return handler, verb.is_slow


def _verb_and_words(text: str) -> tuple[str, list[str]]:
    """Cards say to type `/dying VERB`, and a console's slash may have gone on reaching its line."""
    words = text.split()
    if words and words[0].lower() in ("/dying", "dying"):
        words.pop(0)
    verb, *words = words or ["help"]
    verb = verb.lower().removeprefix("/")
    if verb in ("short", "long") and words and words[0].lower() == "rest":
        return "rest", [verb, *words[1:]]
    return SPELLINGS.get(verb, verb), words


def _no_such_verb(scene: Scene, typed: str, words: list[str]) -> Text:
    """A verb may come second, as in `death save`."""
    verbs = usable(scene)
    meant = words[0].lower() if words and words[0].lower() in verbs else typed
    return joined([t("There is no command '{typed}'.", typed=typed), hint(meant, verbs)])


def _not_needed(scene: Scene, name: str) -> Text:
    may_switch = scene.event.user.gm and not scene.is_paired
    if may_switch and VERBS[name].stands_in_for in THE_TRACKERS:
        return t("{verb} is for the tracker. With no tabletop, first type: tracker on", verb=name)
    return t("This table has no use for {verb}. Try help.", verb=name)
