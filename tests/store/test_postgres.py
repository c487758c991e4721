"""What only PostgreSQL can get wrong."""

import asyncio
import traceback

import pytest

from tests.support.postgres import PASSWORD, free_port
from vttbridge.rules.rulesets.ruleset import STANDARD
from vttbridge.store.contract import Fenced, Headcount, Row, StoreDown, StoreError
from vttbridge.store.location import open_store
from vttbridge.tables.keys import create_table


async def refusal_of(url):
    with pytest.raises(StoreError) as refused:
        async with open_store(url):
            pass
    return refused.value


async def test_a_newer_format_is_refused_by_name(cluster):
    url = cluster.empty_database()
    async with open_store(url):
        cluster.sql("UPDATE vttbridge.store SET format = 99", url)
    assert "has store format 99" in str(await refusal_of(url))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://sidecar:s3cret@127.0.0.1:{port}/postgres", "authentication failed"),
        ("postgresql://sidecar:{right}@127.0.0.1:{port}/absent", '"absent" does not exist'),
        ("postgresql://sidecar:s3cret@127.0.0.1:{closed}/postgres", "Connect call failed"),
        ("postgresql://127.0.0.1:{port}/postgres?user=sidecar&password=s3cret", "authentication"),
        ("postgresql://127.0.0.1:{port}/postgres?password=a&s3cret", "cannot be read"),
        ("postgresql://sidecar:s3cret/x@127.0.0.1:{port}/postgres", "percent-encode"),
        ("postgresql://sidecar:x@s3cret@127.0.0.1:{port}/postgres", "percent-encode"),
        ("postgresql://sidecar:s3cret#x@127.0.0.1:{port}/postgres", "percent-encode"),
        ("postgresql://sidecar:[s3cret]@127.0.0.1:{port}/postgres", "percent-encode"),
        ("postgresql://sidecar:s3cret", "cannot be read"),
        ("postgresql+asyncpg://sidecar:s3cret@127.0.0.1/postgres", "starts postgresql://"),
        ("host=127.0.0.1 password=s3cret", "starts postgresql://"),
    ],
)
async def test_an_error_names_its_cause_and_never_the_password(cluster, url, cause):
    error = await refusal_of(url.format(port=cluster.port, closed=free_port(), right=PASSWORD))
    assert cause in str(error)
    everything = "".join(traceback.format_exception(error))
    assert "s3cret" not in everything
    assert PASSWORD not in everything


async def test_news_comes_with_a_hint(cluster):
    url = cluster.empty_database()
    async with open_store(url) as store, open_store(url) as other:
        await store.node.enrol()
        await create_table(store, "game", STANDARD)
        table_id = (await store.find_table("game")).id
        await store.node.attend(table_id, Headcount(consoles=1))
        assert not store.node.hint.is_set()
        await other.append(table_id, Row(1, "e1", b"", b""), None)
        await asyncio.wait_for(store.node.hint.wait(), 30)


async def test_a_database_that_falls_silent_is_given_up_on_and_found_again(cluster):
    url = cluster.empty_database()
    async with open_store(url) as store:
        await create_table(store, "game", STANDARD)
        table_id, row = (await store.find_table("game")).id, Row(1, "e1", b"", b"")
        await store.node.enrol()
        with cluster.frozen():
            attempts = (store.append(table_id, row, None), store.node.beat(), store.tables())
            outcomes = await asyncio.gather(*attempts, return_exceptions=True)
        assert [type(outcome) for outcome in outcomes] == [StoreDown] * 3
        await store.append(table_id, row, None)
        assert await store.node.beat()


async def test_a_node_that_is_ahead_of_the_database_leaves_no_gap(cluster):
    async with open_store(cluster.empty_database()) as store:
        await create_table(store, "game", STANDARD)
        with pytest.raises(Fenced):
            await store.append((await store.find_table("game")).id, Row(2, "e", b"", b""), None)


async def test_each_restore_of_one_dump_gets_its_own_epoch(cluster):
    url = cluster.empty_database()

    async def epoch():
        async with open_store(url) as store:
            await store.node.enrol()
            return (await store.find_table("game")).epoch

    async with open_store(url) as store:
        await create_table(store, "game", STANDARD)
    epochs = [await epoch()]
    assert await epoch() == epochs[0]
    cluster.run("pg_dump", "--format=custom", "--file=dump", url)
    for _ in range(2):
        cluster.run("pg_restore", "--clean", "--dbname", url, "dump")
        epochs.append(await epoch())
    assert len(set(epochs)) == 3
