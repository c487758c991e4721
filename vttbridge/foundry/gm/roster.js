/** @import {NewEvent, Sheet, State, Update, Welcome} from "../../browser/frames.js" */
/** @import {Mark} from "../actors/flags.js" */

import { actorOf, creatureId, isScratch, shapes } from "../actors/creatures.js";
import { shownOn } from "../actors/flags.js";
import { COUNTS, numbersOf, profileOf, publicName, sheetOf } from "../actors/sheet.js";
import { tray } from "../cards/tray.js";
import { say } from "../core/text.js";
import { subjectOf } from "./events.js";
import { SeenBySheet } from "./seen.js";

/** What the sidecar knows of each creature, and so what is left to tell it. */
export class Roster {
  /** @type {Map<string, State>} The sidecar's latest word, secrets included. */
  states = new Map();
  seenBySheet;
  /** @type {Map<string, string>} What each creature's last sheet said, apart from its numbers. */
  #profiles = new Map();
  epoch;

  /**
   * @param {string} table
   * @param {string | undefined} epoch
   */
  constructor(table, epoch) {
    this.seenBySheet = new SeenBySheet(table);
    this.epoch = epoch;
  }

  /**
   * @param {Welcome} welcome
   * @param {boolean} newEpoch
   */
  reset({ creatures, epoch }, newEpoch) {
    this.states = new Map(creatures.map((state) => [state.id, state]));
    this.#profiles.clear();
    this.epoch = epoch;
    if (newEpoch) this.seenBySheet.clear();
  }

  /** @param {Update} update */
  follow({ creatures, removed = [] }) {
    for (const state of creatures) this.states.set(state.id, state);
    for (const id of removed) {
      this.states.delete(id);
      this.#profiles.delete(id);
      this.seenBySheet.forget(id);
    }
  }

  /** @param {string} id */
  knows(id) {
    return this.states.has(id) || this.#profiles.has(id);
  }

  known() {
    return [...new Set([...this.states.keys(), ...this.#profiles.keys()])];
  }

  /**
   * As cards have it, which tells namesakes apart.
   * @param {string} id
   */
  nameOf(id) {
    const actor = actorOf(id);
    return this.states.get(id)?.label ?? (actor && publicName(actor));
  }

  /**
   * Whether something other than its numbers has changed, such as its maximum or a feature.
   * @param {Actor5e} actor
   */
  isOutOfDate(actor) {
    const told = this.#profiles.get(creatureId(actor));
    return told !== undefined && told !== JSON.stringify(profileOf(actor));
  }

  /** Of all whose sheets have been sent, answered or not. */
  outOfDate() {
    const ids = [...this.#profiles.keys()];
    return readEach(ids, (actor, id) => (this.isOutOfDate(actor) ? [id] : []));
  }

  /** @param {Actor5e} actor */
  seen(actor) {
    return this.seenAt(creatureId(actor), shownOn(actor).mark);
  }

  /**
   * The `seq` that a sheet had seen when it bore this mark.
   * @param {string} id
   * @param {Mark | null} mark
   */
  seenAt(id, mark) {
    return this.seenBySheet.get(id, mark, this.epoch);
  }

  /**
   * @param {Actor5e} actor
   * @param {readonly (typeof COUNTS)[number][]} counts
   */
  sheet(actor, counts = []) {
    return this.toTell(sheetOf(actor, counts), actor);
  }

  /**
   * A sheet for an event, which is taken to be sent. A stranger's gains the counts that are news.
   * @param {Sheet} sheet
   * @returns {Sheet}
   */
  toTell(sheet, actor = actorOf(sheet.id)) {
    if (!actor) return sheet;
    const untold = this.knows(sheet.id) ? [] : editedCounts(actor);
    this.#profiles.set(sheet.id, JSON.stringify(profileOf(actor)));
    return {
      ...Object.fromEntries(untold.map((name) => [name, numbersOf(actor)[name]])),
      ...sheet,
    };
  }

  /**
   * The sheets for a `sync`. A sidecar that has lost its past gets every number again.
   * @param {string[]} ids
   * @param {{seq: number, newEpoch: boolean}} [welcome]
   * @returns {Sheet[]}
   */
  sheets(ids, welcome) {
    return readEach(ids, (actor, id) => {
      const { mark } = shownOn(actor);
      const isFromBefore = welcome && (welcome.newEpoch || (mark && mark.epoch !== this.epoch));
      if (isFromBefore) this.seenBySheet.record(id, mark, welcome.seq);
      const counts = isFromBefore || !this.states.has(id) ? COUNTS : editedCounts(actor);
      return [{ ...this.sheet(actor, counts), seen: this.seen(actor) }];
    });
  }

  /**
   * The sheets as they stood before a backlog, for a sidecar that has lost its past.
   * @param {string[]} ids
   * @param {readonly NewEvent[]} backlog
   * @returns {Sheet[]}
   */
  baseline(ids, backlog) {
    return readEach(ids, (actor, id) => {
      const { status, exhaustion, successes, failures } = shownOn(actor);
      const queued = backlog.filter((event) => subjectOf(event) === id);
      const sheet = sheetOf(actor, queued.length > 0 ? [] : editedCounts(actor));
      const first = queued.find((event) => event.type === "hp");
      const hp = first ? (first.previous_hp ?? first.creature.hp) : sheet.hp;
      return [{ exhaustion, successes, failures, ...sheet, hp, status }];
    });
  }
}

/**
 * One actor that another package has spoilt must not keep the rest from the sidecar.
 * @template T
 * @param {string[]} ids
 * @param {(actor: Actor5e, id: string) => T[]} read
 */
function readEach(ids, read) {
  const among = shapes();
  return ids.flatMap((id) => {
    const actor = isScratch(id) ? undefined : actorOf(id, among);
    try {
      return actor ? read(actor, id) : [];
    } catch (error) {
      tray.warn(
        say("Notice.BadSheet", { name: actor?.token?.name ?? actor?.name, message: error }),
      );
      return [];
    }
  });
}

/**
 * The counts that differ from what the sidecar last had the sheet show.
 * @param {Actor5e} actor
 */
function editedCounts(actor) {
  const [shown, numbers] = [shownOn(actor), numbersOf(actor)];
  const settled = actor.flags.vttbridge?.unsettled ? ["exhaustion"] : COUNTS;
  return COUNTS.filter((name) => settled.includes(name) && numbers[name] !== shown[name]);
}
