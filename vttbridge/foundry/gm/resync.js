/** @import {GameEvent} from "../../browser/frames.js" */
/** @import {Link} from "../../browser/link.js" */
/** @import {Reporter} from "./reporter.js" */
/** @import {Roster} from "./roster.js" */
/** @import {Writer} from "./writer.js" */

import { newId } from "../../browser/ids.js";
import { creaturesInPlay, wasDeleted } from "../actors/creatures.js";
import { tray } from "../cards/tray.js";
import { say } from "../core/text.js";

/** The full `sync` that follows the backlog on each connection. Sheets are left alone until it is answered. */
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

  /**
   * @param {{seq: number, newEpoch: boolean}} welcome
   * @param {boolean} hasLostPast Whether the store was restored or replaced since the last write.
   */
  start(welcome, hasLostPast) {
    this.#link.withdraw((event) => event.type === "sync" && (hasLostPast || !event.baseline));
    const hurt = this.#link.pending.flatMap((event) =>
      event.type === "hp" ? [event.creature.id] : [],
    );
    const ids = [...new Set([...this.#roster.states.keys(), ...hurt, ...creaturesInPlay()])];
    const id = newId();
    this.#id = id;
    this.#reporter.forgetTime();
    this.#writer.hold();
    this.#queueUnanswered(ids);
    const backlog = [...this.#link.pending];
    if (hasLostPast) this.#link.rebase(this.#roster.baseline(ids, backlog));
    this.#reporter.tellTime();
    for (const creature of ids.filter(wasDeleted))
      this.#reporter.send({ type: "remove", creature, batch: id });
    this.#reporter.send({ type: "sync", creatures: this.#roster.sheets(ids, welcome) }, id);
    return { id, backlog };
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
      this.#reporter.send({ type: "sync", creatures: creatures.slice(0, half) }, `${id}a`);
      this.#reporter.send({ type: "sync", creatures: creatures.slice(half) }, `${id}b`);
    }
    this.finishAt(id);
  }

  /**
   * Adds to the backlog what happened at 0 HP while no GM's browser was listening.
   * @param {string[]} ids
   */
  #queueUnanswered(ids) {
    for (const { change, draft, user } of this.#roster.unanswered(ids)) {
      // A restore adds to the ids of a backlog.
      const queued = this.#link.pending.find(({ id }) => id.startsWith(`${user.id}:${change.id}`));
      if (!queued) this.#reporter.tellTime(change.seconds);
      const answer = queued ? this.#link.send(queued) : this.#reporter.send(draft, change.id, user);
      this.#reporter.markWhenAnswered(change.creature, change.id, answer);
    }
  }

  /** @param {string} id */
  #owns(id) {
    return this.#id !== undefined && id.startsWith(this.#id);
  }
}
