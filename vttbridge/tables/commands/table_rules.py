"""Commands about the whole table: its rules, and pausing them."""

from collections.abc import Container, Iterator
from zlib import crc32

from attrs import evolve

from vttbridge.language import Text, all_of, joined, native_name, render, t
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.play.changeover import under_new_rules
from vttbridge.rules.rulesets import options
from vttbridge.rules.rulesets.change import RESET, changed
from vttbridge.rules.rulesets.handout import handout
from vttbridge.rules.rulesets.option import BadRules
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.commands.call import Call
from vttbridge.tables.permissions import closed_prompt
from vttbridge.tables.scene import Decision, Notice, Revision, Scene, reply
from vttbridge.tables.table import Record
from vttbridge.tables.views.features import known_to_players
from vttbridge.wire.errors import Refusal
from vttbridge.wire.states import Button

GO_AHEAD = "yes"


def rules(call: Call) -> Decision:
    scene, event, words = call.scene, call.event, call.words.lower().split()
    old = scene.rules
    if not words and event.file is None:
        known = None if event.user.gm else known_to_players(scene.table)
        heading = t("The rules are {rules}.", rules=options.label(old, old.language))
        return reply(joined([heading, *handout(old, known)], "\n"))
    call.require_gm()
    is_reset = words[:1] == [RESET]
    is_agreed = is_reset and words[-1] == GO_AHEAD
    new = tried(old, " ".join(words[:-1] if is_agreed else words), event.file, event.file_name)
    if new == old:
        return reply(
            t(
                "Nothing changed: the rules are already {rules}.",
                rules=options.label(new, new.language),
            )
        )
    if is_agreed and event.prompt not in (None, _prompt(old)):
        raise closed_prompt()
    if is_reset and not is_agreed:
        return Decision(notices=[_what_would_go(old, new, " ".join(["rules", *words, GO_AHEAD]))])
    scene, notices = scene.where(rules=new), [rules_notice(old, new)]
    names_a_preset = words and words[0] == new.preset and event.file is None
    if names_a_preset and catalogue(new).has_own:
        notices.append(_what_stays(new))
    return Decision(
        revisions=reconciled(scene),
        notices=notices,
        header=scene.header,
        what=t("the change of rules"),
    )


def tried(rules: RuleSet, words: str, file: str | None, file_name: str) -> RuleSet:
    try:
        return changed(rules, words, file, file_name)
    except BadRules as error:
        raise Refusal("bad_command", error.message) from None


def pause(call: Call) -> Decision:
    scene, paused = call.scene, call.verb == "pause"
    if call.words:
        text = t(
            "{verb} is for the whole table. For one creature, use ignore or track.", verb=call.verb
        )
        raise Refusal("bad_command", text)
    if paused and scene.header.paused:
        return reply(t("The dying rules are already paused."))
    if not paused and not scene.header.paused:
        return reply(t("The dying rules are already running."))
    by = call.event.user.name
    news = (
        t("{by} pauses the dying rules.", by=by)
        if paused
        else t("{by} resumes the dying rules.", by=by)
    )
    scene = scene.where(paused=paused)
    return Decision(
        revisions=[] if paused else reconciled(scene),
        notices=[Notice(news, "rules", "table")],
        header=scene.header,
        what=t("the pause") if paused else t("the end of the pause"),
    )


def rules_notice(old: RuleSet, new: RuleSet) -> Notice:
    """All may read it, so it names no feature."""
    texts = []
    if new.language != old.language:
        texts.append(t("The table's language is now {name}.", name=native_name(new.language)))
    if evolve(old, language=new.language) != new:
        texts.append(t("The rules are now {rules}.", rules=options.label(new, new.language)))
    if lapsed := [options.as_word(new, name) for name in _lapsed(old, new)]:
        texts.append(t("Back to the preset's own: {options}.", options=", ".join(lapsed)))
    if catalogue(old).has_own and not catalogue(new).has_own:
        texts.append(t("The rule file's own features and tables are gone."))
    return Notice(joined(texts), "rules", "table")


def _what_stays(rules: RuleSet) -> Notice:
    text = t(
        "These stay from the rule file: {names}. To drop them, type /dying rules file=off. "
        "To start afresh, type /dying rules reset.",
        names=all_of(_contents(rules)),
    )
    offer = Button(RESET, render(t("Start afresh"), rules.language), f"rules {RESET}")
    return Notice(text, "rules", "gm", (offer,))


def _what_would_go(old: RuleSet, new: RuleSet, command: str) -> Notice:
    going = [*(options.as_word(old, name) for name in _lapsed(old, new)), *_contents(old)]
    texts = [
        t(
            "Nothing has changed yet. The rules would be {rules}.",
            rules=options.label(new, new.language),
        )
    ]
    if going:
        texts.append(t("These would go: {names}.", names=all_of(going)))
    if options.at_table(new, old) != new:
        texts.append(t("No undo takes back what players see once a setting stops hiding it."))
    texts.append(t("To go ahead, type: /dying {command}", command=command))
    offer = Button(RESET, render(t("Reset the rules"), old.language), command, prompt=_prompt(old))
    return Notice(joined(texts), "warning", "gm", (offer,))


def _prompt(rules: RuleSet) -> str:
    """It closes when the rules change, so that an old button drops nothing that it did not name."""
    return f"{RESET}-{crc32((options.label(rules) + rules.file).encode())}"


def _lapsed(old: RuleSet, new: RuleSet) -> list[str]:
    kept = options.house_rules(new)
    gone = [name for name in options.house_rules(old) if name not in kept]
    return [name for name in gone if options.as_word(old, name) != options.as_word(new, name)]


def _contents(rules: RuleSet) -> Iterator[Text]:
    own = catalogue(rules).own
    yield from (feature.name for feature in own.features.values())
    if own.tables.injuries:
        yield t("the table of injuries")
    if own.tables.shock:
        yield t("the table of shocks")


def reconciled(scene: Scene, skip: Container[str] = ()) -> list[Revision]:
    """Every creature under the rules now in force."""
    return [
        _reconciled(scene, each) for key, each in scene.table.records.items() if key not in skip
    ]


def _reconciled(scene: Scene, record: Record) -> Revision:
    old, before, context = (
        scene.table.header.rules,
        record.creature,
        scene.context(record, late=True),
    )
    after = under_new_rules(before, old, context, paused=scene.header.paused)
    shown = before.as_shown()
    # Nothing else takes prone off, and these rules would not have put it on.
    stands = "prone" in shown.conditions(old) and "prone" not in shown.conditions(scene.rules)
    is_step = True if before.decoy else None
    return Revision(record, after, context, is_step=is_step, reversals=("prone",) * stands)
