"""Items as importers, translators and GMs leave them, and what the reader makes of each."""

import json

from tests.chromium import in_browser
from tests.foundry.world import actor, feat

pytestmark = in_browser

READ = """async (data) => {
    const features = await import("/modules/vttbridge/foundry/actors/features.js");
    return JSON.parse(data).map((one) => {
        const actor = new Actor.implementation(one);
        const {features: held, feature_numbers: numbers, doubts} = features.featuresOf(actor);
        return [
            ...held.map((id) => (numbers[id] ? `${id}=${numbers[id]}` : id)),
            ...Object.keys(doubts).map(() => "doubt"),
            ...actor.items.contents.flatMap((item) => [
                ...features.effectsOfHit(item, ["poison"]),
                ...Object.keys(features.doubtsOfHit(item, ["poison"])).map(() => "hit?"),
            ]),
        ].join(" ");
    });
}"""


def item(name, text="", kind="feat", source=None, **system):
    made = feat(name, text, **{"identifier": "", **system}) | {"type": kind}
    return made | {"_stats": {"compendiumSource": source and f"Compendium.dnd5e.{source}"}}


def bite(text, **more):
    return item("Bite", text, "weapon", type={"value": "natural"}, **more)


def doing(kind, **fields):
    return {"a" * 16: {"_id": "a" * 16, "type": kind, **fields}}


TROLL = (
    "The troll regains {} hit points at the start of its turn. If it takes {} damage, this trait"
    " doesn't function. It dies only if it starts its turn with 0 hit points."
)
FORTITUDE = (
    "If damage reduces it to 0 hit points, it saves unless the damage is {} or from a critical hit."
)
SMALL_HIT = "If the boar takes 7 damage or less that would drop it, it has 1 hit point."
STABLE = "If the poison damage reduces the target to 0 hit points, the target is stable."
STABIL = "Wenn der Giftschaden das Ziel auf 0 Trefferpunkte bringt, ist es stabil."
PERIAPT = "While you wear this, you stabilize whenever you are dying. It doubles hit points."
REVIVIFY = "spells.Item.LmRHHMtplpxr9fX6"
CASTS = doing("cast", spell={"uuid": f"Compendium.dnd5e.{REVIVIFY}"})
HEALS_12 = doing("heal", healing={"bonus": "12", "types": ["healing"]})
WORN = {"equipped": True, "attuned": True}

CASES = [
    # By source, whatever it is called.
    ("subdue", bite(STABIL, source="monsters.Actor.x.Item.2HPk5TdUTeEhD2eG")),
    ("revivify", item("Оживление", "", "spell", REVIVIFY)),
    ("undead_fortitude", item("Стойкость", source="monsterfeatures.Item.VYAnJjIgb5nPXfRr")),
    # By name, as it is spelled.
    ("revivify", item("Revivify (Legacy)", "", "spell", identifier="revivify-legacy")),
    ("revivify", item("Spell Scroll: Revivify", "", "consumable")),
    ("revivify", item("Wiederbeleben", "", "spell")),
    ("relentless=7", item("Relentless (1/Short Rest)", SMALL_HIT)),
    ("relentless=7", item("Tough", SMALL_HIT, identifier="relentless-recharges-after-a-rest")),
    (
        "misty_escape",
        item("Neblige Flucht") | {"flags": {"babele": {"originalName": "Misty Escape"}}},
    ),
    ("periapt_2014", item("Periapt of Wound Closure", PERIAPT, "equipment", source=None, **WORN)),
    # By the spell that it casts, and by its data.
    ("revivify", item("Last Resort", "", "consumable", activities=CASTS)),
    ("adamantine", item("Brustplatte", "", "equipment", properties=["ada"], **WORN)),
    ("", item("Brustplatte", "", "equipment", properties=["ada"], equipped=False)),
    # Numbers: an activity's before the text's, which may be a roll.
    (
        "regeneration=10",
        item("Regeneration", TROLL.format("[[/damage 10 type=heal]]", "acid or fire")),
    ),
    (
        "regeneration=12",
        item("Regeneration", TROLL.format(10, "acid or fire"), activities=HEALS_12),
    ),
    (
        "regeneration=12",
        item(
            "Regeneration",
            TROLL.format("[[lookup @activities.healing.formula]]", "acid or fire"),
            activities=HEALS_12,
        ),
    ),
    ("subdue", bite(STABLE)),
    # What only looks like a feature.
    ("doubt", item("Undead Fortitude", FORTITUDE.format("cold"))),
    ("doubt", item("Undead Fortitude", FORTITUDE.format("fire, radiant"))),
    ("doubt", item("Undead Fortitude", "Außer bei Kälteschaden.")),
    ("doubt", item("Regeneration", TROLL.format("[[/damage 3d6]]", "acid or fire"))),
    ("doubt", item("Regeneration", TROLL.format(10, "cold, acid or fire"))),
    ("doubt", item("Regeneration")),
    ("hit?", item("Ray", "The target takes damage.", "spell", "spells.Item.HBHbOGKNVVprSlwn")),
    # What speaks of 0 HP.
    ("hit?", bite(STABIL)),
    ("doubt hit?", item("A", "When it drops to <b>0&nbsp;hit points</b>, it returns.")),
    ("doubt hit?", item("A", "When a creature reduces you to 0 HP, you stay up.")),
    ("doubt hit?", item("A", "Wenn seine Trefferpunkte auf 0 sinken, kehrt er zurück.")),
    ("doubt hit?", item("A", "Si sus puntos de golpe se reducen a 0, regresa.")),
    ("doubt hit?", item("A", "S'il tombe à 0 point de vie, il revient.")),
    ("doubt hit?", item("A", "Se cair a 0 pontos de vida, ele retorna.")),
    ("hit?", item("A", "When you reduce a creature to 0 hit points, you may attack again.")),
    # What does not.
    ("", item("A", "It has 10 hit points, and a speed of 0.")),
    ("", bite("The target dies if this reduces its hit point maximum to 0.")),
    ("", item("Call", "The beast disappears when it drops to 0 hit points.", "spell")),
    ("", item("Regeneration", "Er heilt, wenn er mindestens 1 Trefferpunkt hat.")),
    ("", item("Relentless", "When you have no superiority dice, you regain one.")),
    ("", item("Lucky", "You can spend a luck point on a saving throw.")),
]


async def test_what_each_item_is_read_as(game):
    gm = await game.join("GM", "Not paired", code="")
    actors = [actor("Anyone", "npc", 9, items=[one]) for _, one in CASES]
    read = await gm.page.evaluate(READ, json.dumps(actors))
    wrong = [(got, *case) for got, case in zip(read, CASES, strict=True) if got != case[0]]
    assert wrong == []
