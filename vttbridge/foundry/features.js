/** Finds, spends and gives back the features that can keep a creature up. */

/** @import {Feature} from "../browser/frames.js" */

import { ownWrite } from "./flags.js";

/** The second is the name of the effect that the 2024 spell applies. */
const WARD_NAMES = ["death ward", "protection from death"];

/**
 * @param {Actor5e} actor
 * @returns {Feature[]}
 */
export function readyFeatures(actor) {
  const uses = featureItem(actor, "relentless-endurance")?.system.uses;
  /** @type {[Feature, unknown][]} */
  const found = [
    ["death_ward", wards(actor).some((effect) => effect.active)],
    ["undead_fortitude", featureItem(actor, "undead-fortitude")],
    ["relentless_endurance", uses && (!uses.max || uses.spent < uses.max)],
  ];
  return found.filter(([, ready]) => ready).map(([feature]) => feature);
}

/**
 * Doing either twice changes nothing. A ward is switched off, not deleted, so undo can restore it.
 * @param {Actor5e} actor
 * @param {Feature} feature
 * @param {boolean} spent
 */
export async function markFeature(actor, feature, spent) {
  if (feature === "death_ward") {
    for (const ward of wards(actor)) {
      if (!(spent ? ward.active : ward.flags.vttbridge?.spent)) continue;
      await ward.update({ disabled: spent, flags: { vttbridge: { spent } } }, ownWrite());
    }
  } else if (feature === "relentless_endurance") {
    const item = featureItem(actor, "relentless-endurance");
    const uses = spent ? item?.system.uses.max || 0 : 0;
    await item?.update({ system: { uses: { spent: uses } } }, ownWrite());
  }
}

/**
 * @param {Actor5e} actor
 * @param {string} identifier
 */
function featureItem(actor, identifier) {
  return /** @type {Item5e[]} */ (actor.items.contents).find(
    (item) => item.identifier === identifier,
  );
}

/**
 * Knowing the spell is not enough: its effect must be on the creature.
 * @param {Actor5e} actor
 */
function wards(actor) {
  return [...actor.allApplicableEffects()].filter((effect) => {
    const origin = originOf(effect);
    const source = origin instanceof ActiveEffect ? origin.parent : origin;
    const isFromSpell =
      source instanceof Item && /** @type {Item5e} */ (source).identifier === "death-ward";
    return isFromSpell || WARD_NAMES.includes(effect.name.trim().toLowerCase());
  });
}

/** @param {ActiveEffect} effect */
function originOf({ origin }) {
  try {
    return origin ? fromUuidSync(origin, { strict: false }) : null;
  } catch {
    // Foundry throws on a kind of document that it no longer has, such as an old `OwnedItem`.
    return null;
  }
}
