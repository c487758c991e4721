"""What the module tells the sidecar."""

import pytest
from playwright.async_api import expect

from tests.chromium import in_browser
from tests.foundry.game import DOWN, in_both_versions
from tests.foundry.world import actor, id_of, token

pytestmark = in_browser
DETAILS = ("damage", "critical", "attack", "distance", "damage_types")


def details(report):
    return {name: report[name] for name in DETAILS if report.get(name)}


async def test_each_route_of_damage_is_one_report(gm):
    await gm.attack("Ogre 1", "Aria", damage=1, type="bludgeoning", critical=True)
    await gm.attack("Goblin 2", "Aria", damage=2, mode="thrown")
    await gm.do("actor('Aria').modifyTokenAttribute('attributes.hp', -3, true)")
    await gm.do("actor('Aria').modifyTokenAttribute('attributes.hp', 12, false)")
    await gm.edit("Aria", "hp.value", 11)
    await gm.do("actor('Aria').update({'system.attributes.hp.value': 10}, {noHook: true})")
    await gm.do("play.midiAttack({by: 'Goblin 1', on: 'Aria', damage: 4, critical: true})")
    await gm.do("actor('Aria').calculateDamage([{value: 9, type: 'fire'}])")

    assert [report["previous_hp"] for report in gm.reports("hp")] == [20, 19, 17, 14, 12, 11, 10]
    assert [details(report) for report in gm.reports("hp")] == [
        {
            "damage": 1,
            "critical": True,
            "attack": "melee",
            "distance": 5,
            "damage_types": ["bludgeoning"],
        },
        {"damage": 2, "attack": "ranged", "distance": 20, "damage_types": ["slashing"]},
        {"damage": 3},
        {},
        {},
        {},
        {
            "damage": 4,
            "critical": True,
            "attack": "melee",
            "distance": 5,
            "damage_types": ["slashing"],
        },
    ]


async def test_temporary_hp_absorb_a_hit_whether_it_is_applied_or_typed(game, gm):
    await gm.damage("Aria", 20)
    await gm.edit("Aria", "hp.temp", 10)
    await gm.damage("Aria", 5)
    await gm.type("/dying hit Aria 3 melee")
    assert await gm.sheet("Aria", "temp_hp", "failures", "conditions") == (2, 0, DOWN)
    await gm.type("/dying undo")
    assert await gm.sheet("Aria", "temp_hp") == 5


@in_both_versions
async def test_exhaustion_follows_the_hud_and_is_no_part_of_a_saves_bonus(game, gm, sam):
    for _ in range(3):
        await sam.do("play.clickExhaustion('Aria')")
    assert await game.state("Aria", "exhaustion") == 3
    await expect(gm.cards.last).to_contain_text("Sam")
    assert gm.profile("Aria", "con_save") == 2
    await sam.do("play.clickExhaustion('Aria', -1)")
    assert await game.state("Aria", "exhaustion") == await sam.sheet("Aria", "exhaustion") == 2
    edits = "$.map((level) => actor('Aria').update({'system.attributes.exhaustion': level}))"
    await sam.do(f"Promise.all({edits})", 3, 4)
    assert await game.state("Aria", "exhaustion") == await sam.sheet("Aria", "exhaustion") == 4


@in_both_versions
async def test_an_unlinked_tokens_rest_is_a_rest_of_its_own_length(game, gm):
    await gm.edit("Ogre 1", "exhaustion", 2)
    await gm.damage("Ogre 1", 9)
    await gm.do("actor('Ogre 1').longRest({dialog: false, chat: false, duration: 7 * 24 * 60})")
    assert [(rest["kind"], rest["seconds"]) for rest in gm.reports("rest")] == [("long", 604_800)]
    assert len(gm.reports("hp")) == 2
    assert await game.state("Ogre 1", "hp", "exhaustion") == (59, 1)
    assert await gm.sheet("Ogre 1", "exhaustion") == 1


async def test_what_is_on_no_scene_of_the_players_is_hidden(game, gm, sam):
    async def hidden():
        await game.settle()
        return {name for name, state in (await game.table.states()).items() if state.get("hidden")}

    await gm.do("Actor.create($[0])", actor("Traitor", "character", 40))
    lair = {"name": "Lair", "tokens": [token("Boss", "Ogre", 0)]}
    await gm.do("Scene.create($[0])", lair)
    await gm.do("play.view('Lair')")
    assert await hidden() == {"Lurker", "Traitor", "Boss"}
    await sam.do("play.view('Lair')")
    assert await hidden() == {"Lurker", "Traitor"}
    await sam.leave()
    await gm.page.wait_for_function("game.online.size === 1")
    assert await hidden() == {"Lurker", "Traitor", "Boss"}
    await gm.do("canvas.scene.update({active: true})")
    assert set(await game.table.states()) - await hidden() == {"Aria", "Borin", "Boss"}


async def test_an_actor_with_two_tokens_takes_one_hit_and_one_turn(game, gm):
    twin = token("Twin", "Aria", 4, linked=True)
    await gm.do("canvas.scene.createEmbeddedDocuments('Token', [$[0]])", twin)
    await gm.start_combat("Goblin 1", "Aria", "Twin", "Torch", "Cart")
    await gm.attack("Goblin 1", "Aria", "Twin", damage=20)
    await gm.advance(4)
    await gm.advance(-4)
    await gm.advance()
    assert await game.state("Aria", "failures", "owed") == (0, 1)
    assert len({report["id"] for report in gm.reports("hp")}) == 1
    assert "distance" not in gm.reports("hp")[0]


async def test_hand_edits_stick(game, gm):
    await gm.damage("Aria", 20)
    await gm.edit("Aria", "death.failure", 2)
    await gm.edit("Aria", "death.success", 1)
    await gm.edit("Aria", "exhaustion", 1)
    clicks = "$.map((level) => actor('Aria').update({'system.attributes.exhaustion': level}))"
    await gm.do(f"Promise.all({clicks})", 3, 2)
    assert await game.state("Aria", "successes", "failures", "exhaustion") == (1, 2, 2)
    await gm.do(
        "actor('Aria').effects.get('dnd5eexhaustion0').update({'flags.dnd5e.exhaustionLevel': 4})"
    )
    assert await game.state("Aria", "exhaustion") == await gm.sheet("Aria", "exhaustion") == 4
    await gm.edit("Aria", "death.failure", 3)
    assert await gm.sheet("Aria", "conditions") == ["prone", "dead"]


async def test_the_worlds_clock_wakes_the_stable_and_the_gm_alone_is_warned(game, gm, sam):
    await gm.start_combat("Goblin 1", "Aria")
    await gm.damage("Aria", 20)
    await gm.do("combat.delete()")
    await expect(gm.tray).to_contain_text(["Aria is still dying"])
    await gm.type("/dying stabilise Aria")
    await expect(gm.tray.first).to_contain_text("will wake in")
    await gm.do("game.time.advance(4 * 3600)")
    assert await sam.sheet("Aria", "hp", "conditions") == (1, ["prone"])

    await gm.damage("Lurker", 7)
    await expect(gm.tray.first).to_contain_text("Lurker dies")
    received = "".join(game.foundry.received[id_of("Sam")])
    assert [
        text for text in ("still dying", "will wake", "Lurker dies", "Undo") if text in received
    ] == []
    await gm.reload()
    await expect(gm.tray).to_have_count(3)
    await gm.press("Dismiss all")
    await expect(gm.tray).to_have_count(0)


async def test_creatures_come_and_go_and_vehicles_are_left_alone(game, gm):
    await gm.damage("Cart", 10)
    assert await gm.read("actor('Cart').effects.has('dnd5edead0000000')") is False
    await gm.do("canvas.scene.createEmbeddedDocuments('Token', [$[0]])", token("Rex", "Wolf", 1))
    await gm.do("token('Goblin 1').delete()")
    await gm.do("token('Aria').delete()")
    await gm.do("actor('Borin').delete()")
    await gm.do("actor('Ogre').delete()")
    await gm.do("token('Goblin 2').update({name: 'Snik'})")
    assert set(await game.table.states()) == {
        "Aria",
        "Captain",
        "Rex",
        "Snik",
        "Lurker",
        "Zombie 1",
    }
    await expect(gm.tray).to_have_count(0)


@pytest.mark.parametrize(
    "options", [{"isAdvancement": True}, {"diff": False, "noHook": True}], ids=["level", "import"]
)
async def test_an_old_copy_written_back_does_not_repeat_its_hit(game, gm, sam, options):
    await gm.damage("Aria", 25)
    await gm.edit("Aria", "hp.value", 3)
    await sam.do("window.copy = actor('Aria').toObject()")
    await gm.do("actor('Aria').shortRest({dialog: false, chat: false})")
    await sam.do("actor('Aria').update({flags: copy.flags, system: copy.system}, $[0])", options)
    assert [report["damage"] for report in gm.reports("hp") if "damage" in report] == [25]
    assert await game.state("Aria", "status", "hp") == ("up", 3)


async def test_an_old_copy_written_back_does_not_bring_back_its_status(gm):
    await gm.damage("Aria", 40)
    await gm.do("window.copy = actor('Aria').toObject()")
    await gm.press("Undo")
    await gm.damage("Aria", 20)
    await gm.do("actor('Aria').update({flags: copy.flags}, {isAdvancement: true})")
    await gm.roll_from_sheet("Aria", 15)
    assert await gm.sheet("Aria", "successes", "failures") == (1, 0)


async def test_a_hit_from_a_card_that_cannot_be_read_still_counts(gm):
    await gm.damage("Aria", 20)
    await gm.do("actor('Aria').applyDamage(1, {originatingMessage: {id: 'odd', rolls: []}})")
    assert await gm.sheet("Aria", "failures") == 1


async def test_a_dragged_tokens_preview_does_not_give_away_a_hidden_creature(gm):
    await gm.do("canvas.previews = [token('Captain').clone()]")
    await gm.do("token('Captain').update({hidden: true})")
    await gm.damage("Captain", 12)
    await expect(gm.tray).to_contain_text(["Captain"])
    await expect(gm.cards).to_have_count(0)


async def test_distance_allows_for_height_and_units_and_is_never_guessed(gm):
    await gm.do("token('Goblin 1').update({elevation: 15})")
    await gm.attack("Goblin 1", "Aria", damage=1)
    for units in ("m", "leagues"):
        await gm.do("canvas.scene.update({grid: {distance: 1.5, units: $[0]}})", units)
        await gm.attack("Ogre 1", "Aria", damage=1)
    assert [report.get("distance") for report in gm.reports("hp")] == [15, 5, None]


async def test_adjacent_tokens_are_five_feet_apart_however_the_scene_measures(gm):
    await gm.do("canvas.scene.update({grid: {isExact: true}})")
    for x, y in ((300, 100), (330, 0), (400, 0)):
        await gm.do("token('Goblin 1').update({x: $[0], y: $[1]})", x, y)
        await gm.attack("Goblin 1", "Aria", damage=1)
    assert [report["distance"] for report in gm.reports("hp")] == [5, 5, 10]


async def test_unconscious_stays_off_once_the_gm_takes_it_off(gm):
    await gm.damage("Aria", 20)
    await gm.toggle("Aria", "unconscious")
    await gm.attack("Goblin 1", "Aria", damage=1)
    assert await gm.sheet("Aria", "failures", "conditions") == (1, ["prone", "dying"])
    await gm.heal("Aria", 1)
    await gm.damage("Aria", 1)
    assert await gm.sheet("Aria", "conditions") == DOWN
