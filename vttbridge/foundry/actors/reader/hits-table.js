/** The rows for what an item brings with its damage or healing, or by being used on a target. */

/** @import {Row} from "./table.js" */

const RAISES = /\b(died|dead|life|revives?)\b/i;

/** @type {Row[]} */
export const BROUGHT = [
  {
    id: "harm",
    on: "hit",
    found: "The 2014 spell's damage.",
    item: {
      from: ["tMH6Ivn4GmE1naMj"],
      is: ["harm", "leid", "dañar", "moléstia"],
      edition: "2014",
      says: /(hit points|hp) below 1/i,
    },
  },
  {
    id: "disintegrate",
    on: "hit",
    found: "The spell's damage.",
    item: {
      from: ["HBHbOGKNVVprSlwn", "phbsplDisintegra"],
      is: ["disintegrate", "auflösung", "desintegrar", "désintégration"],
      says: /disintegrated/i,
    },
  },
  {
    id: "kills_at_zero",
    on: "hit",
    found:
      "The damage of a 2024 mummy's fist, gibbering mouther's bite, Engulf or Sphere of Annihilation, or of any attack in their words.",
    item: {
      from: [
        ...["mmRottingFist000", "dmgSphereOfAnnih"],
        ...["mmGibberingMouth/mmBite0000000000", "mmGibbering00000/mmBite0000000000"],
      ],
      generic: true,
      says: /dies (and turns to dust )?if (it is )?reduced to 0 hit points by this attack|0 hit points (dissolves into ash|by this damage is obliterated)/i,
    },
  },
  {
    id: "subdue",
    on: "hit",
    found:
      "The poison damage of an attack that leaves its target stable, as a 2014 giant spider's does. Mixed with other damage, it is a doubt.",
    item: {
      from: [
        "8EvqvqLumOBhrjeD",
        "Et0GP61ZnJkxxqvN",
        "SuRAERXystPvC7Ci",
        "L1TmhBXd2UrVxExn",
        "2HPk5TdUTeEhD2eG",
      ],
      generic: true,
      says: /poison( damage)? reduces the target to 0 hit points, the target is stable/i,
    },
    damage: "poison",
  },
  {
    id: "subdue",
    on: "hit",
    found: "All of its damage, if the poison is not singled out.",
    item: {
      from: [
        ...["E6zkvUOJARx1t0nc", "mmUmbralDagger00"],
        ...["mmPhaseSpider000/mmBite0000000000", "mmEtherealJaunt0/mmBite0000000000"],
      ],
      generic: true,
      says: /(this (damage|attack) reduces the target to 0 hit points,|to 0 hit points by (this attack,|a swarm of \w+))( the target| it)? (is|becomes) stable/i,
    },
  },
  {
    id: "revivify",
    on: "hit",
    found: "The spell's healing.",
    item: {
      from: ["LmRHHMtplpxr9fX6", "phbsplRevivify00"],
      is: ["revivify", "wiederbeleben", "revivir", "retour-à-la-vie", "revivificar"],
      says: RAISES,
    },
  },
  {
    id: "raise_dead",
    on: "hit",
    found: "The spell's healing.",
    item: {
      from: ["AGFMPAmuzwWO6Dfz", "phbsplRaiseDead0"],
      is: [
        "raise-dead",
        "tote-erwecken",
        "alzar-a-los-muertos",
        "revivir-a-los-muertos",
        "rappel-à-la-vie",
        "reviver-os-mortos",
      ],
      says: RAISES,
    },
  },

  {
    id: "resurrection",
    on: "use",
    found: "Casting the spell with the dead targeted. A player's casting is offered to the GM.",
    item: {
      from: ["jhhT9PsHy5A7EojO", "phbsplResurrecti"],
      is: ["resurrection", "auferstehung", "resurrección", "résurrection", "ressurreição"],
      says: RAISES,
    },
    target: { atMostHp: 0 },
  },
  {
    id: "true_resurrection",
    on: "use",
    found: "Casting the spell with the dead targeted. A player's casting is offered to the GM.",
    item: {
      from: ["qLeEXZDbW5y4bmLY", "phbsplTrueResurr"],
      is: ["true-resurrection"],
      says: RAISES,
    },
    target: { atMostHp: 0 },
  },
  {
    id: "tend",
    on: "use",
    found: "A healer's kit, with a creature at 0 HP targeted.",
    item: { from: ["6rocoBx5jdzG1QQH", "phbagHealersKit0"], is: ["healers-kit"] },
    target: { atMostHp: 0 },
    command: "anyone",
  },
  {
    id: "tend",
    on: "use",
    found: "The 2024 Spare the Dying, likewise.",
    item: { from: ["phbsplSparetheDy"], is: ["spare-the-dying"], edition: "2024" },
    target: { atMostHp: 0 },
    command: "anyone",
  },
  {
    id: "tend",
    on: "use",
    found: "The 2014 spell, which skips undead and constructs.",
    item: { from: ["8zT7njvqbpXs4Cel"], is: ["spare-the-dying"], edition: "2014" },
    target: { atMostHp: 0, notTypes: ["undead", "construct"] },
    command: "anyone",
  },
  {
    id: "slay",
    on: "use",
    found:
      "Power Word Kill, with a creature of 100 HP or fewer targeted. A player's casting is offered to the GM.",
    item: {
      from: ["dmvaMLFWFtv0qx0S", "phbsplPowerWordK"],
      is: ["power-word-kill"],
      says: /100 hit points/i,
    },
    target: { atMostHp: 100 },
    command: "gm",
  },
];
