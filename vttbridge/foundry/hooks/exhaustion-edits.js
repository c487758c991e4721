/**
 * dnd5e keeps exhaustion twice. The stored level is the one that we watch, and the effect's is the
 * one that people see. An edit of either must reach the other.
 */

import { effectId, statusEffect } from "../actors/conditions.js";
import { isTracked } from "../actors/creatures.js";
import { ownWrite } from "../actors/flags.js";
import { numbersOf, PATHS } from "../actors/sheet.js";
import { stamp, stampOf } from "./stamps.js";

/** dnd5e 6's, and 5's. */
const LEVELS = ["system.level", "flags.dnd5e.exhaustionLevel"];

/**
 * How many writes of the effect dnd5e owes each actor. In 6 they look just like a click in the HUD.
 * @type {WeakMap<Actor5e, number>}
 */
const owed = new WeakMap();

export function keepExhaustionInStep() {
  Hooks.on("updateActor", (actor, changes, options, userId) => {
    const level = foundry.utils.getProperty(changes, PATHS.exhaustion);
    if (userId !== game.user.id || level === undefined || !isTracked(actor)) return;
    const before = foundry.utils.getProperty(options, "dnd5e.originalExhaustion");
    // A write to a token's delta, as dnd5e 6 makes for a rest, leaves the effect behind.
    if (before === undefined && !stampOf(options).own)
      store(actor, Number(level), { ...ownWrite(), diff: false });
    else if (before !== level) owed.set(actor, (owed.get(actor) ?? 0) + 1);
  });
  Hooks.on("preCreateActiveEffect", (effect) => void isCatchingUp(sufferer(effect)));
  Hooks.on("preDeleteActiveEffect", (effect) => void isCatchingUp(sufferer(effect)));
  Hooks.on("preUpdateActiveEffect", (effect, changes, options) => {
    const [actor, path] = [sufferer(effect), levelPath(changes)];
    if (!actor || !path) return;
    const isDnd5es = foundry.utils.hasProperty(options, "dnd5e.originalExhaustion");
    // It catches up by a difference, which overshoots behind a second quick edit.
    if (isCatchingUp(actor) || isDnd5es)
      foundry.utils.setProperty(changes, path, Math.max(1, numbersOf(actor).exhaustion));
    else stamp(options).drifts = true;
  });
  Hooks.on("updateActiveEffect", (effect, _changes, options, userId) => {
    const actor = sufferer(effect);
    if (actor && stampOf(options).drifts && userId === game.user.id) storeShownLevel(actor);
  });
  // Clicks made while the module was off.
  if (game.user.isActiveGM) for (const actor of game.actors) storeShownLevel(actor);
}

/** @param {ActiveEffect} effect */
function sufferer({ id, parent }) {
  return id === effectId("exhaustion") && isTracked(parent) ? parent : undefined;
}

/** @param {object} data */
function levelPath(data) {
  return LEVELS.find((path) => Number.isInteger(foundry.utils.getProperty(data, path)));
}

/** @param {Actor5e | undefined} actor */
function isCatchingUp(actor) {
  const count = (actor && owed.get(actor)) ?? 0;
  if (actor && count > 0) owed.set(actor, count - 1);
  return count > 0;
}

/** @param {unknown} actor */
function storeShownLevel(actor) {
  if (!isTracked(actor)) return;
  const effect = statusEffect(actor, "exhaustion");
  const path = effect && levelPath(effect);
  const level = path && Number(foundry.utils.getProperty(effect, path));
  if (level && level !== numbersOf(actor).exhaustion) store(actor, level);
}

/**
 * @param {Actor5e} actor
 * @param {number} exhaustion
 * @param {object} [options]
 */
function store(actor, exhaustion, options) {
  actor.update({ system: { attributes: { exhaustion } } }, options);
}
