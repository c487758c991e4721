"""From a connector's memory onto its tabletop: the changes that are due, and the messages."""

from attrs import evolve, frozen

from vttbridge.client import Client
from vttbridge.client.backlog import sheets_in
from vttbridge.connector.author import Author
from vttbridge.connector.ledger import Ledger
from vttbridge.connector.memory import Memory
from vttbridge.connector.reports import Reports


@frozen
class Delivery:
    author: Author
    client: Client
    memory: Memory
    reports: Reports

    async def step(self) -> bool:
        """Gives whether there was anything to do."""
        did_any = False
        for creature, ledger in list(self.memory.records.items()):
            if (ledger.due or ledger.must_clamp) and creature in self.reports.in_play:
                did_any |= await self._apply(creature, ledger)
        return await self._say_one() or did_any

    async def _apply(self, creature: str, ledger: Ledger) -> bool:
        """A state is out of date, and waits, while a later report of its sheet has no answer."""
        status, backlog = self.client.status, self.memory.backlog
        if status == "standby":
            return False
        unanswered = (sheet.id for event in backlog.events.values() for sheet in sheets_in(event))
        is_due = ledger.due is not None and status == "connected" and creature not in unanswered
        change = ledger.next_change(may_take_due=is_due)
        if change is None:
            return False
        before, epoch = evolve(ledger), backlog.epoch
        if change != ledger.applied:
            await self.author.apply(change)
        ledger.note_applied(change, before, was_due=is_due and epoch == backlog.epoch)
        return True

    async def _say_one(self) -> bool:
        """One at a time, so that a crash repeats at most one, and a change never waits long."""
        if not self.memory.unsaid:
            return False
        await self.author.say(self.memory.unsaid[0])
        del self.memory.unsaid[0]
        return True
