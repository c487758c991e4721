/** @import {NewEvent, Refusal, Update} from "../../browser/frames.js" */
/** @import {Happening} from "../gm/backlog.js" */
/** @import {Bridge} from "../gm/bridge.js" */

import { eventOf } from "../gm/events.js";
import { Roster } from "../gm/roster.js";
import { Writer } from "../gm/writer.js";

const EPOCH = "rehearsal";

/** The scratch actor's bridge. The sidecar answers by the table's rules, and keeps nothing. */
export class Rehearsal {
  roster = new Roster(EPOCH, EPOCH);
  /** @type {{event: NewEvent, answer: Update | Refusal}[]} */
  played = [];
  #bridge;
  #writer = new Writer(this.roster.seenBySheet, () => true);
  #queue = Promise.resolve();

  /** @param {Bridge} bridge */
  constructor(bridge) {
    this.#bridge = bridge;
    this.roster.seenBySheet.clear();
  }

  /** @param {Happening} happening */
  report = (happening) => {
    this.send(eventOf(happening, this.roster));
  };

  /**
   * Resolves once its answer is on the sheets.
   * @param {NewEvent} event
   */
  send(event) {
    this.#queue = this.#queue.then(() => this.#play(event));
    return this.#queue;
  }

  /** @param {NewEvent} event */
  async #play(event) {
    const answer = await this.#bridge.rehearse(event);
    if (answer.type === "update") {
      this.roster.follow(answer);
      await this.#writer.apply(answer.creatures, answer.seq, EPOCH);
    }
    this.played.push({ event, answer });
  }
}
