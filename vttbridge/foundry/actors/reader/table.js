/** How each of the sidecar's features is found in dnd5e. Plain data, which the manual is made from. */

import { BROUGHT } from "./hits-table.js";
import { NOT_RADIANT } from "./prose.js";

/**
 * A feature applies when any of its rows does.
 * @typedef {object} Row
 * @property {string} id The sidecar's feature or command.
 * @property {Occasion} on
 * @property {string} [found] For the manual.
 * @property {Test} [item] A held one must be equipped and attuned, if it needs to be.
 * @property {string[]} [named] An effect with its item's name or one of these will do, whatever it came from.
 * @property {number} [lasts] In seconds. Casting a copy with no effect puts on the first of `named`.
 * @property {string} [needs] The effect of another row, which must be on as well.
 * @property {{status?: string, flag?: string, immune?: string, world?: Edition}} [actor] In place of an item.
 * @property {string} [damage] The type of damage that must have done it.
 * @property {{atMostHp?: number, notTypes?: string[]}} [target]
 * @property {NumberRule} [number]
 * @property {boolean} [spends] The item's uses, or the effect, are used up with it.
 * @property {"anyone" | "gm"} [command] Its use is the command `id`, and who may give that.
 * @property {"own" | "borne"} [reach] Of an ending: the effects of the fallen's own item, wherever
 *   they are, or those that the fallen bears, whoever's they are.
 * @property {boolean} [atZero] The ending comes with 0 HP, and not with being incapacitated.
 */

/**
 * It applies by being on the sheet, while its effect is on a creature, with the damage or healing
 * that it deals, or by being used on a target.
 * @typedef {"sheet" | "effect" | "hit" | "use"} Occasion
 */

/**
 * @typedef {object} Test
 * @property {string[]} [from] Compendium ids. `actor/item` is for an item that monsters share.
 * @property {string[]} [is] Identifiers, and names written as those are.
 * @property {Edition} [edition] Of one that is known by its name.
 * @property {string} [property] Of a piece of equipment.
 * @property {RegExp} [says] An English text that does not say this has been rewritten.
 * @property {RegExp} [lacks] So has a text in any language that says this.
 * @property {boolean} [generic] Its name proves nothing without `says`. With no `is`, any will do.
 * @typedef {"2014" | "2024"} Edition
 */

/**
 * @typedef {object} NumberRule
 * @property {boolean} [healing] The amount of its healing activity, if that is a plain number.
 * @property {RegExp} [prose]
 * @property {{each: number, of: string}} [perLevel] In a class.
 * @property {Record<string, number>} [srd] By compendium source.
 * @property {number} [misprint] What dnd5e has in place of the SRD's.
 */

const HOUR = 3600;
const BOARS = { U66PTM15QvmkenvW: 7, byaGAd7ILpgsQ7Un: 10, NwivB5zd15WhthVJ: 14 };
const TROLL_2014 = { yWYB2iyRA61AjcVJ: 10 };
const TROLLS_2024 = {
  "mmLoathsomeLimbs/mmRegeneration00": 15,
  "mmTroll000000000/mmRegeneration00": 15,
  "mmTrollSpawn0000/mmRegeneration00": 5,
  "mmTrollLimb00000/mmRegeneration00": 5,
};
const REGAINS = /regains (\d+)\b/i;
const DROPS = /\b(0|zero) (hit points?|hp)/i;
const BLOCKS_HEALING = /can(.t|not) regain hit points(?! except| unless)/i;

/** @type {Row[]} */
export const FEATURES = [
  {
    id: "death_ward",
    on: "effect",
    found:
      "The spell's effect, switched off when spent. Casting the 2014 spell puts one on its target.",
    item: {
      from: ["VtCXMdyM6mAdIJZb", "phbsplDeathWard0"],
      is: [
        "death-ward",
        "todesschutz",
        "guarda-contra-la-muerte",
        "protection-contre-la-mort",
        "proteção-contra-morte",
      ],
      says: DROPS,
    },
    named: ["Protection from Death"],
    lasts: 8 * HOUR,
    spends: true,
  },
  {
    id: "relentless",
    on: "sheet",
    found: "The trait, with a use left, which is spent.",
    item: {
      from: ["8FX2KlWyBAKEYGzs", ...Object.keys(BOARS)],
      is: ["relentless"],
      generic: true,
      says: /damage or less|or less damage/i,
    },
    number: { prose: /(\d+) (?:damage or less|or less damage)/i, srd: BOARS },
    spends: true,
  },
  {
    id: "undead_fortitude",
    on: "sheet",
    found: "The trait. One that excepts other damage is a doubt.",
    item: {
      from: ["VYAnJjIgb5nPXfRr", "mmUndeadFortitud"],
      is: ["undead-fortitude"],
      says: /radiant.{0,30}critical|critical.{0,30}radiant/i,
      lacks: NOT_RADIANT,
    },
  },
  {
    id: "relentless_rage",
    on: "sheet",
    found: "The class feature, while the Rage effect is on.",
    item: {
      from: ["FqfmbPgxiyrWzhYk"],
      is: ["relentless-rage"],
      edition: "2014",
      says: DROPS,
      lacks: /twice your/i,
    },
    needs: "rage",
  },
  {
    id: "relentless_rage",
    on: "sheet",
    found: "In 2024, N is twice the barbarian's level.",
    item: {
      from: ["phbbrbRelentless"],
      is: ["relentless-rage"],
      edition: "2024",
      says: DROPS,
      lacks: /drop to 1 hit point/i,
    },
    needs: "rage",
    number: { healing: true, perLevel: { each: 2, of: "barbarian" } },
  },
  {
    id: "relentless_endurance",
    on: "sheet",
    found: "The trait, with a use left, which is spent.",
    item: {
      from: ["97c8i9Z28thvZuA8", "phbsptRelentless"],
      is: ["relentless-endurance"],
      says: /\b(1|one) (hit point|hp)/i,
    },
    spends: true,
  },
  {
    id: "regeneration",
    on: "sheet",
    found: "A troll's trait, or any that acid or fire stops and whose holder “dies only if”.",
    item: {
      from: Object.keys(TROLL_2014),
      generic: true,
      says: /(?<!, |or )(acid or fire|fire or acid) damage.{0,300}dies only if/i,
    },
    number: { healing: true, prose: REGAINS, srd: TROLL_2014 },
  },
  {
    id: "regeneration",
    on: "sheet",
    found: "The 2024 Troll has the SRD's 15, and its limb 5.",
    item: {
      from: Object.keys(TROLLS_2024),
      says: /at least 1|(acid or fire|fire or acid) damage/i,
    },
    number: { healing: true, prose: REGAINS, srd: TROLLS_2024, misprint: 10 },
  },
  {
    id: "misty_escape",
    on: "sheet",
    found: "The trait.",
    item: { from: ["hMC7XCkDbzVMZ0QG", "mmMistyEscape000"], is: ["misty-escape"], says: DROPS },
  },
  {
    id: "summoned",
    on: "sheet",
    found: "An actor that dnd5e's summoning made, unless it is important.",
    actor: { flag: "summon" },
  },
  {
    id: "regenerate",
    on: "effect",
    found: "The spell's effect, which casting the 2014 spell puts on its target.",
    item: {
      from: ["9kGrFXnLiRg3Xnbo", "phbsplRegenerate"],
      is: ["regenerate"],
      says: /regains? 1 /i,
    },
    named: ["Regenerating"],
    lasts: HOUR,
  },
  {
    id: "aura_of_life",
    on: "effect",
    found: "The spell's effect. Take it off those who leave the aura.",
    item: { from: ["phbsplAuraofLife"], is: ["aura-of-life"], says: DROPS },
    named: [],
  },
  {
    id: "periapt_2014",
    on: "sheet",
    found: "The item, worn and attuned.",
    item: {
      from: ["DWwBkOFuYf5VN3M2"],
      is: ["periapt-of-wound-closure"],
      edition: "2014",
      says: /stabili/i,
    },
  },
  {
    id: "periapt_2024",
    on: "sheet",
    found: "The item, worn and attuned.",
    item: {
      from: ["dmgPeriaptOfWoun"],
      is: ["periapt-of-wound-closure"],
      edition: "2024",
      says: /9 or lower/i,
    },
  },
  {
    id: "survivor",
    on: "sheet",
    found: "The 2024 class feature.",
    item: { from: ["phbftrSurvivor00"], is: ["survivor"], generic: true, says: /death sav/i },
  },
  {
    id: "lucky",
    on: "sheet",
    found: "Halfling Lucky among the sheet's special traits.",
    actor: { flag: "halflingLucky" },
  },
  {
    id: "lucky",
    on: "sheet",
    found: "Or the halfling's own trait.",
    item: {
      from: ["LOMdcNAGWh5xpfm4", "phbsptLuck000000"],
      is: ["lucky", "luck", "halfling-luck", "halfling-lucky"],
      generic: true,
      says: /roll a 1 on/i,
    },
  },
  {
    id: "adamantine",
    on: "sheet",
    found: "Adamantine armor that is worn.",
    item: {
      property: "ada",
      generic: true,
      says: /critical ?hits? against you becomes a normal hit/i,
    },
  },
  {
    id: "no_healing",
    on: "sheet",
    found: "An immunity to healing.",
    actor: { immune: "healing" },
  },
  {
    id: "no_healing",
    on: "sheet",
    found: "Being a swarm.",
    item: {
      from: ["eL3OJmc4FuetizKO", "mmSwarm000000000"],
      is: ["swarm"],
      generic: true,
      says: BLOCKS_HEALING,
    },
  },
  {
    id: "no_healing",
    on: "effect",
    found:
      "The effect of Chill Touch, a 2024 Sword of Wounding, a mummy's fist, or a bearded devil's, bone devil's or pit fiend's poison.",
    item: {
      from: ["vrN18tbTw7io5MWd", "phbsplChillTouch"],
      is: ["chill-touch", "kalte-hand", "toque-helado", "contact-glacial", "toque-necrótico"],
      says: /regain/i,
    },
    named: ["Blocked Healing", "Wounded and Cannot Heal"],
  },
  {
    id: "no_healing",
    on: "effect",
    item: {
      from: [
        ...["ik1IkSZi4fpiGbB3", "M6t9H8pMhzQxM9qv", "ndwCjJFBLTujojCl", "GjIQl7UOQUtsrj2v"],
        ...["mmRottingFist000", "mmBeard000000000", "mmInfernalSting0", "dmgSwordOfWoundi"],
        "mmPitFiend000000/mmBite0000000000",
      ],
      is: ["rotting-fist", "beard", "infernal-sting", "bite", "sword-of-wounding"],
      generic: true,
      says: /(can(.t|not)|unable to) regain hit points(?! except| unless)/i,
    },
  },
  {
    id: "suffocating",
    on: "sheet",
    found: "The Suffocation status, in a world set to the 2014 rules.",
    actor: { status: "suffocation", world: "2014" },
  },
  ...BROUGHT,
];
