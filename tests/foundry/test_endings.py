"""What ends, or is suspended, when its holder falls."""

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.foundry.game import DOWN
from tests.foundry.world import feat

pytestmark = in_browser

ON = "actor($[0]).appliedEffects.map(({name}) => name).filter((name) => name.startsWith('*'))"


def giving(name, *, transfer):
    return feat(name, effect={"name": f"*{name}", "transfer": transfer})


async def test_healing_brings_back_an_aura_and_only_undo_the_rest(gm):
    own = [giving(name, transfer=True) for name in ("Rage", "Aura of Protection")]
    await gm.give("Aria", *own, giving("Warding Bond", transfer=False))
    await gm.apply_effect("Aria", "Warding Bond", "Borin")
    await gm.apply_effect("Aria", "Aura of Protection", "Captain")
    await gm.add_effect("Aria", {"name": "*Bless", "statuses": ["concentrating"]})

    async def effects():
        return [sorted(await gm.read(ON, name)) for name in ("Aria", "Borin", "Captain")]

    aura, everything = ["*Aura of Protection"], await effects()
    await gm.damage("Captain", 12)
    assert await effects() == everything  # The aura is not the Captain's own.
    await gm.damage("Aria", 20)
    assert await effects() == [[], [], []]
    await gm.heal("Aria", 1)
    assert await effects() == [aura, [], aura]
    await gm.type("/dying undo")
    assert await effects() == [[], [], []]
    await gm.type("/dying undo")
    assert await effects() == everything


async def test_undo_gives_back_what_a_rule_files_stun_ended(game, gm):
    file = """[features.reel]
        name = "Reel"
        held_by = "everyone"
        reactions = [{ on = "hit", then = { conditions = ["stunned"] } }]"""
    await game.table.ask({"type": "command", "text": "rules", "file": file})
    await gm.add_effect("Aria", {"name": "*Bless", "statuses": ["concentrating"]})
    await gm.damage("Aria", 1)
    assert await gm.read(ON, "Aria") == []
    await gm.type("/dying undo")
    assert await gm.read(ON, "Aria") == ["*Bless"]


async def test_what_ends_at_zero_ends_for_one_who_fights_on_and_nothing_else_does(gm):
    await gm.type("/dying rules deadlier")
    await gm.give("Aria", giving("Rage", transfer=True), giving("Warding Bond", transfer=False))
    await gm.give("Borin", giving("Gaseous Form", transfer=False))
    await gm.apply_effect("Aria", "Warding Bond", "Borin")
    await gm.apply_effect("Borin", "Gaseous Form", "Aria")
    await gm.add_effect("Aria", {"name": "*Bless", "statuses": ["concentrating"]})

    async def effects():
        return [sorted(await gm.read(ON, name)) for name in ("Aria", "Borin")]

    everything = [["*Bless", "*Gaseous Form", "*Rage"], ["*Warding Bond"]]
    await gm.damage("Aria", 20)
    assert await effects() == [["*Bless", "*Rage"], []]
    await gm.type("/dying undo")
    assert await effects() == everything

    await gm.damage("Aria", 20)
    await gm.apply_effect("Aria", "Warding Bond", "Captain")
    await gm.type("/dying save Aria 15")
    assert await gm.read(ON, "Captain") == ["*Warding Bond"]


async def test_a_knock_out_that_leaves_a_hit_point_leaves_what_ends_at_zero(gm):
    await gm.type("/dying rules srd-2024")
    await gm.give("Aria", giving("Rage", transfer=True), giving("Gaseous Form", transfer=True))
    await gm.type("/dying hit Aria 20 nonlethal")
    assert await gm.sheet("Aria", "hp") == 1
    assert await gm.read(ON, "Aria") == ["*Gaseous Form"]


async def test_a_wild_shape_ends_at_zero_and_undo_gives_it_back(game, gm):
    await gm.give("Aria", feat("Wild Shape"))
    await gm.do("play.transform('Aria', 'Wolf', ['hp'])")
    on_token = "token('Aria')?.actor.name ?? token('Aria (Wolf)').actor.name"
    await gm.damage("Aria (Wolf)", 25)
    assert await gm.read(on_token) == "Aria"
    assert await gm.sheet("Aria", "hp", "conditions") == (0, DOWN)

    await gm.type("/dying undo")
    assert await gm.read(on_token) == "Aria (Wolf)"
    assert await gm.sheet("Aria (Wolf)", "hp", "conditions") == (20, [])
    assert await gm.sheet("Aria", "conditions") == []
    await gm.damage("Aria (Wolf)", 3)
    assert await game.state("Aria (Wolf)", "status", "hp") == ("up", 17)


async def test_the_gm_is_told_of_a_shape_that_may_have_ended(gm):
    await gm.do("play.transform('Aria', 'Wolf', ['hp'])")
    await gm.damage("Aria (Wolf)", 25)
    await expect(gm.tray.filter(has_text="Polymorph")).to_have_count(1)
