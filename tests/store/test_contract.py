"""What every store promises. Each test runs on SQLite and on PostgreSQL."""

import asyncio

import msgpack
import pytest
from attrs import evolve

from vttbridge.store.contract import (
    Checkpoint,
    Company,
    Conflict,
    Fenced,
    Headcount,
    News,
    Row,
    StoreDown,
    StoreError,
    TableInfo,
)
from vttbridge.store.location import open_store

AWKWARD = "a\0'; DROP TABLE journal; -- $1 ?1 \\ 龍 🐉"
TABLETOP = Headcount(tabletops=1)


def row(seq, event_id=None, update=b"update"):
    return Row(seq, event_id or f"e{seq}", update, b"change\0")


async def make(store, name="game"):
    return await store.create_table(TableInfo(name=name, epoch="1", keys={"h": "gm"}), b"header")


async def pages_of(*pages):
    for page in pages:
        if isinstance(page, Exception):
            raise page
        yield page


@pytest.fixture
async def store(location):
    async with open_store(location) as store:
        await store.node.enrol()
        yield store


@pytest.fixture
async def other(store, location):
    """A second node on the same store."""
    async with open_store(location) as other:
        await other.node.beat()
        yield other


async def test_tables_are_found_by_name_and_a_name_is_taken_once(store):
    second, first = await make(store, "b"), await make(store, "a")
    assert await store.find_table("b") == second
    assert await store.find_table("B") is None
    assert await store.tables() == [first, second]
    with pytest.raises(StoreError, match="already a table called “a”"):
        await make(store, "a")


async def test_an_update_saves_only_what_it_names(store):
    info = await make(store)
    changed = evolve(info, keys={"new": "viewer"}, world="w", epoch="2", suspended=True)
    await store.update_table(changed, only=["suspended"])
    assert await store.find_table("game") == evolve(info, suspended=True)
    await store.update_table(changed)
    assert await store.find_table("game") == changed


async def test_one_world_wins_a_table(store, other):
    info = await make(store)
    worlds = await asyncio.gather(store.bind_world(info.id, "a"), other.bind_world(info.id, "b"))
    assert set(worlds) == {(await store.find_table("game")).world}


async def test_any_text_comes_back_as_it_went_in(store):
    info = await make(store, AWKWARD)
    assert await store.bind_world(info.id, AWKWARD) == AWKWARD
    assert await store.find_table(AWKWARD) == evolve(info, world=AWKWARD)
    checkpoint = Checkpoint(0, b"\0", {AWKWARD: b"\0\xff"})
    await store.append(info.id, row(1, AWKWARD), checkpoint)
    assert await store.row_for(info.id, AWKWARD) == row(1, AWKWARD)
    assert await store.row_for(info.id, "a") is None
    assert await store.checkpoint(info.id) == checkpoint


@pytest.mark.parametrize("rival", [row(1, "another id"), row(2, "e1")])
async def test_a_seq_or_an_id_is_used_once_and_a_conflict_writes_nothing(store, rival):
    info, neighbour = await make(store), await make(store, "neighbour")
    await store.append(info.id, row(1), None)
    outcomes = await asyncio.gather(
        store.append(info.id, rival, Checkpoint(1, b"no", {"aria": b"no"})),
        store.append(neighbour.id, row(1), None),
        return_exceptions=True,
    )
    assert [type(outcome) for outcome in outcomes] == [Conflict, type(None)]
    assert await store.rows_after(info.id, 0, 10) == [row(1)]
    assert await store.checkpoint(info.id) == Checkpoint(0, b"header", {})


async def test_of_two_nodes_racing_for_each_seq_exactly_one_wins(store, other):
    tables = [await make(store, f"t{number}") for number in range(20)]
    racing = [store.append(info.id, row(1, "ours"), None) for info in tables]
    racing += [other.append(info.id, row(1, "theirs"), None) for info in reversed(tables)]
    outcomes = await asyncio.gather(*racing, return_exceptions=True)
    for info, ours, theirs in zip(tables, outcomes, reversed(outcomes), strict=False):
        assert {type(ours), type(theirs)} == {Conflict, type(None)}
        assert await store.rows_after(info.id, 0, 9) == [row(1, "theirs" if ours else "ours")]


async def test_checkpoints_add_change_and_remove_records(store):
    info = await make(store)
    await store.append(info.id, row(1), Checkpoint(0, b"one", {"a": b"1", "b": b"1", "c": b"1"}))
    await store.append(info.id, row(2), Checkpoint(1, b"two", {"a": b"2", "b": None, "d": None}))
    await store.append(info.id, row(3), Checkpoint(2, b"three", {}))
    assert await store.checkpoint(info.id) == Checkpoint(2, b"three", {"a": b"2", "c": b"1"})


@pytest.mark.parametrize("is_indexed", [False, True])
async def test_a_search_reaches_across_a_long_history(store, is_indexed):
    def update(seq):
        creatures = [{"id": "aria"}] if seq in (1, 127, 128, 1500, 1501, 2500) else []
        cards = [{"kind": "rules" if seq == 700 else "info"}]
        return msgpack.packb({"creatures": creatures, "cards": cards})

    async def search(creature_id):
        found = [2**31 - 1]
        while page := await store.seqs_about(table_id, creature_id, found[-1], 50):
            found += page
        return found[1:]

    rows = [row(seq, update=update(seq)) for seq in range(1, 2502)]
    info = TableInfo(name="game", epoch="1", keys={})
    await store.import_table(info, Checkpoint(2431, b"", {}), pages_of(rows))
    table_id, tail = (await store.find_table("game")).id, range(2501, 2431, -1)
    assert await store.rows_at(table_id, [2, 3, 9999]) == [rows[2], rows[1]]
    assert await store.rows_after(table_id, 7, 2) == rows[7:9]
    if is_indexed:
        await store._index.catch_up()
        assert await search("aria") == [*tail, 1501, 1500, 700, 128, 127, 1]
        assert await search(None) == [*tail, 1501, 1500, 700, 128, 127, 1]
        assert await search("borin") == [*tail, 700]
        assert await store.seqs_about(table_id, "aria", 1501, 2) == [1500, 700]
    else:
        assert await search("aria") == [*range(2501, 0, -1)]


async def test_a_deleted_table_takes_no_append_and_its_id_is_never_reused(store):
    info = await make(store)
    await store.append(info.id, row(1), Checkpoint(0, b"", {"aria": b"1"}))
    await store.delete_table(info.id)
    for seq in (1, 2):
        with pytest.raises(Fenced):
            await store.append(info.id, row(seq), None)
    with pytest.raises(Fenced):
        await store.checkpoint(info.id)
    with pytest.raises(Fenced):
        await store.update_table(info)
    assert await store.rows_after(info.id, 0, 10) == []
    assert (await make(store)).id != info.id


async def test_an_import_that_breaks_off_changes_nothing(store):
    info = await make(store)
    await store.append(info.id, row(1), None)
    broken = pages_of([row(1, "imported")], StoreDown("the source went away"))
    with pytest.raises(StoreDown):
        await store.import_table(info, Checkpoint(0, b"", {}), broken)
    assert await store.tables() == [info]
    assert await store.rows_after(info.id, 0, 10) == [row(1)]
    assert await store.rows_after(info.id + 1, 0, 10) == []


async def test_one_node_holds_a_lease_and_only_it_may_append_as_the_tabletop(store, other):
    info = await make(store)
    assert await store.node.attend(info.id, TABLETOP) == Company(1, "ours")
    assert await other.node.attend(info.id, TABLETOP) == Company(2, "theirs")
    with pytest.raises(Fenced):
        await other.append(info.id, row(1), None, needs_lease=True)
    await store.append(info.id, row(1), None, needs_lease=True)

    assert await store.node.attend(info.id, Headcount(viewers=3)) == Company(1, None)
    assert await other.node.attend(info.id, TABLETOP) == Company(1, "ours")
    with pytest.raises(Fenced):
        await store.append(info.id, row(2), None, needs_lease=True)
    assert await store.headcounts() == {info.id: Headcount(tabletops=1, viewers=3)}


async def test_nodes_asking_for_a_lease_at_once_do_not_both_get_it(store, other):
    for number in range(20):
        info = await make(store, f"t{number}")
        both = await asyncio.gather(*(s.node.attend(info.id, TABLETOP) for s in (store, other)))
        assert {company.lease for company in both} == {"ours", "theirs"}


async def test_a_silent_node_is_reaped_and_learns_of_it(store, other, monkeypatch):
    info = await make(store)
    await store.node.attend(info.id, TABLETOP)
    await other.node.attend(info.id, TABLETOP)
    await other.node.reap()
    assert await store.node.beat()

    monkeypatch.setattr("vttbridge.store.node.LEASE_SECONDS", 0)
    await asyncio.sleep(0.01)
    await other.node.reap()
    assert await other.node.news() == {News(info.id, only_entries=False)}
    assert await other.node.attend(info.id, TABLETOP) == Company(1, "ours")
    with pytest.raises(Fenced):
        await store.append(info.id, row(1), None, needs_lease=True)
    with pytest.raises(StoreDown):
        await store.node.attend(info.id, TABLETOP)
    assert not await store.node.beat()
    assert await store.node.attend(info.id, TABLETOP) == Company(2, "theirs")


async def test_a_node_hears_once_of_what_others_do_at_its_tables_and_of_nothing_else(store, other):
    info, elsewhere = await make(store), await make(store, "elsewhere")
    await store.node.attend(info.id, TABLETOP)
    await store.append(info.id, row(1), Checkpoint(0, b"", {}))
    await other.append(elsewhere.id, row(1), None)
    assert await store.node.news() == set()

    await other.append(info.id, row(2), None)
    assert await store.node.news() == {News(info.id, only_entries=True)}
    for change in (
        other.node.attend(info.id, TABLETOP),
        other.node.attend(info.id, Headcount()),
        other.update_table(evolve(info, suspended=True)),
        other.delete_table(info.id),
    ):
        await change
        assert await store.node.news() == {News(info.id, only_entries=False)}
    assert await store.node.news() == set()


async def test_a_shared_commit_is_news_of_each_table_that_gained_an_entry(store, other):
    quiet, first, refused, last = [await make(store, f"t{number}") for number in range(4)]
    for info in (refused, quiet):
        await other.append(info.id, row(1), None)
    for info in (quiet, first, refused, last):
        await store.node.attend(info.id, TABLETOP)
    appends = [other.append(info.id, row(1), None) for info in (first, refused, last)]
    await asyncio.gather(*appends, return_exceptions=True)
    assert await store.node.news() == {News(info.id, only_entries=True) for info in (first, last)}


async def test_processes_may_open_an_empty_store_together(location):
    async def start(name):
        async with open_store(location) as store:
            await make(store, name)

    await asyncio.gather(*map(start, "abcdef"))
    async with open_store(location) as store:
        assert [info.name for info in await store.tables()] == list("abcdef")
