/**
 * Before version 2, what had no answer waited in the GM's browser, or on its actor. Both move into
 * the world's backlog, under the ids that they had.
 */

/** @import {GameEvent, NewEvent} from "../../browser/frames.js" */
/** @import {Mark, Note} from "../actors/flags.js" */
/** @import {Happening} from "./backlog.js" */

import { actorOf, creatureId, isTracked } from "../actors/creatures.js";
import { ownWrite, parsed } from "../actors/flags.js";
import { publicName, sheetOf } from "../actors/sheet.js";
import { tray } from "../cards/tray.js";
import { MODULE, table } from "../core/settings.js";
import { Stored } from "../core/stored.js";
import { allOf, say } from "../core/text.js";
import { keep } from "./backlog.js";
import { subjectOf } from "./events.js";
import { hasAnotherRunTheTable } from "./handover.js";

/**
 * @typedef {{id: string, creature: string, user: string, seconds: number, mark: Mark | null,
 *   previousHp: number, hp: number, note?: Note}} Change
 */

/** @param {string} name Of the table that this browser is paired with. */
export async function moveOldBacklog(name) {
  /** @type {Stored<{epoch?: string, events?: GameEvent[]}>} */
  const stored = new Stored(`${name}/link`);
  const { events = [], ...position } = stored.load() ?? {};
  const queued = fromQueue(events, position.epoch);
  const actors = actorsWithChanges();
  const waiting = actors.flatMap(fromActor).sort((a, b) => (a.seconds ?? 0) - (b.seconds ?? 0));
  const isStale = hasAnotherRunTheTable();
  const moved = isStale ? [] : queued;
  moved.push(...waiting.filter(({ id }) => !moved.some((other) => other.id === id)));
  if (isStale) warnOfDropped(queued);

  await Promise.all(moved.map((one, index) => keep({ ...one, order: index - moved.length })));
  if (events.length > 0) stored.save(position);
  for (const actor of actors)
    await actor.update({ flags: { vttbridge: { unanswered: "[]" } } }, ownWrite());
}

/**
 * @param {GameEvent[]} events
 * @param {string | undefined} epoch
 * @returns {Happening[]}
 */
function fromQueue(events, epoch) {
  /** @type {number | undefined} */
  let seconds;
  return events.flatMap(({ id, user, ...rest }) => {
    const event = /** @type {NewEvent} */ (rest);
    if (event.type === "time") seconds = event.seconds;
    if (["time", "sync", "remove"].includes(event.type)) return [];
    return [
      { id: id.replace(/^[^:]*:/, ""), user: user?.id ?? game.user.id, event, seconds, epoch },
    ];
  });
}

/** An owner can write any user's name there, so this ends once version 2 has run the table. */
function actorsWithChanges() {
  if (!game.settings.get(MODULE, "lastSync")?.backlog) return [];
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  /** @type {unknown[]} */
  const actors = [...new Set([...game.actors, ...tokens.map(({ actor }) => actor)])];
  return actors.filter(isTracked).filter((actor) => changesOn(actor).length > 0);
}

/**
 * @param {Actor5e} actor
 * @returns {Change[]}
 */
function changesOn(actor) {
  const changes = parsed(actor.flags.vttbridge?.unanswered);
  // Copies of an actor inherit its flags.
  return [changes].flat().filter((change) => change?.creature === creatureId(actor));
}

/**
 * @param {Actor5e} actor
 * @returns {Happening[]}
 */
function fromActor(actor) {
  return changesOn(actor).map(({ id, creature, user, seconds, mark, previousHp, hp, note }) => {
    const sheet = { ...sheetOf(actor), hp };
    const event = note?.roll
      ? { ...note.roll, type: "roll", creature }
      : { ...note?.hit, type: "hp", creature: sheet, previous_hp: previousHp, batch: note?.batch };
    return {
      id,
      user,
      seconds,
      mark,
      event: /** @type {NewEvent} */ (event),
      epoch: table()?.epoch,
    };
  });
}

/**
 * The browser that has run the table since took the sheets as they stood.
 * @param {Happening[]} dropped
 */
function warnOfDropped(dropped) {
  const actors = dropped.flatMap(({ event }) => actorOf(subjectOf(event) ?? "") ?? []);
  const names = allOf([...new Set(actors.map(publicName))]);
  if (names) tray.warn(say("Notice.Superseded", { names }));
}
