"""A table played with plain calls and loaded dice, through the real decoder and journal."""

import copy
from unittest.mock import patch

import msgpack
import pytest
from attrs import evolve

from tests.support.frames import hp, roll, sheet, sync, turn
from vttbridge.language import render
from vttbridge.rules.rulesets.options import preset_named, with_options
from vttbridge.rules.rulesets.rule_file import from_toml
from vttbridge.store.index import subjects_in_story, subjects_of
from vttbridge.tables.decide import consider
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.journal.stored import update_in
from vttbridge.tables.table import Header, Table
from vttbridge.tables.views.public import public_update
from vttbridge.tables.views.states import state_of
from vttbridge.wire.codec import to_msgpack
from vttbridge.wire.errors import Refusal
from vttbridge.wire.strict import to_request

SAM = {"id": "sam", "name": "Sam", "gm": False}


class Rows(list):
    """As much of a store as one table's commands read. It never waits."""

    async def append(self, table_id, row, *_, **__):
        self.extend([row])

    async def rows_after(self, table_id, seq, limit):
        return self[seq : seq + limit]

    async def last_seq(self, table_id):
        return len(self)

    async def rows_at(self, table_id, seqs):
        return [self[seq - 1] for seq in sorted(seqs, reverse=True)]

    async def seqs_about(self, table_id, creature_id, before, limit):
        rows, wanted = reversed(self[: before - 1]), subjects_in_story(creature_id)
        return [row.seq for row in rows if wanted & subjects_of(row.update)][:limit]


async def _inline(work, *arguments):
    return work(*arguments)


def at_once(coroutine):
    with patch("asyncio.to_thread", _inline), pytest.raises(StopIteration) as finished:
        coroutine.send(None)
    return finished.value.value


def as_viewer(row, table):
    return msgpack.unpackb(to_msgpack(public_update(update_in(row), table)))


def rule_set(rules, options):
    """`rules` is a preset, or the text of a rule file."""
    return with_options(from_toml(rules) if "=" in rules else preset_named(rules), options)


class Game:
    def __init__(self, rules="standard", **options):
        self.table = Table(Header(rule_set(rules, options)))
        self.rows = Rows()
        self.journal = Journal(self.rows, 1)
        self.dice = []  # The next faces to fall. Any further die shows 2.
        self.wall_clock = 0.0
        self.update = None
        self._turns = 0

    @classmethod
    def with_aria(cls, rules="standard", at=5, aria=None, **options):
        game = cls(rules, **options)
        game.send(sync(sheet(at, owners=["sam"], **(aria or {}))))
        return game

    @classmethod
    def with_aria_down(cls, rules="standard", aria=None, **options):
        game = cls.with_aria(rules, aria=aria, **options)
        game.hit(5)
        return game

    def fork(self):
        """The same game, to play on apart."""
        other = copy.copy(self)
        other.table = evolve(self.table, records=dict(self.table.records))
        other.rows = Rows(self.rows)
        other.journal = Journal(other.rows, 1)
        return other

    def send(self, frame):
        event = to_request({"id": f"e{self.table.seq + 1}", **frame})
        decided = at_once(consider(self.table, event, self.journal, self.roll_die, self.wall_clock))
        at_once(self.journal.append(self.table, decided))
        self.update = msgpack.unpackb(decided.sent.update)
        return self.update

    def refusal(self, frame):
        records = dict(self.table.records)
        with pytest.raises(Refusal) as refused:
            self.send(frame)
        assert self.table.records == records
        message = render(refused.value.message, self.table.header.rules.language)
        return f"{refused.value.code}: {message}"

    def sheet(self, at, creature="aria", **fields):
        known = self.table.records[creature].creature.profile
        return sheet(at, creature, **{"kind": known.kind, "max_hp": known.max_hp, **fields})

    def hit(self, damage, creature="aria", **fields):
        before = self.state(creature).hp
        after = self.sheet(max(0, before - damage), creature)
        return self.send(hp(after, before, damage=damage, **fields))

    def edit(self, creature="aria", **fields):
        before = self.state(creature).hp
        return self.send(hp(self.sheet(fields.pop("hp", before), creature, **fields), before))

    def turn(self, creature="aria", **fields):
        self._turns += 1
        return self.send(turn(self._turns, creature, **fields))

    def save(self, *dice):
        for die in dice:
            self.turn()
            self.send(roll(die))

    def do(self, text, **fields):
        return self.send({"type": "command", "text": text, **fields})

    def button(self, kind):
        """The frame that pressing this button, on the latest update's cards, would send."""
        found = next(
            b for c in self.update["cards"] for b in c.get("buttons", ()) if b["kind"] == kind
        )
        rest = {name: found[name] for name in ("selected", "prompt") if name in found}
        return {"type": "command", "text": found["command"], **rest}

    def creature(self, key="aria"):
        return self.table.records[key].creature

    def state(self, creature="aria"):
        return state_of(self.table.records[creature].creature, self.table.header.rules)

    def shows(self, creature="aria", **expected):
        state = self.state(creature)
        actual = {name: getattr(state, name) for name in expected if name != "awaiting"}
        if "awaiting" in expected:
            actual["awaiting"] = state.awaiting and (state.awaiting.check, state.awaiting.dc)
        assert actual == expected

    def said(self, audience="all"):
        return " ".join(c["text"] for c in self.update["cards"] if c["audience"] == audience)

    @property
    def written(self):
        return {name: s[name] for s in self.update["creatures"] for name in s["write"]}

    def as_viewer(self):
        return [as_viewer(row, self.table) for row in self.rows]

    def roll_die(self, sides):
        return min(sides, self.dice.pop(0) if self.dice else 2)
