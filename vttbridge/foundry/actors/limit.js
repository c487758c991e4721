/**
 * The HP limit, as an effect on the temporary maximum. The true maximum is never written, and a
 * rest cannot wipe an effect as it does a stored number.
 */

import { say } from "../core/text.js";
import { ownWrite } from "./flags.js";

const EFFECT_ID = "vttbridgehplimit";
export const TEMPORARY_MAXIMUM = "system.attributes.hp.tempmax";

/**
 * How much our effect takes off the maximum now. It is negative where it puts dnd5e right.
 * @param {Actor5e} actor
 */
export function limitCut(actor) {
  const effect = actor.effects.get(EFFECT_ID);
  return effect?.active ? (effect.flags.vttbridge?.cut ?? 0) : 0;
}

/**
 * Where exhaustion halves the maximum, dnd5e takes a drain off the half. The SRD halves what is left.
 * @param {Actor5e} actor
 */
export function trueMaximum(actor) {
  const [max, shown] = [actor.system.attributes.hp.max ?? 0, maximumInDnd5e(actor)];
  if (shown >= max || !actor.hasConditionEffect?.("halfHealth")) return Math.max(0, shown);
  // A maximum that comes from classes is not stored, and halving has lost whether it was odd.
  const stored = actor.system._source.attributes.hp.max ?? 0;
  const left = (Math.floor(stored / 2) === max ? stored : 2 * max + 1) + shown - max;
  return left > 0 ? Math.max(1, Math.floor(left / 2)) : 0;
}

/**
 * Without our own effect. It may be below 0.
 * @param {Actor5e} actor
 */
function maximumInDnd5e(actor) {
  const { max, tempmax } = actor.system.attributes.hp;
  return Math.floor((max ?? 0) + (tempmax ?? 0) + limitCut(actor));
}

/**
 * @param {Actor5e} actor
 * @param {number | undefined} limit
 */
export async function applyLimit(actor, limit) {
  const effect = actor.effects.get(EFFECT_ID);
  const wanted = Math.min(trueMaximum(actor), limit ?? Number.POSITIVE_INFINITY);
  const cut = wanted > 0 ? maximumInDnd5e(actor) - wanted : 0;
  if (cut === 0) await effect?.delete(ownWrite());
  if (cut === 0 || cut === limitCut(actor)) return;
  const data = {
    name: say(cut > 0 ? "Limit" : "Halved", { limit: wanted }),
    img: "icons/svg/downgrade.svg",
    disabled: false,
    flags: { vttbridge: { cut } },
    ...tempmaxChange(-cut),
  };
  if (effect) await effect.update(data, ownWrite());
  else {
    const options = { ...ownWrite(), keepId: true };
    await actor.createEmbeddedDocuments("ActiveEffect", [{ _id: EFFECT_ID, ...data }], options);
  }
}

/** @param {number} amount */
function tempmaxChange(amount) {
  const change = { key: TEMPORARY_MAXIMUM, value: String(amount) };
  return game.release.generation < 14
    ? { changes: [{ ...change, mode: CONST.ACTIVE_EFFECT_MODES.ADD }] }
    : { system: { changes: [{ ...change, type: "add" }] } };
}
