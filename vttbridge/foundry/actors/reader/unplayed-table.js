/** The SRD's other items that bear on 0 HP: those that only the GM can judge, and the harmless. */

/** @import {Row} from "./table.js" */

import { AT_LEAST_1_HP, ZERO_HP } from "./prose.js";

const LYCANTHROPES = [
  "mmWerebear000000",
  "mmWererat0000000",
  "mmWeretiger00000",
  "mmWerewolf000000",
];

/** @type {Row[]} Tried only on an item that no other row knows. */
export const DOUBTS = [
  {
    id: "doubt",
    on: "sheet",
    found: "A Regeneration or a Relentless that cannot be read.",
    item: { is: ["regeneration", "relentless"] },
  },
  {
    id: "doubt",
    on: "sheet",
    found: "Gift of the Protectors, on the warlock.",
    item: { from: ["phbinvGiftoftheP"], is: ["gift-of-the-protectors"] },
  },
  {
    id: "doubt",
    on: "effect",
    found:
      "The curse of a 2024 lycanthrope, an aboleth's curse, and Pale Tincture, while their effect is on.",
    item: {
      from: [
        ...LYCANTHROPES.map((monster) => `${monster}/mmBite0000000000`),
        ...["mmWereboar000000/mmGore0000000000", "mmMucusCloud0000", "dmgPaleTincture0"],
      ],
    },
  },
];

/** @type {Row[]} They speak of 0 HP, or look as if they might, and decide nobody's death. */
export const HARMLESS = [
  {
    from: ["Av7H0ymGdPeTsnwV", "mmRegeneration00"],
    is: ["regeneration"],
    generic: true,
    says: AT_LEAST_1_HP,
    lacks: ZERO_HP,
  },
  { is: ["relentless"], generic: true, says: /superiority di/i },
  { from: ["ipG5yx1tRNmeJfSH"], is: ["survivor"], generic: true, says: /gain this benefit if/i },
  { from: ["BnuDkgCOeGvAoYhy", "mmRampage0000000"], is: ["rampage"], says: /creature/i },
  { from: ["mmMistyEscape000/mmBite0000000000"], says: /buried/i },
  { from: ["Jv0zu4BtUi8bFCqJ", "phbwlkDarkOnesBl"], is: ["dark-ones-blessing"] },
  { from: ["r2nM5I77LnSvkLvD", "mmConsumeLife000"], is: ["consume-life"] },
  { from: ["o8G8BNPJOWoCKzR5", "mmDeathGlare0000"], is: ["death-glare"] },
  { from: ["mmConsumeMemorie"], is: ["consume-memories"] },
  { from: ["h1gM8SH3BNRtFevE", "phbmnkQuiveringP"], is: ["quivering-palm"] },
  { from: ["0xmXiPiuYws1OGcX", "phbsplHuntersMar"], is: ["hunters-mark"] },
  { from: ["phbsplHex0000000"], is: ["hex"] },
  // The sheet's own effect has the advantage.
  { is: ["beacon-of-hope", "comet"] },
  // dnd5e's transformation is followed, and not the spell.
  { is: ["polymorph", "true-polymorph", "shapechange", "animal-shapes"] },
  // The hit points are those of something that it makes.
  {
    is: [
      ...["animate-chains", "animate-objects", "arcane-hand", "bigbys-hand", "earthquake"],
      ...["wall-of-ice", "wall-of-stone", "giant-insect", "find-familiar", "find-steed"],
      ...["simulacrum", "unseen-servant", "summon-dragon", "bag-of-tricks"],
      ...["magic-rope", "soul-bag", "rope-of-climbing", "rope-of-entanglement", "falling-net"],
      ...["staff-of-the-python", "ring-of-djinni-summoning", "mirror-of-life-trapping"],
      ...["", "brass-", "bronze-", "iron-", "silver-"].map((metal) => `${metal}horn-of-valhalla`),
    ],
  },
].map((item) => ({ id: "nothing", on: "sheet", item }));
