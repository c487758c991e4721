"""A store that has lost its past takes the sheets as they stood, and rules on none of it again."""

import pytest

ARIA = {"id": "aria", "name": "Aria", "kind": "pc", "hp": 12, "max_hp": 20}


@pytest.fixture
def restored(server):
    async def join(rules="standard", **options):
        peer = await server.join(await server.create_table(rules, **options))
        await peer.ask({"type": "sync", "creatures": [{**ARIA, "features": ["death_ward"]}]})
        return peer

    return join


def baseline(**fields):
    return {"type": "sync", "baseline": True, "creatures": [{**ARIA, "hp": 0, **fields}]}


async def test_a_hit_goes_on_top_of_it(restored):
    peer = await restored()
    taken = await peer.ask(baseline(status="dying", failures=1))
    hit = await peer.ask({"type": "hp", "creature": {**ARIA, "hp": 0}, "damage": 3})
    assert [(card["audience"], card["kind"]) for card in taken["cards"]] == [("gm", "warning")]
    assert (hit["creatures"][0]["failures"], hit["creatures"][0]["hp"]) == (2, 0)


@pytest.mark.parametrize(
    ("fields", "status", "has_timer"),
    [
        ({"status": "dead"}, "dead", False),
        ({"status": "stable"}, "stable", True),
        ({"status": "knocked_out", "hp": 1}, "knocked_out", True),
        ({"status": "dead", "hp": 5}, "up", False),
        ({"kind": "npc"}, "dead", False),
        ({"id": "new", "name": "New", "status": "stable"}, "stable", True),
    ],
)
async def test_it_announces_nothing_again(restored, fields, status, has_timer):
    taken = await (await restored()).ask(baseline(**fields))
    [state] = taken["creatures"]
    assert (state["status"], state["write"], "wakes_in" in state) == (status, [], has_timer)
    assert taken["cards"] == []


async def test_a_drop_is_not_charged_again(restored):
    taken = await (await restored("deadlier")).ask(baseline(exhaustion=1))
    assert [(s["status"], s["exhaustion"]) for s in taken["creatures"]] == [("dying", 1)]


async def test_exhaustion_that_was_due_and_has_come_since_does_not_come_again(restored):
    peer = await restored(exhaustion_on_drop=True, exhaustion_timing="after_combat")
    await peer.ask({"type": "turn", "creature": "aria", "turn": "1"})
    await peer.ask({"type": "hp", "creature": {**ARIA, "hp": 0, "features": []}, "damage": 12})
    await peer.ask(baseline(status="dying", exhaustion=1))
    await peer.ask({"type": "combat_end"})
    sheets = await peer.ask({"type": "get_sheets"})
    assert sheets["creatures"][0]["exhaustion"] == 1


async def test_a_fatal_count_waits_for_the_gm(restored):
    [state] = (await (await restored()).ask(baseline(status="dying", failures=3)))["creatures"]
    assert (state["status"], state["awaiting"]["check"]) == ("dying", "confirm")


async def test_a_creature_that_the_store_has_right_keeps_what_it_owes(restored):
    peer = await restored()
    await peer.ask(baseline(status="dying"))
    await peer.ask({"type": "turn", "creature": "aria", "turn": "1"})
    again = await peer.ask(baseline(status="dying"))
    assert (again["creatures"], again["cards"]) == ([], [])
