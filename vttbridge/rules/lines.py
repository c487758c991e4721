"""Every sentence that a card can say about a creature."""

from enum import Enum

from vttbridge.language import Text


class Line(Enum):
    """A member's name, in lower case, is the `kind` of a card's fact on the wire.

    Facts are stored, so a value that a sentence gains needs a default in `journal/formats.py`.
    """

    def __init__(self, template: str) -> None:
        self.template = template
        self.kind = self.name.lower()

    # Falling
    DROPS = "{name} takes {damage} and drops to 0 HP."
    COLLAPSES = "They fall unconscious and prone, and drop what they hold."
    FIGHTS_ON = "They are dying, but still in the fight."
    FALLS_AWAKE = "They are dying: awake, but {conditions}."
    FOUND_DYING = "{name} is at 0 HP and dying."
    KNOCKED_OUT = "{name} is knocked out."
    DOWN_NOT_DEAD = "{name} is at 0 HP, but not dead."
    OVERFLOW = "The {overflow} damage left over is at least their maximum of {max_hp} HP."
    DROPS_AGAIN = "They were already knocked out."
    DRAINED = "{name}'s maximum HP falls to 0."
    SLAIN = "Something would kill {name} outright."

    # Hits
    TAKES = "{name} takes {damage}, and has {hp} HP."
    HIT_AT_ZERO = "{name} takes {damage} at 0 HP."
    TURN_STARTS = "{name}'s turn starts."
    HIT_WAITS = "That waits until the hit that dropped them is settled."
    NO_LONGER_STABLE = "They are dying again."
    HIT_REACHES_MAX = "That is at least their maximum of {max_hp} HP."
    MELEE_CRITICAL = "A melee hit is critical: two failures."
    CLOSE_CRITICAL = "A hit from within 5 feet is critical: two failures."
    CRITICAL = "A critical hit: two failures."
    IS_CRITICAL = "The hit is critical."
    FAILURE = "That is one failure."
    FAILURES = "That is {count} failures."
    FAILURES_FALL = "Failures fall to {count}."
    SUCCESSES_ARE = "Their successes are now {count}."
    EXHAUSTION = "Exhaustion rises to {level}."
    EXHAUSTION_FALLS = "Exhaustion falls to {level}."
    IMMUNE_TO_EXHAUSTION = "They are immune to exhaustion, and gain none."
    EXHAUSTION_DUE = "When combat ends, exhaustion will rise by {count}."
    DUE_IS_FATAL = "That would be fatal."
    EXHAUSTION_ARRIVES = "The fight is over, and it catches up with {name}."
    AFFLICTED_UNTIL_UP = "{name} is {conditions} until they are up."
    AFFLICTED_UNTIL_TURN = "{name} is {conditions} until their next turn starts."
    AFFLICTED_UNTIL_SHORT_REST = "{name} is {conditions} until they rest."
    AFFLICTED_UNTIL_LONG_REST = "{name} is {conditions} until a long rest."
    RECOVERED = "{name} is no longer {conditions}."
    INJURED = "{name} has a lasting injury ({roll} on a d{sides}). {text}"
    SHOCKED = "{name} is in shock ({roll} on a d{sides}). {text}"
    ABSORBED = "{name}'s temporary HP take {damage}, which leaves {amount}."

    # Rolls
    SAVE_PASSES = "{name} rolls {total} on a death save: a success."
    SAVE_FAILS = "{name} rolls {total} on a death save, short of {dc}."
    SAVE_COUNTS_AS = "{name} rolls {total} on a death save, which {feature} makes {counted}."
    NATURAL_20 = "{name} rolls a natural 20 on a death save!"
    NATURAL_1 = "{name} rolls a natural 1 on a death save."
    DICE = "(The dice: {dice}.)"
    DIE_AND_BONUS = "(The die shows {face}.)"
    DIE_AND_ABILITY = "(The die shows {face}, and their {ability} bonus is {bonus}.)"
    BARE_DIE = "(Only the die counts, not the total of {total}.)"
    BONUS_IGNORED = (
        "{name}'s modifiers would have changed that save, but these rules count only the die. "
        "The srd-2014 and srd-2024 presets count them, and so does save_modifiers=true."
    )
    ALREADY_UP = "They are already up, so that changes nothing."
    CONSTITUTION_PASSES = "{name} passes a Constitution save, with {total} against DC {dc}."
    CONSTITUTION_FAILS = "{name} fails a Constitution save, with {total} against DC {dc}."
    ABILITY_PASSES = "{name} passes the {ability} save, with {total} against DC {dc}."
    ABILITY_FAILS = "{name} fails the {ability} save, with {total} against DC {dc}."
    ROLL_PASSES = "{name} rolls {die} against {dc}: a success."
    ROLL_FAILS = "{name} rolls {die} against {dc}, and fails."
    SAVE_IS_MOOT = "No Constitution save can help: pass or fail, it kills."
    MEDICINE_PASSES = "{healer} tends to {name}: Medicine {total} against DC {dc}."
    MEDICINE_FAILS = "{healer} cannot help {name} yet: Medicine {total} against DC {dc}."
    TENDED = "{healer} tends to {name}, with no check needed."
    CHECKED = "{healer} checks on {name}."
    SECRET_SAVE = "{name} makes a death save. Only the GM knows the result."
    SECRET_ROLL = "{name} makes the save. Only the GM knows the result."
    SECRET_CHOICE = "{name} has chosen. Only the GM knows what came of it."
    IDLE_ROLL = "The roll for {name} is only for show, and changes nothing."
    IDLE_CHOICE = "The choice for {name} is only for show, and changes nothing."
    UNSETTLED = "These saves are getting nowhere: {name} needs help."

    # What is owed
    OWES_DEATH_SAVE = "{name} must make a death save, DC {dc}."
    OWES_CONSTITUTION = "Massive damage: {name} must pass a DC {dc} Constitution save or die."
    OWES_SAVE_TO_STAY_UP = "{feature}: a DC {dc} Constitution save leaves {name} up with {hp} HP."
    MAY_STAY_UP = "{feature}: {name} may stay up with {hp} HP."
    OWES_SAVE = "{feature}: {name} must make a DC {dc} {ability} save. {stakes}"
    OWES_ROLL = "{feature}: {name} must roll {dc} or more on a d20. {stakes}"
    OWES_CHOICE = "{feature}: use it for {name}? {stakes}"
    DEATH_WAITS = "That would kill {name}. The GM decides."
    HOW_TO_ROLL = "To roll it, type: /dying roll {name}"
    HOW_TO_ANSWER = "Type /dying confirm {name} for yes, or /dying deny {name} for no."
    SAVE_STILL_OWED = "The death save from the start of their turn is still owed."
    SAVES_PILE_UP = "{name} owes {count} death saves."
    STILL_DYING = (
        "Combat is over and {name} is still dying. No save will be asked for. "
        "To roll them all now, type: /dying settle {name}"
    )
    STILL_WAITS = "Combat is over, and a question about {name} still waits. Answer that first."
    DEBT_WAITS = (
        "The fight is over, and {name} still owes saves: {count}. "
        "Type /dying roll {name} to roll one, or /dying forgive {name}."
    )
    DEBT_LAPSES = "Saves that {name} still owed from an earlier fight are forgiven: {count}."
    UNREPORTED = "{feature} depends on how {name} was hit, which nobody reported. The GM decides."
    AT_STAKE = "{text} {stakes}"
    NEEDS_HELP = "Combat is over, and {name} is still dying."
    PROMPT_LAPSES = "What {name} was asked no longer applies."

    # What is at stake
    SAVES_BEGIN = "Death saves start on their next turn."
    SAVES_WAIT = "Nobody rolls their death saves until someone heals, tends or checks them."
    SAVES_UNROLLED = "Death saves that wait until someone checks on them: {count}."
    FAILURE_TALLY = "Failures {failures} of {fatal}."
    FATAL_LEVEL = "They die at exhaustion {fatal}."
    TALLY = "Successes {successes} of {needed}, failures {failures} of {fatal}."
    EXHAUSTION_TALLY = "Successes {successes} of {needed}. They die at exhaustion {fatal}."
    ONE_MORE = "One more failure and they die."
    ONE_MORE_FAILURE = "The next failure kills."
    LAST_LEVEL = "The next drop, hit at 0 HP or failed save kills."
    LIMIT_STARTS = "{name}'s maximum HP is limited to {limit}."
    LIMIT_ENDS = "{name}'s HP limit lifts."
    HP_CUT = "{name}'s HP is cut to the limit of {limit}."
    FAILURES_KEPT = "Their failures, {count} so far, stay until a rest."

    # Outcomes
    DIES = "{name} dies."
    EXHAUSTED = "Exhaustion {level} is fatal."
    LAST_FAILURE = "Failure number {count} is fatal."
    LAST_SUCCESS = "That is success number {count}."
    STABLE = "{name} is stable."
    GETS_UP = "{name} is up with {hp} HP."
    HEALED = "{name} regains {hp} HP and is up."
    HEALING_COMES = "{name} is healed for {hp}."
    WAKES = "{name} comes to."
    WAKES_IN_HOURS = "{name} will wake in {count} h of game time."
    WAKES_IN_MINUTES = "{name} will wake in {count} min of game time."
    STAYS_DEAD = "{name} is dead, so healing does nothing."
    TOO_LATE = "The healing comes too late."
    NOT_RAISED = "{name} stays dead."
    REVIVAL_WAITS = "An attempt to bring {name} back is still to be settled."
    DEATH_LIFTED = "{name} does not die."
    RESTED = "{name} rests. Exhaustion falls to {level}."
    FAILURES_CLEARED = "{name}'s failures are cleared."
    RESTED_WHILE_DYING = (
        "{name} was still dying when this rest came (successes {successes}, failures {failures}), "
        "and might not have lived to take it."
    )
    REST_NEEDS_HP = "A long rest needs 1 HP at its start, so {name} gains nothing from this one."
    DYING_THROUGH_REST = (
        "{name} is still dying as this rest passes. "
        "To roll their saves now, type: /dying settle {name}"
    )
    SAVES_LAPSE = "Death saves that were owed and never rolled: {count}."

    # Features
    FOR_FEATURE = "{feature}:"
    FEATURE = "{feature}: {text}"
    FEATURE_HOLDS = "{name} takes {damage}, and {feature} holds them at {hp} HP."
    FEATURE_NO_HELP = "{feature} is no help against {what}."
    TYPE_UNKNOWN = "The type of damage is unknown, and {feature} is no help against {types}."
    RULED_OUT = "{feature} does not apply to {name}."
    REFUSES_TO_FALL = "{name} refuses to fall: {feature}."
    DECLINES_FEATURE = "{name} goes down."
    USES_FEATURE = "{name} uses {feature}."
    PASSES_ON_FEATURE = "{name} does not use {feature}."
    REGAINS_NOTHING = "{feature}: {name} regains no HP."
    ONLY_A_SUCCESS = "{feature}: they regain no HP, so that is one success."
    STOPS_SHORT = "{feature}: their last success does not count until it ends."
    DOUBTS = "{name} will not die without the GM's word, since these may matter at 0 HP: {items}."
    DOUBT_SETTLED = "That does not change how {name} dropped."
    DROPS_ANEW = "{name}'s drop is played again."
    NO_CRITICAL = "{feature} makes it an ordinary hit."
    REMINDERS = "On {name}'s sheet, these may matter now and were not applied: {items}."

    # The GM's word
    RULING = "{by} steps in."
    EDITED_BY = "{by} edits {name}'s sheet."
    REVIVED = "{name} returns to life with 1 HP."
    REVIVED_WITH = "{name} returns to life with {hp} HP."
    SPARED = "{name} never dropped, and has 1 HP."
    MISTAKEN = "{name}'s drop was a mistake, and costs nothing."
    FORGIVEN = "{name}'s owed saves are forgiven."
    DYING_AGAIN = "{name} is dying again."
    SUCCESSES_SET = "{name}'s successes are set to {count}."
    FAILURES_SET = "{name}'s failures are set to {count}."
    EXHAUSTION_SET = "{name}'s exhaustion is set to {count}."
    SAVES_SETTLED = "That stands in for the death saves owed."
    SAVES_WAIVED = "{name} no longer owes a Constitution save."
    DEATH_SAVES_WAIVED = "{name} no longer owes a death save."
    IGNORED = "The dying rules now leave {name} alone."
    TRACKED = "{name} now makes death saves."
    UNTRACKED = "{name} follows the table's usual rules again."
    STAYS_DYING = "They stay dying until that is settled."
    GRANTED = "{name} now has {feature}."
    REVOKED = "{name}'s grant of {feature} is taken back."
    MENDED = "{name} recovers from an injury. {text}"
    REFUSED = "Nothing changed. {text}"

    # How it stands
    IS_UP = "{name} is up, at {hp} HP."
    IS_DYING = "{name} is dying."
    IS_KNOCKED_OUT = "{name} is out cold."
    IS_DEAD = "{name} is dead."
    HAS_EXHAUSTION = "They have exhaustion {level}."
    HAS_CONDITIONS = "{name} is {conditions}."
    HAS_INJURY = "Injury {number}. {text}"

    # Undo, and changes of rules
    UNDONE = "{by} takes back {what}."
    REDONE = "{by} brings back {what}."
    CANNOT_UNDO = "Undo can put nothing back for {name}. Change the sheet, or undo again to go on."
    IS_BACK = "{name} is back."
    RETURNED = "{name} is back in the sidecar. A deleted actor or token is not restored."
    MAX_HP_NOT_RESTORED = "Not restored: maximum HP, which was {amount}."
    CAN_ACT = "{name} is still dying, but can act again."
    PASSES_OUT = "{name} falls unconscious and prone."
    COUNT_CHANGES = "{name}'s {counter} go from {was} to {count}."

    # The same without the numbers, where players may not know an NPC's HP
    DROPS_PLAINLY = "{name} drops to 0 HP."
    HIT_PLAINLY = "{name} is hit."
    HOLDS_PLAINLY = "{feature} keeps {name} up."
    NO_HELP_PLAINLY = "{feature} is no help."
    UP_PLAINLY = "{name} is up."
    REVIVED_PLAINLY = "{name} returns to life."
    PASSES_PLAINLY = "{name} passes the save."
    FAILS_PLAINLY = "{name} fails the save."
    OWES_PLAINLY = "{name} must make a save."
    MAY_PLAINLY = "{feature}: {name} has a choice."
    FEATURE_PLAINLY = "{feature} takes effect."


Fact = tuple[Line, dict[str, int | Text]]
