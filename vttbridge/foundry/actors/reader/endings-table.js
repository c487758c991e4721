/** What dnd5e leaves on when a creature falls unconscious, and the SRD does not. */

/** @import {Row} from "./table.js" */

/** @type {Row[]} Those with the id `pauses` come back when it wakes. */
export const ENDINGS = [
  {
    id: "ends",
    on: "effect",
    reach: "own",
    found:
      "Superior Defense, Divine Sense, a 2024 Turn Undead, Nature's Sanctuary and an Animated Shield end.",
    item: {
      from: [
        ...["phbmnkSuperiorDe", "phbpdnChannelDiv", "phbclcChannelDiv", "phbdrdNaturesSan"],
        ...["NG8BlE2nwYJxCjWO", "dmgAnimatedShiel"],
      ],
      is: ["animated-shield"],
    },
  },
  {
    id: "ends",
    on: "effect",
    reach: "own",
    atZero: true,
    found: "The Warding Bond that it cast ends at 0 HP, even if it fights on.",
    item: { from: ["JVhKeanAXZH62DrF", "phbsplWardingBon"], is: ["warding-bond"] },
  },
  {
    id: "ends",
    on: "effect",
    reach: "borne",
    atZero: true,
    found: "Gaseous Form, Astral Projection and a ghost's Possession end on it at 0 HP, likewise.",
    item: {
      from: [
        ...["2IWiZAJtOGDoKjiz", "phbsplGaseousFor", "TIoadMIsUKD4edXi", "phbsplAstralProj"],
        ...["NI3FPb5jQsePdlVl", "mmPossession0000"],
      ],
      is: ["gaseous-form", "astral-projection", "possession"],
    },
  },
  {
    id: "rage",
    on: "effect",
    reach: "borne",
    found: "Its Rage ends.",
    item: {
      from: ["VoR0SUrNX5EJVPIO", "phbbrbRage000000"],
      is: ["rage", "kampfrausch", "furia", "fúria"],
    },
    named: ["Raging"],
  },
  {
    id: "pauses",
    on: "effect",
    reach: "own",
    found: "A paladin's auras and Danger Sense are off until it wakes.",
    item: {
      from: [
        ...["carGDhkIdoduTC0I", "nahSkBO6LH4HkpaT", "M2DxVsgLeZgXOznT", "vt31lWAULygEl7yk"],
        ...["phbpdnProtection", "phbpdnCourageAur", "phbpdnDevotionAu", "phbbrbDangerSens"],
      ],
      is: ["aura-of-protection", "aura-of-courage", "aura-of-devotion", "danger-sense"],
    },
  },
  {
    id: "wild_shape",
    on: "sheet",
    found: "A Wild Shape that shares its HP is reverted.",
    item: { from: ["swK0r5TOIxredxWS", "phbdrdWildShape0"], is: ["wild-shape"] },
  },
];
