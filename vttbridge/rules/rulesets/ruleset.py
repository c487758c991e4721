"""Rule sets as data. No code asks for a preset by name."""

from typing import Literal

from attrs import field, frozen

from vttbridge.rules.dice import HOUR, Duration

LONGEST_RULE_FILE = 32_000  # Characters.
ROOM_FOR_OPTIONS = 4_000  # Besides, since a download adds those changed since the upload.
_1D4_HOURS = Duration(1, 4, HOUR)


@frozen
class RuleSet:
    """Everything that a table's rules decide. The defaults are the `standard` preset."""

    preset: str = "standard"

    # `option_table` describes each of these.
    unconscious_at_zero: bool = True
    overflow_kills: bool = True
    hit_failures: int = 1
    critical_failures: int = 2
    massive_damage_save: bool = False
    auto_crit: Literal["melee", "within_5ft", "off"] = "melee"

    death_saves: Literal["turn", "when_checked", "never"] = "turn"
    save_dc: int = 10
    rising_dc: int = 0
    save_modifiers: bool = False
    save_ability: Literal["off", "str", "dex", "con", "int", "wis", "cha"] = "off"
    successes: int = 3
    failure_cost: Literal["failure", "exhaustion"] = "failure"
    failures: int = 3
    natural_1_failures: int = 2

    last_success: Literal["stable", "up"] = "stable"
    medicine_dc: int | None = 10
    keep_failures: Literal["off", "short_rest", "long_rest"] = "off"
    stable_for: Duration = _1D4_HOURS
    knocked_out_for: Duration | None = None

    exhaustion_on_drop: bool = False
    exhaustion_save_dc: int | None = None
    exhaustion_timing: Literal["at_once", "after_combat"] = "at_once"
    injuries: Literal["off", "drop", "critical", "both"] = "off"
    system_shock: bool = False

    fatal_exhaustion: int = 6
    exhaustion_penalties: bool = True
    exhaustion_save_penalty: int = 0
    exhaustion_disadvantage_from: int | None = None
    hp_limit_from: int | None = None
    rest_lifts_exhaustion: bool = False
    revival_lifts_exhaustion: bool = False

    npc_at_zero: Literal["dies", "knocked_out", "makes_saves"] = "dies"
    knock_out_is_fragile: bool = False

    rolls: Literal["players", "sidecar"] = "players"
    npc_rolls: Literal["gm", "sidecar"] = "gm"
    hidden_saves: bool = False
    npc_hp: Literal["shown", "hidden"] = "hidden"
    confirm_death: bool = False
    language: str = "en"

    # The table's rule file, as it was written. The options above outrank its own.
    file: str = field(default="", repr=False, metadata={"private": True})
    file_name: str = field(default="", repr=False, metadata={"private": True})

    @property
    def counts_failures(self) -> bool:
        return self.failure_cost == "failure"

    @property
    def counts_successes(self) -> bool:
        return self.successes > 0 and self.death_saves != "never"

    def counts_exhaustion_apart(self, immune: tuple[str, ...]) -> bool:
        """A sheet is immune to exhaustion, which these rules need as their count."""
        return "exhaustion" in immune and not self.counts_failures

    @property
    def has_stable(self) -> bool:
        return self.last_success == "stable" or self.medicine_dc is not None


STANDARD = RuleSet()
