/**
 * What the module keeps on an actor. Every player's browser can read it, so under hidden saves
 * nothing here may depend on more than the `shown` state.
 */

/** @import {Awaiting, Hit, RollCheck, Status} from "../../browser/frames.js" */

import { newId } from "../../browser/ids.js";
import { creatureId } from "./creatures.js";

/**
 * @typedef {object} ActorFlags
 * @property {string} [shown] A `Shown` as JSON, since Foundry would merge an object into the last.
 * @property {string} [note] A `Note` as JSON. It is read from the update that brings it.
 * @property {string | null} [rolled] The prompt whose roll is on its way to the sidecar.
 * @property {string} [unanswered] Left by version 1: see gm/upgrade.js.
 * @property {boolean} [awake] The GM has taken Unconscious off it, though it is at 0 HP.
 * @property {boolean} [unsettled] The pips are dnd5e's own doing, and no hand edit.
 * @property {number} [held] Of a transformed creature's actors, the highest holds its HP.
 */

/**
 * What the sidecar last had the sheet show.
 * @typedef {object} Shown
 * @property {string} id The creature's, since copies of an actor inherit its flags.
 * @property {Mark | null} mark
 * @property {Status} status
 * @property {number} successes
 * @property {number} failures
 * @property {number} exhaustion
 * @property {Awaiting | null} awaiting
 * @property {boolean} ignored
 * @property {boolean} [isDecoy] Its saves are hidden.
 * @property {boolean} [isDownByFeature] As a troll is, which first aid does not help.
 * @property {string[]} [granted] The features that the GM has given it by hand.
 */

/**
 * Names the latest write of the sidecar's numbers. `count` is never above that update's `seq`.
 * @typedef {{epoch: string, count: number}} Mark
 */

/**
 * What an update is part of, which only the browser that made it knows.
 * @typedef {object} Note
 * @property {string} id
 * @property {Hit} [hit]
 * @property {string} [batch] Shared by all that one action did, such as a fireball.
 * @property {"short" | "long"} [rest]
 * @property {number} [seconds] The rest's length.
 * @property {Before} [before] For a rest, which dnd5e 6 may write with no hook ahead of it.
 * @property {boolean} [setsExhaustion] dnd5e has decided whether this rest lifts a level.
 * @property {{check: RollCheck, die?: number, total?: number, prompt?: string, private?: true}} [roll]
 * @property {string} [message] The id of the roll's chat message.
 */

/**
 * A sheet, ahead of a change.
 * @typedef {Record<"hp" | "exhaustion" | "successes" | "failures", number> & {mark: Mark | null}} Before
 */

/** @type {string[]} The ids of the notes made in this browser that no update has carried yet. */
const unsent = [];

/**
 * @param {Actor5e} actor
 * @returns {Shown}
 */
export function shownOn(actor) {
  const id = creatureId(actor);
  const shown = parsed(actor.flags.vttbridge?.shown);
  if (shown?.id === id) return shown;
  const counts = { successes: 0, failures: 0, exhaustion: 0 };
  return { id, mark: null, status: "up", ...counts, awaiting: null, ignored: false };
}

/**
 * The change that carries a note. It also keeps the diff from being empty, as it would be for a
 * hit at 0 HP, which no other browser would then hear of.
 * @param {Partial<Note>} note
 * @returns {Record<string, unknown>}
 */
export function noted({ id = newId(), ...note }) {
  unsent.push(id);
  return { "flags.vttbridge.note": JSON.stringify({ id, ...note }) };
}

/**
 * The id of the note that these changes are the first to carry. A note stays on its actor, so any
 * other is an old one, in a copy of the actor that is being written back.
 * @param {object} changes
 */
export function takeNewNote(changes) {
  const index = unsent.indexOf(noteIn(changes)?.id ?? "");
  return index < 0 ? undefined : unsent.splice(index, 1)[0];
}

/**
 * @param {object} changes
 * @returns {Note | undefined}
 */
export function noteIn(changes) {
  return parsed(foundry.utils.getProperty(changes, "flags.vttbridge.note"));
}

/**
 * Options that mark a write as the module's own, so that it is not reported back.
 * @returns {object}
 */
export function ownWrite() {
  return { vttbridge: { own: true }, dnd5e: { concentrationCheck: false } };
}

/**
 * An owner can write any flag, and one spoilt sheet must not stop the table.
 * @param {unknown} flag
 */
export function parsed(flag) {
  try {
    return JSON.parse(String(flag ?? null));
  } catch {
    return undefined;
  }
}
