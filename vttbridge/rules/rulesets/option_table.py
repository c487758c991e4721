"""Every option that a table may change. The forms, the docs and the tests read this table."""

from vttbridge.language import LANGUAGES, Text, native_name, t
from vttbridge.rules.features.words import ABILITIES
from vttbridge.rules.rulesets.option import OFF, Choice, Need, Option, numbers, times

YES_OR_NO: dict[Choice, Text] = {True: t("Yes"), False: t("No")}
TIMES = times("1min", "2d6min", "10min", "1h", "1d4h", "2d4h", "8h")
FAILURES = Need("failure_cost", "exhaustion", t("Not used while exhaustion is the only count."))
EXHAUSTION = Need("failure_cost", "failure", t("Used only while exhaustion is the only count."))
SAVES = Need("death_saves", "never", t("Not used while there are no death saves."))
COSTLY_DROPS = Need("exhaustion_on_drop", False, t("Not used while a drop costs no exhaustion."))

DROPPING = (
    Option(
        name="unconscious_at_zero",
        label=t("The dying are unconscious"),
        help=t("The dying fall unconscious. Otherwise they stay awake."),
        choices=YES_OR_NO,
    ),
    Option(
        name="overflow_kills",
        label=t("Massive damage kills outright"),
        help=t("Damage beyond 0 HP that reaches the maximum kills at once."),
        choices=YES_OR_NO,
    ),
    Option(
        name="hit_failures",
        label=t("Failures for a hit at 0 HP"),
        help=t("How many failures a hit at 0 HP costs."),
        choices=numbers(0, 5),
        is_fine_print=True,
    ),
    Option(
        name="critical_failures",
        label=t("Failures for a critical hit at 0 HP"),
        help=t("How many a critical hit costs instead."),
        choices=numbers(0, 5),
        is_fine_print=True,
    ),
    Option(
        name="massive_damage_save",
        label=t("Big hits at 0 HP force a save"),
        help=t("A hit of 10 or more while dying forces a Constitution save against death."),
        choices=YES_OR_NO,
        needs=EXHAUSTION,
    ),
    Option(
        name="auto_crit",
        label=t("Always critical on the unconscious"),
        help=t("Which attacks on an unconscious creature are always critical."),
        choices={"melee": t("Melee attacks"), "within_5ft": t("Within 5 feet"), OFF: t("None")},
    ),
)
DEATH_SAVES = (
    Option(
        name="death_saves",
        label=t("Death saves are rolled"),
        help=t("When the save for each turn at 0 HP is rolled."),
        choices={
            "turn": t("As the turn starts"),
            "when_checked": t("When someone checks"),
            "never": t("Never"),
        },
    ),
    Option(
        name="save_dc",
        label=t("DC"),
        help=t("The number that a death save must reach."),
        choices=numbers(2, 20),
        needs=SAVES,
    ),
    Option(
        name="rising_dc",
        label=t("Added to the DC for each earlier drop"),
        help=t("Each earlier drop since a long rest adds this to the death save's DC."),
        choices=numbers(0, 5),
        needs=SAVES,
    ),
    Option(
        name="save_modifiers",
        label=t("Bonuses count"),
        help=t("Bonuses and penalties count on death saves."),
        choices=YES_OR_NO,
        needs=SAVES,
    ),
    Option(
        name="save_ability",
        label=t("A death save adds the bonus for"),
        help=t("A death save adds this saving throw's bonus, in place of any flat one of its own."),
        choices={OFF: t("No ability"), **dict(ABILITIES.items())},
        needs=SAVES,
    ),
    Option(
        name="successes",
        label=t("Successes needed"),
        help=t("How many successes end dying. With 0, they are not counted."),
        choices=numbers(0, 10) | {0: t("Not counted")},
        needs=SAVES,
    ),
    Option(
        name="failure_cost",
        label=t("A failure is counted as"),
        help=t("What a failed save or a hit at 0 HP adds to."),
        choices={"failure": t("A failure"), "exhaustion": t("An exhaustion level")},
        is_fine_print=True,
    ),
    Option(
        name="failures",
        label=t("Failures that kill"),
        help=t("How many failures kill."),
        choices=numbers(1, 10),
        needs=FAILURES,
    ),
    Option(
        name="natural_1_failures",
        label=t("Failures for a natural 1"),
        help=t("How many failures a natural 1 counts as."),
        choices=numbers(1, 3),
        needs=SAVES,
    ),
)
RECOVERY = (
    Option(
        name="last_success",
        label=t("The last success"),
        help=t("What the last success brings."),
        choices={"stable": t("Makes them stable"), "up": t("Gets them up with 1 HP")},
    ),
    Option(
        name="medicine_dc",
        label=t("Medicine DC"),
        help=t("The DC of the Medicine check that makes the dying stable."),
        choices={OFF: t("No check helps"), **numbers(2, 30)},
    ),
    Option(
        name="keep_failures",
        label=t("Failures last until"),
        help=t("Failures outlast healing and stabilising until this rest."),
        choices={
            OFF: t("Dying ends"),
            "short_rest": t("A short rest"),
            "long_rest": t("A long rest"),
        },
        needs=FAILURES,
    ),
    Option(
        name="stable_for",
        label=t("The stable wake after"),
        help=t("How long the stable take to wake with 1 HP."),
        choices=TIMES,
        is_time=True,
        is_fine_print=True,
    ),
    Option(
        name="knocked_out_for",
        label=t("A knock-out lasts"),
        help=t("How long a knock-out leaves it unconscious at 1 HP. Off, it is stable at 0 HP."),
        choices={OFF: t("Stable at 0 HP"), **TIMES},
        is_time=True,
        is_fine_print=True,
    ),
)
COSTS = (
    Option(
        name="exhaustion_on_drop",
        label=t("A drop costs an exhaustion level"),
        help=t("Each drop to 0 HP costs an exhaustion level."),
        choices=YES_OR_NO,
    ),
    Option(
        name="exhaustion_save_dc",
        label=t("DC of a save to avoid that level"),
        help=t("A Constitution save at this DC avoids the level for a drop."),
        choices={OFF: t("No save"), **numbers(2, 30)},
        needs=COSTLY_DROPS,
    ),
    Option(
        name="exhaustion_timing",
        label=t("That level arrives"),
        help=t("When the levels for drops in a combat arrive."),
        choices={"at_once": t("At once"), "after_combat": t("When combat ends")},
        needs=COSTLY_DROPS,
    ),
    Option(
        name="injuries",
        label=t("Lasting injuries"),
        help=t("What leaves a lasting injury on a creature that makes saves."),
        choices={
            OFF: t("Never"),
            "drop": t("From a drop"),
            "critical": t("From a critical hit"),
            "both": t("From either"),
        },
    ),
    Option(
        name="system_shock",
        label=t("System shock"),
        help=t("A hit of half the maximum HP or more forces a Constitution save against shock."),
        choices=YES_OR_NO,
    ),
)
LEVELS = (
    Option(
        name="fatal_exhaustion",
        label=t("Exhaustion level that kills"),
        help=t("The exhaustion level that kills."),
        choices=numbers(2, 10),
    ),
    Option(
        name="exhaustion_penalties",
        label=t("The tabletop's penalties apply"),
        help=t("The tabletop's own exhaustion penalties to rolls and speed apply."),
        choices=YES_OR_NO,
        is_fine_print=True,
    ),
    Option(
        name="exhaustion_save_penalty",
        label=t("Off a save, for each level"),
        help=t("Each level takes this off a save whose bonuses count."),
        choices=numbers(0, 5),
        is_fine_print=True,
    ),
    Option(
        name="exhaustion_disadvantage_from",
        label=t("Saves have disadvantage from level"),
        help=t("From this level, saves have disadvantage."),
        choices={OFF: t("Never"), **numbers(1, 9)},
        is_fine_print=True,
    ),
    Option(
        name="hp_limit_from",
        label=t("Maximum HP is halved from level"),
        help=t("From this level, maximum HP is halved."),
        choices={OFF: t("Never"), **numbers(1, 9)},
        is_fine_print=True,
    ),
    Option(
        name="rest_lifts_exhaustion",
        label=t("The sidecar lifts a level at a long rest"),
        help=t("A long rest removes one level, even if the tabletop does not."),
        choices=YES_OR_NO,
        is_fine_print=True,
    ),
    Option(
        name="revival_lifts_exhaustion",
        label=t("A revival lifts a level"),
        help=t("Coming back to life removes one level."),
        choices=YES_OR_NO,
        is_fine_print=True,
    ),
)
NPCS = (
    Option(
        name="npc_at_zero",
        label=t("At 0 HP an NPC"),
        help=t("What 0 HP does to an NPC."),
        choices={
            "dies": t("Dies"),
            "knocked_out": t("Is knocked out"),
            "makes_saves": t("Makes saves"),
        },
    ),
    Option(
        name="knock_out_is_fragile",
        label=t("Any knocked-out NPC dies if dropped"),
        help=t("A knocked-out NPC dies if it drops again, even one that makes saves."),
        choices=YES_OR_NO,
        is_fine_print=True,
    ),
)
TABLE_SETTINGS = (
    Option(
        name="rolls",
        label=t("Saves are rolled by"),
        help=t("Who rolls saves: players, or the sidecar at once."),
        choices={"players": t("The players"), "sidecar": t("The sidecar, at once")},
        table_setting=True,
    ),
    Option(
        name="npc_rolls",
        label=t("NPCs' saves are rolled by"),
        help=t("Who rolls NPCs' saves: the GM, or the sidecar at once."),
        choices={"gm": t("The GM"), "sidecar": t("The sidecar, at once")},
        table_setting=True,
    ),
    Option(
        name="hidden_saves",
        label=t("Death saves are secret"),
        help=t("Only the GM learns rolls, counters and the outcome."),
        choices=YES_OR_NO,
        table_setting=True,
    ),
    Option(
        name="npc_hp",
        label=t("NPCs' hit points"),
        help=t("Whether viewers and public cards get an NPC's HP, damage and DCs."),
        choices={"shown": t("Shown to players"), "hidden": t("Hidden from players")},
        table_setting=True,
    ),
    Option(
        name="confirm_death",
        label=t("Ask me before a character dies"),
        help=t("A player character's death waits for the GM."),
        choices=YES_OR_NO,
        table_setting=True,
    ),
    Option(
        name="language",
        label=t("Language"),
        help=t("The language of cards, buttons and the handout."),
        choices={tag: native_name(tag) for tag in LANGUAGES},
        table_setting=True,
    ),
)
GROUPS = (
    (t("Dropping to 0 HP"), DROPPING),
    (t("Death saves"), DEATH_SAVES),
    (t("Recovery"), RECOVERY),
    (t("Exhaustion and injuries"), COSTS),
    (t("What exhaustion does"), LEVELS),
    (t("NPCs"), NPCS),
    (t("The table's own settings"), TABLE_SETTINGS),
)
OPTIONS = {option.name: option for _, group in GROUPS for option in group}
