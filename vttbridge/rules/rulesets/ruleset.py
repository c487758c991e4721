"""Rule sets as data. No code asks for a preset by name."""

from typing import Literal

from attrs import evolve, field, frozen

from vttbridge.rules.dice import Duration

LONGEST_RULE_FILE = 32_000  # Characters.
MINUTE = 60
HOUR = 60 * MINUTE
_1D4_HOURS = Duration(1, 4, HOUR)


@frozen
class RuleSet:
    """Everything that a table's rules decide. The defaults are the `standard` preset."""

    preset: str = "standard"

    # What makes one preset differ from another.
    unconscious_at_zero: bool = True
    failure_cost: Literal["failure", "exhaustion"] = "failure"
    last_success: Literal["stable", "up"] = "stable"
    overflow_kills: bool = True
    fatal_exhaustion: int = 6
    hp_limit_from: int | None = None
    exhaustion_penalties: bool = True
    rest_lifts_exhaustion: bool = False
    medicine_dc: int | None = 10
    stable_for: Duration = _1D4_HOURS
    knocked_out_for: Duration | None = None  # None: a knock-out leaves it stable at 0 HP.
    knock_out_is_fragile: bool = False  # Even an NPC that makes saves dies if it drops again.

    # `options` describes those that a table may change.
    rolls: Literal["players", "sidecar"] = "players"
    npc_at_zero: Literal["dies", "knocked_out", "makes_saves"] = "dies"
    massive_damage_save: bool = False
    save_dc: int = 10
    successes: int = 3
    failures: int = 3
    natural_1_failures: int = 2
    save_modifiers: bool = False
    auto_crit: Literal["melee", "within_5ft", "off"] = "melee"
    exhaustion_on_drop: bool = False
    keep_failures: Literal["off", "short_rest", "long_rest"] = "off"
    hidden_saves: bool = False
    confirm_death: bool = False
    npc_hp: Literal["shown", "hidden"] = "shown"
    npc_rolls: Literal["gm", "sidecar"] = "gm"
    exhaustion_timing: Literal["at_once", "after_combat"] = "at_once"
    exhaustion_save_dc: int | None = None
    rising_dc: int = 0
    system_shock: bool = False
    injuries: Literal["off", "drop", "critical", "both"] = "off"

    language: str = "en"

    # What exhaustion does in each edition.
    exhaustion_save_penalty: int = 0  # For each level.
    exhaustion_disadvantage_from: int | None = None
    revival_lifts_exhaustion: bool = False

    # The table's rule file, as it was written. The options above outrank its own.
    file: str = field(default="", repr=False, metadata={"private": True})

    @property
    def counts_failures(self) -> bool:
        return self.failure_cost == "failure"

    def counts_exhaustion_apart(self, immune: tuple[str, ...]) -> bool:
        """A sheet is immune to exhaustion, which these rules need as their count."""
        return "exhaustion" in immune and not self.counts_failures

    @property
    def has_stable(self) -> bool:
        return self.last_success == "stable" or self.medicine_dc is not None


STANDARD = RuleSet()
_SRD = evolve(STANDARD, save_modifiers=True, auto_crit="within_5ft")
SRD_2014 = evolve(_SRD, preset="srd-2014", exhaustion_disadvantage_from=3)
SRD_2024 = evolve(
    _SRD,
    preset="srd-2024",
    knocked_out_for=Duration(1, 1, HOUR),
    exhaustion_save_penalty=2,
    revival_lifts_exhaustion=True,
)
DEADLIER = RuleSet(
    preset="deadlier",
    unconscious_at_zero=False,
    failure_cost="exhaustion",
    last_success="up",
    overflow_kills=False,
    fatal_exhaustion=4,
    hp_limit_from=2,
    exhaustion_penalties=False,
    rest_lifts_exhaustion=True,
    medicine_dc=None,
    knocked_out_for=Duration(2, 6, MINUTE),
    knock_out_is_fragile=True,
    natural_1_failures=1,
    auto_crit="off",
    exhaustion_on_drop=True,
)

PRESETS = {rules.preset: rules for rules in (STANDARD, SRD_2014, SRD_2024, DEADLIER)}
