/**
 * Hooks that come before a change fire only in the browser that makes it. What they learn is
 * stamped on the change's options, which Foundry hands to every browser, so the GM's hears it all.
 */

/** @import {Before} from "../actors/flags.js" */

import { newId } from "../../browser/ids.js";
import { actorOf, creatureId, heldBy, isCreature, isTracked } from "../actors/creatures.js";
import { noteIn, shownOn, takeNewNote } from "../actors/flags.js";
import { isGoverned } from "../actors/governance.js";
import { COUNTS, numbersOf, PATHS, PIPS } from "../actors/sheet.js";

/**
 * @typedef {object} Stamp
 * @property {string} [id] Shared by all the documents of one operation.
 * @property {boolean} [own] The module made this change.
 * @property {boolean} [swap] It moves a creature from one shape to another.
 * @property {boolean} [automatic] No person set or cleared this mark.
 * @property {boolean} [drifts] It sets the exhaustion effect, and not the stored level.
 * @property {Record<string, Before & {id: string, note?: string}>} [before] By actor id.
 */

const UNSETTLED = "flags.vttbridge.unsettled";

export function stampChanges() {
  Hooks.on("preUpdateActor", (actor, changes, options) => {
    if (!isCreature(actor)) return;
    const note = takeNewNote(changes);
    const before = { ...asItStands(actor), note, id: note ?? newId() };
    const stamped = stamp(options);
    stamped.before = { ...stamped.before, [String(actor.id)]: before };
    if (!before.note && !stamped.own) keepFlags(actor, changes);
    if (isTracked(actor) && !stamped.own) followHp(actor, changes, Boolean(before.note));
    if (isGoverned(actor)) flagPips(actor, changes);
  });
  Hooks.on("preDeleteActor", (_actor, options) => void stamp(options));
  Hooks.on("preDeleteToken", (_token, options) => void stamp(options));
}

/**
 * @param {Actor5e} actor
 * @returns {Before}
 */
export function asItStands(actor) {
  return { ...numbersOf(actor), mark: shownOn(actor).mark };
}

/**
 * @param {object} options
 * @returns {Stamp}
 */
export function stampOf(options) {
  return /** @type {{vttbridge?: Stamp}} */ (options).vttbridge ?? {};
}

/**
 * The note that an update was made for, if any.
 * @param {Actor5e} actor
 * @param {object} changes
 * @param {object} options
 */
export function newNoteIn(actor, changes, options) {
  const note = noteIn(changes);
  const isNew = note?.rest
    ? foundry.utils.getProperty(options, "isRest")
    : note?.id === stampOf(options).before?.[String(actor.id)]?.note;
  return isNew ? note : undefined;
}

/** @param {object} options */
export function stamp(options) {
  // Always a new id: callers may use one options object for several changes.
  return Object.assign(options, { vttbridge: { ...stampOf(options), id: newId() } }).vttbridge;
}

/**
 * A level-up writes back the whole actor as it was when its window opened, our flags included.
 * @param {Actor5e} actor
 * @param {object} changes
 */
function keepFlags({ flags }, changes) {
  const given = foundry.utils.getProperty(changes, "flags.vttbridge");
  if (given && typeof given === "object" && ("note" in given || "shown" in given)) {
    Object.assign(given, flags.vttbridge);
  }
}

/**
 * A shape can be abandoned without being reverted, so the creature is wherever play goes on. Other
 * changes, such as an award of XP to the host, must not bring back the HP that it was left with.
 * @param {Actor5e} actor
 * @param {object} changes
 * @param {boolean} hasNewNote
 */
function followHp(actor, changes, hasNewNote) {
  const { getProperty, setProperty } = foundry.utils;
  const numbers = numbersOf(actor);
  const isChanged = /** @type {const} */ (["hp", ...COUNTS]).some(
    (name) => (getProperty(changes, PATHS[name]) ?? numbers[name]) !== numbers[name],
  );
  const isPlayed = hasNewNote && !noteIn(changes)?.rest;
  const holder = isChanged || isPlayed ? actorOf(creatureId(actor)) : undefined;
  if (holder && holder !== actor) setProperty(changes, "flags.vttbridge.held", heldBy(holder) + 1);
}

/**
 * dnd5e clears the pips on healing from 0 and on a change of shape. Neither is a hand edit, and
 * the table's rules may keep failures, so the sidecar's next answer settles them.
 * @param {Actor5e} actor
 * @param {object} changes
 */
function flagPips(actor, changes) {
  const { getProperty, setProperty } = foundry.utils;
  const numbers = numbersOf(actor);
  const isHealed = numbers.hp <= 0 && Number(getProperty(changes, PATHS.hp)) > 0;
  const isReshaped = getProperty(changes, "flags.dnd5e.previousActorIds") !== undefined;
  const isEdited = PIPS.some(
    (pip) => (getProperty(changes, PATHS[pip]) ?? numbers[pip]) !== numbers[pip],
  );
  if (isHealed || isReshaped) {
    if (isEdited || PIPS.some((pip) => numbers[pip] > 0)) setProperty(changes, UNSETTLED, true);
  } else if (isEdited && !noteIn(changes) && actor.flags.vttbridge?.unsettled) {
    setProperty(changes, UNSETTLED, false);
  }
}
