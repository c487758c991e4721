/** What the reader makes of whole actors, for the GM to look over. */

/** @import {Thing} from "./reader/identity.js" */
/** @import {Reading} from "./reader/recognise.js" */

import { isCreature } from "./creatures.js";
import { findingsOn } from "./features.js";
import { answerFor } from "./reader/answers.js";
import { identityOf } from "./reader/identity.js";
import { recognise, strikes } from "./reader/recognise.js";

/**
 * One item, with all its copies.
 * @typedef {object} Entry
 * @property {string} key
 * @property {Thing} thing
 * @property {Set<string>} holders Their names.
 * @property {Reading[]} readings
 * @property {"doubts" | "answered" | "found" | "others"} section
 */

/** The world's actors, and the unlinked tokens in play, which may have items of their own. */
export function everyone() {
  const scenes = [game.scenes.active, canvas.scene, ...game.combats.map(({ scene }) => scene)];
  const tokens = scenes.flatMap((scene) => scene?.tokens.map(({ actor }) => actor) ?? []);
  return /** @type {unknown[]} */ ([...new Set([...game.actors, ...tokens])]).filter(isCreature);
}

/**
 * @param {Actor5e[]} actors
 * @param {string[]} asked The keys of doubts that a card has named.
 */
export function survey(actors, asked = []) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  for (const actor of actors) {
    const acting = new Set(findingsOn(actor).map(({ thing }) => thing));
    const effects = actor.effects.filter(
      ({ statuses, flags }) => !statuses.size && !flags.vttbridge,
    );
    for (const thing of /** @type {Set<Thing>} */ (
      new Set([...actor.items, ...acting, ...effects])
    )) {
      const { key } = identityOf(thing);
      const hits = asked.includes(key) || strikes(thing);
      const isLive = thing instanceof Item || acting.has(thing);
      const readings = recognise(thing).filter(
        ({ row, why }) => isLive && (hits || why !== "zero_hp" || row.on !== "hit"),
      );
      // Copies can be read differently, as one may have lost its source.
      const section = sectionOf(thing, readings, acting.has(thing));
      const entry = entries.get(section + key) ?? {
        key,
        thing,
        holders: new Set(),
        readings,
        section,
      };
      entry.holders.add(
        actor.isToken ? (game.actors.get(`${actor.id}`) ?? actor).name : actor.name,
      );
      entries.set(section + key, entry);
    }
  }
  return [...entries.values()].sort((a, b) => a.thing.name.localeCompare(b.thing.name));
}

/**
 * @param {Thing} thing
 * @param {Reading[]} readings
 * @param {boolean} isActing The SRD's curses are nothing to settle until someone bears one.
 * @returns {Entry["section"]}
 */
function sectionOf(thing, readings, isActing) {
  if (answerFor(thing)) return "answered";
  const doubts = readings.filter(({ row }) => row.id === "doubt");
  if (doubts.some(({ why }) => isActing || why !== "unplayed")) return "doubts";
  return readings.some(({ row }) => row.id !== "nothing") ? "found" : "others";
}
