"""Who may come to a table. Running servers notice each change."""

from attrs import evolve

from vttbridge.store.contract import Store, TableInfo, new_epoch


async def set_suspended(store: Store, info: TableInfo, suspended: bool) -> None:
    await store.update_table(evolve(info, suspended=suspended), only=["suspended"])


async def rebind(store: Store, info: TableInfo, world: str | None) -> None:
    """To that world, or else to the next that connects, other than the one that it leaves."""
    former_world = None if world else info.world or info.former_world
    # With a new epoch, since what the new world's sheets have seen says nothing of this table.
    moved = evolve(info, world=world, former_world=former_world, epoch=new_epoch())
    await store.update_table(moved, only=["world", "former_world", "epoch"])
