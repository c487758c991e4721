/** @import {GameEvent, NewEvent} from "../../browser/frames.js" */
/** @import {Link} from "../../browser/link.js" */
/** @import {Happening} from "./backlog.js" */
/** @import {Reporter} from "./reporter.js" */
/** @import {Roster} from "./roster.js" */
/** @import {Writer} from "./writer.js" */

import { newId } from "../../browser/ids.js";
import { creaturesInPlay, wasDeleted } from "../actors/creatures.js";
import { tray } from "../cards/tray.js";
import { table } from "../core/settings.js";
import { say } from "../core/text.js";
import { backlog } from "./backlog.js";
import { isUsable, subjectOf } from "./events.js";

/** What each connection begins with: the backlog, then a full `sync`. Sheets are left alone until it is answered. */
export class Resync {
  #link;
  #reporter;
  #roster;
  #writer;
  /** @type {string | undefined} Of the latest. */
  #id;

  /**
   * @param {Link} link
   * @param {Reporter} reporter
   * @param {Roster} roster
   * @param {Writer} writer
   */
  constructor(link, reporter, roster, writer) {
    this.#link = link;
    this.#reporter = reporter;
    this.#roster = roster;
    this.#writer = writer;
  }

  get awaitsBaseline() {
    return this.#link.pending.some((event) => event.type === "sync" && event.baseline);
  }

  /**
   * @param {{seq: number, newEpoch: boolean}} welcome
   * @param {(happening: Happening) => void} replay
   */
  start(welcome, replay) {
    for (const happening of backlog()) if (!isUsable(happening)) this.#reporter.discard(happening);
    const happenings = backlog().filter(isUsable);
    const events = happenings.map(({ event }) => event);
    const named = events.flatMap((event) => subjectOf(event) ?? []);
    const ids = [...new Set([...this.#roster.states.keys(), ...named, ...creaturesInPlay()])];
    const id = newId();
    this.#id = id;
    this.#writer.hold();
    this.#reporter.forgetTime();
    this.#prepareFor(events, ids);
    for (const happening of happenings) replay(happening);
    this.#reporter.tellTime();
    // A backup may be from the middle of a fight.
    if (this.awaitsBaseline && !game.combats.some(({ started }) => started))
      this.#reporter.send({ type: "combat_end", late: true });
    for (const creature of ids.filter(wasDeleted))
      this.#reporter.send({ type: "remove", creature, batch: id });
    this.#reporter.send({ type: "sync", id, creatures: this.#roster.sheets(ids, welcome) });
  }

  /** @param {string} id An event's. */
  isSync(id) {
    return id === this.#id;
  }

  /** @param {string} answered An event's id. */
  async finishAt(answered) {
    if (!this.#owns(answered) || this.#link.pending.some(({ id }) => this.#owns(id))) return;
    await this.#writer.release();
  }

  /**
   * One bad sheet has a whole `sync` refused, so each half is tried until that one stands alone.
   * @param {GameEvent & {type: "sync"}} event
   * @param {{code: string, message: string}} refusal
   */
  retryInHalves({ id, creatures, baseline }, { code, message }) {
    const [first, second] = creatures;
    const half = Math.ceil(creatures.length / 2);
    if (code !== "bad_frame" || baseline || !first)
      tray.warn(say("Notice.Refused", { type: "sync", message }));
    else if (!second) tray.warn(say("Notice.BadSheet", { name: first.name, message }));
    else {
      this.#reporter.send({ type: "sync", id: `${id}a`, creatures: creatures.slice(0, half) });
      this.#reporter.send({ type: "sync", id: `${id}b`, creatures: creatures.slice(half) });
    }
    this.finishAt(id);
  }

  /**
   * Tells the sidecar what it must know for a backlog to make sense.
   * @param {NewEvent[]} events
   * @param {string[]} ids
   */
  #prepareFor(events, ids) {
    const { epoch } = this.#roster;
    const earlier = table()?.epoch ?? epoch;
    if (earlier !== epoch) {
      tray.warn(say("Notice.Restored"));
      // Its id is fixed, as a second baseline would take the backlog back again.
      const creatures = this.#roster.baseline(ids, events);
      this.#reporter.send({ type: "sync", id: `${earlier}@${epoch}`, baseline: true, creatures });
      return;
    }
    const withSheets = events.filter(({ type }) => type === "hp" || type === "rest").map(subjectOf);
    const strangers = new Set(events.flatMap((event) => subjectOf(event) ?? []));
    const creatures = this.#roster.sheets(
      [...strangers].filter((id) => !this.#roster.knows(id) && !withSheets.includes(id)),
    );
    if (creatures.length > 0) this.#reporter.send({ type: "sync", creatures });
  }

  /** @param {string} id */
  #owns(id) {
    return this.#id !== undefined && id.startsWith(this.#id);
  }
}
