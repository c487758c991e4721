"""dnd5e's own actors, spells and items, of both editions. It needs `DND5E_DIR`."""

import json
from collections import defaultdict

import pytest
from playwright.async_api import expect

from tests.chromium import in_browser
from tests.foundry.compendium import actor_names, all_ids, as_nonsense, document
from tests.foundry.game import DOWN
from tests.foundry.server import DND5E_DIR
from tests.foundry.world import id_of, token
from vttbridge.wire.strict import to_request

pytestmark = [in_browser, pytest.mark.skipif(not DND5E_DIR, reason="DND5E_DIR is not set")]

READ = """async (data) => {
    const from = (name) => import(`/modules/vttbridge/foundry/actors/${name}.js`);
    const [{sheetOf}, {effectsOfHit}, {isCreature}, {survey}] = await Promise.all(
        ["sheet", "features", "creatures", "survey"].map(from),
    );
    return JSON.stringify(JSON.parse(data).map((one) => {
        const actor = new Actor.implementation(one);
        if (!isCreature(actor)) return null;
        const hits = actor.items.contents.flatMap((item) => effectsOfHit(item, ["poison"]));
        const listed = survey([actor]).filter(({section}) => section !== "others");
        const found = listed.map(({thing, section, readings}) => [
            thing.id, section, readings.map(({row, number}) => [row.id, row.on, number]),
        ]);
        return {sheet: sheetOf(actor), hits, found: found.sort()};
    }));
}"""


def premade(name, *levels):
    return {f"2024 level-{level}/{name}" for level in levels}


def named(edition, names):
    return {f"{edition} {name}" for name in names.split()}


def in_both(names):
    return named(2014, names) | named(2024, names)


HOLDERS = {
    "regeneration=10": {"2014 troll"},
    "regeneration=15": {"2024 troll"},
    "regeneration=5": {"2024 troll-limb"},
    "adamantine": premade("merric", 11, 17) | premade("randal", 5, 11, 17),
    "misty_escape": in_both("vampire"),
    "relentless=7": {"2014 boar"},
    "relentless=10": {"2014 giant-boar"},
    "relentless=14": {"2014 wereboar"},
    "undead_fortitude": in_both("zombie ogre-zombie"),
    "relentless_endurance": premade("krusk", 1, 5, 11, 17) | {"2014 krusk-half-orc-paladin"},
    "lucky": premade("perrin", 1, 5, 11, 17)
    | named(2014, "merric-halfling-barbarian perrin-halfling-monk"),
    "summoned": named(2024, "arcane-hand spiritual-weapon")
    | {f"2024 {size}-animated-object" for size in ("tiny", "small", "medium", "large", "huge")},
    "harm": {"2014 mummy-lord"},
    "disintegrate": {"2014 lich"} | premade("zanna", 17),
    "kills_at_zero": named(2024, "gibbering-mouther mummy mummy-lord"),
    "subdue": named(2014, "giant-centipede giant-spider giant-wasp giant-wolf-spider")
    | {"2014 swarm-of-centipedes", "2024 vampire-familiar"}
    | in_both("phase-spider"),
    "raise_dead": in_both("deva planetar") | premade("akra", 11, 17) | premade("beiro", 11),
    "revivify": premade("akra", 5, 11, 17)
    | premade("aoth", 5, 11, 17)
    | premade("krusk", 11, 17)
    | premade("quillathe", 11, 17)
    | premade("riswynn", 17),
}


def short(path):
    name = "/".join(path.split("/")[-2 if "premades" in path else -1 :])
    return f"{2024 if path.startswith('actors24') else 2014} {name}"


def meaning(read):
    sheet = read["sheet"]
    fields = [sheet[name] for name in ("features", "feature_numbers", "doubts", "death_save")]
    return fields, len(sheet["reminders"]), read["hits"], read["found"]


@pytest.mark.timeout(900)
async def test_who_has_which_feature_in_english_and_in_nonsense(game):
    gm = await game.join("GM", "Not paired", code="")
    holders, sheets, paths = defaultdict(set), {}, actor_names()
    for path in paths:
        data = document(path)
        both = json.dumps([data, as_nonsense(data)])
        read, garbled = json.loads(await gm.page.evaluate(READ, both))
        if not read:
            continue
        assert meaning(garbled) == meaning(read), path
        assert [found for found in read["found"] if found[1] == "doubts"] == [], path
        sheet = sheets[short(path)] = read["sheet"]
        for feature in sheet["features"] + read["hits"]:
            number = sheet["feature_numbers"].get(feature)
            holders[f"{feature}={number}" if number else feature].add(short(path))

    assert len(paths) == 779
    assert holders.pop("no_healing") == {name for name in sheets if "swarm-of" in name}
    assert holders == HOLDERS
    to_request({"type": "sync", "id": "all", "creatures": [*sheets.values()]})
    assert sheets["2024 level-17/perrin"]["death_save"]["bonus"] == 6  # Disciplined Survivor
    assert sheets["2024 level-11/merric"]["reminders"] == ["Relentless Rage"]  # Not raging


SOURCES = """async () => {
    const tables = await Promise.all(["table", "endings-table", "unplayed-table"].map(
        (name) => import(`/modules/vttbridge/foundry/actors/reader/${name}.js`),
    ));
    const rows = tables.flatMap(Object.values).flat();
    return rows.flatMap(({item}) => item?.from ?? []).flatMap((source) => source.split("/"));
}"""


async def test_every_source_in_the_tables_is_in_the_compendium(game):
    gm = await game.join("GM", "Not paired", code="")
    sources = set(await gm.page.evaluate(SOURCES))
    assert sources
    assert sources - all_ids() == set()


async def bring(gm, path, name, hp=None):
    await place(gm, document(path), name, hp)


async def place(gm, data, name, hp=None):
    """Into the scene, with a linked token."""
    data = {**data, "_id": id_of(name), "name": name}
    if hp is not None:
        data["system"]["attributes"]["hp"]["value"] = hp
    await gm.do("Actor.create($[0], {keepId: true})", data)
    placed = token(name, name, 14, linked=True)
    await gm.do("canvas.scene.createEmbeddedDocuments('Token', [$[0]])", placed)


async def give(gm, name, path, **system):
    item = document(path)
    item["system"] |= system
    await gm.give(name, item)


async def test_a_troll_rises_unless_it_was_burnt(game, gm):
    await bring(gm, "monsters/giant/troll", "Troll", hp=8)
    await gm.start_combat("Goblin 1", "Troll")
    await gm.attack("Goblin 1", "Troll", damage=15)
    assert await gm.sheet("Troll", "hp", "conditions") == (0, ["unconscious", "prone"])
    await expect(gm.cards.last).to_contain_text("Regeneration")
    await gm.advance()
    assert await gm.sheet("Troll", "hp", "conditions") == (10, ["prone"])
    await gm.advance()
    await gm.attack("Goblin 1", "Troll", damage=12, type="fire")
    await gm.advance()
    assert await gm.sheet("Troll", "conditions") == ["prone", "dead"]


@pytest.mark.parametrize("path", ["monsters/undead/vampire", "actors24/undead/vampire"])
async def test_a_vampires_death_waits_for_the_gm(game, gm, path):
    await bring(gm, path, "Vampire", hp=5)
    await gm.attack("Goblin 1", "Vampire", damage=200, type="fire")
    assert "dead" not in await gm.sheet("Vampire", "conditions")
    await expect(gm.page.locator("body")).to_contain_text("Misty Escape")
    await gm.type("/dying deny Vampire")
    assert await game.state("Vampire", "status", "hp", "awaiting") == ("knocked_out", 0, None)


async def test_a_boar_shrugs_off_one_small_hit_a_rest(gm):
    await bring(gm, "monsters/beast/boar", "Boar", hp=5)
    await gm.attack("Goblin 1", "Boar", damage=7)
    spent = "actor('Boar').items.getName('Relentless').system.uses.spent"
    assert (await gm.sheet("Boar", "hp"), await gm.read(spent)) == (1, 1)
    await gm.attack("Goblin 1", "Boar", damage=2)
    assert await gm.sheet("Boar", "conditions") == ["dead"]


async def test_a_barbarian_has_relentless_rage_while_raging(gm):
    await gm.do("game.time.advance(86400)")
    await bring(gm, "actors24/premades/level-11/merric", "Merric", hp=5)
    rage = "actor('Merric').items.getName('Rage').effects.contents[0].update({disabled: $[0]})"
    await gm.do(rage, False)
    for dc in (10, 15):
        await gm.attack("Goblin 1", "Merric", damage=30, type="force")
        await gm.press(f"Roll Constitution save (DC {dc})", 15)
        assert await gm.sheet("Merric", "hp", "conditions") == (22, [])
    await gm.do(rage, True)
    await gm.attack("Goblin 1", "Merric", damage=30, type="force")
    assert await gm.sheet("Merric", "conditions") == DOWN


async def test_a_halfling_rolls_a_1_again(gm):
    await give(gm, "Aria", "origins24/species/traits/halfling/luck")
    await gm.damage("Aria", 20)
    await gm.roll_from_sheet("Aria", 1, 15)
    assert await gm.sheet("Aria", "successes", "failures") == (1, 0)


async def test_both_periapts(game, gm):
    worn = {"equipped": True, "attuned": True}
    await give(gm, "Aria", "items/equipment/periapt-of-wound-closure", **worn)
    await give(gm, "Captain", "equipment24/equipment/periapt-of-wound-closure", **worn)
    await gm.start_combat("Goblin 1", "Aria", "Captain")
    await gm.damage("Aria", 20)
    await gm.damage("Captain", 12)
    await gm.advance(2)
    assert await game.state("Aria", "status") == "stable"
    await gm.press("Roll death save", 1)
    assert await gm.sheet("Captain", "successes", "failures") == (1, 0)


@pytest.mark.parametrize("pack", ["spells", "spells24"])
async def test_revivify_raises_the_slain_but_not_the_disintegrated(game, gm, pack):
    for spell in ("6th-level/disintegrate", "3rd-level/revivify"):
        await give(gm, "Captain", f"{pack}/{spell}")
    await gm.attack("Captain", "Aria", using="Disintegrate", damage=25, type="force")
    await gm.damage("Goblin 2", 7)
    await gm.do("game.time.advance(30)")
    await gm.damage("Goblin 1", 7)
    await gm.do("game.time.advance(54)")
    everyone = ("Aria", "Goblin 1", "Goblin 2")
    await gm.attack("Captain", *everyone, using="Revivify", damage=1, type="healing")
    assert [await game.state(name, "status") for name in everyone] == ["dead", "up", "dead"]


async def test_the_effects_of_2024_spells(game, gm):
    for spell in ("cantrips/spare-the-dying", "1st-level/bless", "3rd-level/beacon-of-hope"):
        await give(gm, "Captain", f"spells24/{spell}")
    await gm.damage("Aria", 20)
    for spell in ("Bless", "Beacon of Hope", "Spare the Dying"):
        await gm.apply_effect("Captain", spell, "Aria")
    assert gm.profile("Aria", "death_save") == {"bonus": 0, "dice": [4], "roll": "advantage"}
    assert await game.state("Aria", "status") == "stable"
    await gm.damage("Aria", 20)
    assert await gm.sheet("Aria", "conditions") == ["prone", "dead"]


@pytest.mark.parametrize("path", ["monsters", "actors24"])
async def test_a_translated_phase_spider_leaves_its_victim_stable(game, gm, path):
    spider = as_nonsense(document(f"{path}/monstrosity/phase-spider"))
    [bite] = [item for item in spider["items"] if item["type"] == "weapon"]
    bite["name"] = "Biss"
    bite["system"]["description"]["value"] = "Bei 0 Trefferpunkten ist das Ziel stabil."
    await place(gm, spider, "Spinne")
    await gm.attack("Spinne", "Aria", using="Biss", damage=45, type="poison")
    assert await game.state("Aria", "status") == "stable"


async def test_a_fallen_paladins_aura_is_off_until_they_wake(game, gm):
    await gm.do("actor('Aria').update({'system.abilities.cha.value': 18})")
    await give(gm, "Aria", "classes24/paladin/class-features/aura-of-protection")
    assert gm.profile("Aria", "death_save")["bonus"] == 4
    await gm.damage("Aria", 20)
    await gm.roll_from_sheet("Aria", 7)
    assert await gm.sheet("Aria", "successes", "failures") == (0, 1)
    assert gm.profile("Aria", "death_save") == {"roll": "normal"}
    await gm.heal("Aria", 1)
    assert gm.profile("Aria", "death_save")["bonus"] == 4


async def test_an_immunity_to_healing_makes_a_20_one_success(gm):
    change = {"key": "system.traits.di.value", "mode": 2, "value": "healing"}
    await gm.add_effect("Aria", {"name": "Fluch", "changes": [change]})
    await gm.damage("Aria", 20)
    await gm.roll_from_sheet("Aria", 20)
    assert await gm.sheet("Aria", "hp", "successes") == (0, 1)


async def test_exhaustion_halves_what_a_drain_has_left(new_game):
    game = await new_game("srd-2014")
    gm = await game.join("GM")
    await gm.do("game.settings.set('dnd5e', 'rulesVersion', 'legacy')")
    await gm.reload()
    await gm.edit("Aria", "hp.tempmax", -12)
    await gm.edit("Aria", "exhaustion", 4)
    assert await game.state("Aria", "status", "hp", "max_hp") == ("up", 4, 4)
    assert await gm.sheet("Aria", "hp", "max_hp") == (4, 4)
    await gm.edit("Aria", "exhaustion", 3)
    assert await gm.sheet("Aria", "max_hp") == 8
    await gm.edit("Aria", "hp.tempmax", -20)
    assert await game.state("Aria", "status") == "dead"
