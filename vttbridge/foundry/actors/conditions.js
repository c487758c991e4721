/** @import {Condition} from "../../browser/frames.js" */

import { waitForEffect } from "./effect-wait.js";
import { ownWrite } from "./flags.js";

/** In the order of writing: unconscious brings prone with it, so it goes first. */
const CONDITIONS = /** @type {Condition[]} */ ([
  ...["unconscious", "prone", "incapacitated", "paralyzed", "petrified", "stunned"],
  ...["blinded", "charmed", "deafened", "frightened", "grappled", "invisible", "poisoned"],
  ...["restrained", "dying", "stable", "dead"],
]);
/** The conditions that a person can set by hand, as a command. */
export const MARKS = /** @type {const} */ (["dead", "stable"]);
/** @typedef {(typeof MARKS)[number]} HandMark */
const APPLIED = { vttbridge: { applied: true } };

/** dnd5e builds Foundry's list of statuses from its own, after `init`. */
export function registerDyingMarker() {
  CONFIG.DND5E.statusEffects.dying ??= {
    name: "VTTBRIDGE.Dying",
    img: "icons/svg/blood.svg",
    hud: false,
  };
}

/**
 * Adds those listed, and takes off only what we put on. Prone stays until its player stands up.
 * @param {Actor5e} actor
 * @param {Condition[]} listed
 * @param {Condition[]} removed Those to take off that would otherwise stay.
 */
export async function applyConditions(actor, listed, removed) {
  for (const condition of CONDITIONS.filter((name) => !listed.includes(name))) {
    const isOrdered = removed.includes(condition);
    for (const effect of effectsOf(actor, condition)) {
      const { applied, automatic } = effect.flags.vttbridge ?? {};
      const goes = isMark(condition)
        ? applied || automatic || isOrdered
        : applied && (condition !== "prone" || isOrdered);
      if (goes)
        await unlessDone(effect.delete(ownWrite()), () => !actor.effects.has(`${effect.id}`));
    }
  }
  for (const condition of CONDITIONS.filter((name) => listed.includes(name))) {
    if (!statusEffect(actor, condition)) await add(actor, condition);
    // A mark made by hand was a command, so it is now ours to take off.
    if (isMark(condition)) for (const effect of effectsOf(actor, condition)) await claim(effect);
  }
}

/**
 * In every combat's tracker.
 * @param {Actor5e} actor
 * @param {boolean} defeated
 */
export async function markDefeated(actor, defeated) {
  for (const combatant of game.combats.contents.flatMap((combat) => combat.combatants.contents)) {
    if (combatant.actor !== actor || combatant.defeated === defeated) continue;
    await combatant.update({ defeated });
  }
}

/**
 * The mark that an effect brings, whatever its id.
 * @param {ActiveEffect} effect
 */
export function markOf({ id, statuses }) {
  // The last level of exhaustion brings Dead, and is reported as a level.
  if (id === effectId("exhaustion")) return undefined;
  // Suspended animation, as from the Donjon card, brings Stable at any HP.
  const isSuspended = statuses.has("incapacitated") && !statuses.has("unconscious");
  return MARKS.find((mark) => statuses.has(mark) && !(mark === "stable" && isSuspended));
}

/**
 * By a person or by us. Another package's automatic mark is nobody's ruling.
 * @param {Actor5e} actor
 * @param {HandMark} mark
 */
export function isMarked(actor, mark) {
  return effectsOf(actor, mark).some(
    ({ flags }) =>
      flags.vttbridge?.applied || !(flags.vttbridge?.automatic || flags.dnd5e?.autoDowned),
  );
}

/** @param {Condition} condition */
function isMark(condition) {
  return MARKS.some((mark) => mark === condition);
}

/**
 * @param {Actor5e} actor
 * @param {Condition} condition
 */
function effectsOf(actor, condition) {
  return actor.effects.filter(
    (effect) =>
      effect.id === effectId(condition) || (effect.active && markOf(effect) === condition),
  );
}

/**
 * The fixed id of a status's own effect. Other effects can bring the status too, and are not it.
 * @param {string} status
 */
export function effectId(status) {
  return /** @type {string | undefined} */ (statusConfig(status)?._id);
}

/**
 * @param {Actor5e} actor
 * @param {string} status
 */
export function statusEffect(actor, status) {
  return actor.effects.get(effectId(status) ?? "");
}

/**
 * An array in dnd5e 5, and keyed by id in 6.
 * @param {string} status
 */
function statusConfig(status) {
  return Object.values(CONFIG.statusEffects).find(({ id }) => id === status);
}

/**
 * @param {Actor5e} actor
 * @param {Condition} condition
 */
async function add(actor, condition) {
  const bringsProne = condition === "unconscious" && !statusEffect(actor, "prone");
  const effect = await ActiveEffect.implementation.fromStatusEffect(condition);
  effect.updateSource({ flags: { ...APPLIED, core: { overlay: condition === "dead" } } });
  const options = { ...ownWrite(), keepId: true };
  await unlessDone(
    actor.createEmbeddedDocuments("ActiveEffect", [effect.toObject()], options),
    () => Boolean(statusEffect(actor, condition)),
  );
  if (!bringsProne) return;
  await waitForEffect(() => statusEffect(actor, "prone") !== undefined);
  await claim(statusEffect(actor, "prone"));
}

/** @param {ActiveEffect | undefined} effect */
async function claim(effect) {
  if (!effect?.flags.vttbridge?.applied) await effect?.update({ flags: APPLIED }, ownWrite());
}

/**
 * Another module may make the same write at the same moment, and then one of the two fails.
 * @param {Promise<unknown>} write
 * @param {() => boolean} isDone
 */
function unlessDone(write, isDone) {
  return write.catch((error) => {
    if (!isDone()) throw error;
  });
}
