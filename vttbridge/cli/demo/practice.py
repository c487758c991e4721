"""`vttbridge demo --web`: the practice table, in a store and on a port of its own."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from attrs import evolve, frozen

from vttbridge.cli.shell.links import base_url, console_link, socket_url
from vttbridge.cli.shell.process import listen, open_in_browser, stop_signal
from vttbridge.cli.shell.terminal import fail
from vttbridge.client import Client, Command, Refused, Sheet, Sync, Time, new_id
from vttbridge.language import ENGLISH
from vttbridge.rules.dice import HOUR, Dice
from vttbridge.rules.rulesets.options import label
from vttbridge.rules.rulesets.ruleset import STANDARD
from vttbridge.server.app import serving
from vttbridge.server.owner.key import BadKeyFile, KeyFile
from vttbridge.store.contract import Store, StoreError
from vttbridge.store.location import data_folder, open_store
from vttbridge.tables.keys import PRACTICE_WORLD, Keys, add_keys, create_table

PRACTICE_PORT = 8721
TABLE = "practice"
FIRST_MORNING = 8 * HOUR
CAST = (
    Sheet(id="pc1", name="Aria", kind="pc", hp=9, max_hp=24, con_save=1),
    Sheet(id="pc2", name="Borin", kind="pc", hp=31, max_hp=31, con_save=5),
    Sheet(id="pc3", name="Cleo", kind="pc", hp=11, max_hp=22, con_save=2),
    Sheet(id="pc4", name="Dax", kind="pc", hp=17, max_hp=28, features=("relentless_endurance",)),
    Sheet(id="npc1", name="Goblin", kind="npc", hp=7, max_hp=7),
    Sheet(id="npc2", name="Zombie", kind="npc", hp=22, max_hp=22, features=("undead_fortitude",)),
)


@frozen
class Practice:
    """The practice table, while it is being served."""

    base: str
    keys: Keys
    rules: str

    @property
    def gm_link(self) -> str:
        return console_link(self.base, TABLE, self.keys.gm_key)

    @property
    def viewer_link(self) -> str:
        return console_link(self.base, TABLE, self.keys.viewer_key)

    @property
    def overlay_link(self) -> str:
        return self.viewer_link.replace("/#", "/overlay#", 1)


async def practise(
    host: str, port: int, change: Command | None, dice: Dice, *, browse: bool
) -> None:
    stop, location = stop_signal(), data_folder() / "practice.sqlite3"
    async with practice_table(location, host, port, change, dice) as practice:
        print(
            f"The practice table is serving at {practice.base}. Ctrl-C stops it.\n"
            f"  GM console   {practice.gm_link}\n"
            f"  Viewer link  {practice.viewer_link}\n"
            f"  Overlay      {practice.overlay_link}\n"
            f"Rules: {practice.rules}. The party is kept in {location}",
            flush=True,
        )
        if browse:
            open_in_browser(practice.gm_link)
        await stop.wait()


@asynccontextmanager
async def practice_table(
    location: Path,
    host: str,
    port: int,
    change: Command | str | None,
    dice: Dice,
    language: str = ENGLISH,
) -> AsyncIterator[Practice]:
    """`change` is a `rules` command, or its words. With none, the table keeps its rules."""
    if isinstance(change, str):
        change = Command(id=new_id(), text=f"rules {change}") if change else None
    async with open_store(str(location)) as store, AsyncExitStack() as stack:
        port = await listen(stack, serving(store, host, port, dice=dice), host, port)
        base, keys = base_url(host, port), await _keys(store, location, language)
        yield Practice(base, keys, await _lay_table(socket_url(base), keys, change))


async def _keys(store: Store, location: Path, language: str) -> Keys:
    """The same at each start, since they follow from a secret that is kept beside the store."""
    if not await store.find_table(TABLE):
        await create_table(store, TABLE, evolve(STANDARD, language=language), world=PRACTICE_WORLD)
    try:
        secret = KeyFile(location.with_suffix(".key")).read_or_make()
    except BadKeyFile as error:
        raise StoreError(str(error)) from error
    info = await store.find_table(TABLE)
    assert info
    keys = await add_keys(store, info, ["gm", "viewer"], secret)
    return Keys(TABLE, keys["gm"], keys["viewer"])


async def _lay_table(url: str, keys: Keys, change: Command | None) -> str:
    """Set the rules and seat a first party. Returns the words for the rules in force."""
    async with Client(url, table=TABLE, key=keys.gm_key, role="console") as console:
        rules, is_new = console.welcome.rules, console.welcome.clock is None
        if change:
            try:
                update = await console.send(change)
            except Refused as refusal:
                fail(str(refusal))
            rules = update.rules or rules
        if is_new:
            async with Client(url, table=TABLE, key=keys.gm_key) as tabletop:
                await tabletop.send(Sync(id=new_id(), creatures=CAST))
                await tabletop.send(Time(id=new_id(), seconds=FIRST_MORNING))
        if not console.welcome.tracker:
            await console.send(Command(id=new_id(), text="tracker on"))
    return label(rules)
