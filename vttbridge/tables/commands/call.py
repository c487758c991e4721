"""A command after its verb has been read."""

from typing import Any

from attrs import evolve, frozen

from vttbridge.language import Text, joined, t
from vttbridge.tables.commands.names import Names
from vttbridge.tables.permissions import may_know_of, owns, record_for, require_open, require_owner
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
    usage: Text  # How to type this verb.
    names: Names  # Of those whom the sender may know of.
    is_for_anyone: bool = False  # A player may do it to a creature that is not theirs.
    past: Any = None  # What its verb `reads` in the journal.

    @property
    def names_someone(self) -> bool:
        return bool(self.words or self.event.selected)

    @property
    def is_whole_name(self) -> bool:
        return self.names.is_whole(self.words)

    def targets(self) -> list[Record]:
        """The creatures named, or else those selected, if the sender may act on them now."""
        table, user = self.scene.table, self.event.user
        ids = self.names.find_all(self.words) if self.words else self.event.selected
        records = [record_for(user, table, key) for key in dict.fromkeys(ids)] or self._own()
        for record in records:
            if not self.is_for_anyone:
                require_owner(user, record.creature)
            require_open(self.event.prompt, record, user)
        return records

    def split_at(self, index: int) -> tuple["Call", list[str]]:
        """The same call with only the name that comes before a word, and the words from it on."""
        words = self.words.split()
        return evolve(self, words=" ".join(words[:index]).rstrip(",")), words[index:]

    def last_word(self) -> tuple["Call", str]:
        """The call with only its name, and the one word that must follow that."""
        if not self.words or self.is_whole_name:
            raise self.mistyped()
        call, [word] = self.split_at(-1)
        return call, word

    def clauses(self) -> list["Call"]:
        """One for each part between semicolons."""
        parts = filter(None, map(str.strip, self.words.split(";")))
        return [evolve(self, words=part) for part in parts] or [self]

    def without(self, last_word: str) -> tuple["Call", bool]:
        """The call without that word at its end, and whether it was there."""
        call, last = self.split_at(-1)
        is_there = [*map(str.lower, last)] == [last_word] and not self.is_whole_name
        return (call, True) if is_there else (self, False)

    def mistyped(self) -> Refusal:
        return Refusal("bad_command", self.usage)

    def require_gm(self) -> None:
        if not self.event.user.gm:
            text = t("Only the GM may use {verb} like that. Try help.", verb=self.verb)
            raise Refusal("forbidden", text)

    def _own(self) -> list[Record]:
        """A player need not name their only creature, or their only one that is down."""
        user = self.event.user
        if not (user.gm or self.is_for_anyone):
            own = [each for each in self.scene.table.records.values() if owns(user, each.creature)]
            down = [each for each in own if _is_down(each)]
            if len(likeliest := down or own) == 1:
                return likeliest
        raise Refusal("bad_command", joined([t("Name a creature."), self.usage]))


def known_to_sender(scene: Scene) -> Names:
    known = {
        key: record.creature.profile
        for key, record in scene.table.records.items()
        if may_know_of(scene.event.user, record.creature)
    }
    gone = [each.name for each in scene.header.gone if each.was_known or scene.event.user.gm]
    return Names(known, gone)


def _is_down(record: Record) -> bool:
    shown = record.creature.as_shown()
    return bool(shown.owed) or shown.status not in ("up", "dead")
