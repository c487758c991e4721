"""A command after its verb has been read."""

from typing import Any

from attrs import evolve, frozen

from vttbridge.tables.commands.names import find, is_among
from vttbridge.tables.permissions import may_know_of, record_for, require_open, require_owner
from vttbridge.tables.scene import Scene
from vttbridge.tables.table import Record
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Command


@frozen
class Call:
    scene: Scene
    event: Command
    verb: str
    words: str
    is_for_anyone: bool = False  # A player may do it to a creature that is not theirs.
    past: Any = None  # What its verb `reads` in the journal.

    @property
    def names_someone(self) -> bool:
        return bool(self.words or self.event.selected)

    @property
    def is_whole_name(self) -> bool:
        profiles = (record.creature.profile for record in self.scene.table.records.values())
        return is_among(
            self.words, (*(each.name for each in profiles), *self.scene.table.header.gone)
        )

    def targets(self) -> list[Record]:
        """The creature named, or else those selected, if the sender may act on them now."""
        table, user = self.scene.table, self.event.user
        if self.words:
            known = {
                key: record.creature.profile
                for key, record in table.records.items()
                if may_know_of(user, record.creature)
            }
            records = [table.records[find(self.words, known, table.header.gone)]]
        elif self.event.selected:
            records = [record_for(user, table, key) for key in dict.fromkeys(self.event.selected)]
        else:
            raise Refusal("bad_command", f"Name a creature or select its token: {self.verb} NAME.")
        for record in records:
            if not self.is_for_anyone:
                require_owner(user, record.creature)
            require_open(self.event.prompt, record, user)
        return records

    def split_at(self, index: int) -> tuple["Call", list[str]]:
        """The same call with only the name that comes before a word, and the words from it on."""
        words = self.words.split()
        return evolve(self, words=" ".join(words[:index]).rstrip(",")), words[index:]

    def require_gm(self) -> None:
        if not self.event.user.gm:
            raise Refusal("forbidden", f"Only the GM may use {self.verb} like that. Try help.")
