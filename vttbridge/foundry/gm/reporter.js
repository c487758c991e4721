/** @import {NewEvent, Refusal, Update} from "../../browser/frames.js" */
/** @import {Link} from "../../browser/link.js" */
/** @import {Happening} from "./backlog.js" */
/** @import {Roster} from "./roster.js" */

import { tray } from "../cards/tray.js";
import { say } from "../core/text.js";
import { settle } from "./backlog.js";
import { isWorthTelling } from "./clock.js";
import { eventOf, subjectOf } from "./events.js";

/** Sends the active browser's events, with the world's clock ahead of them. */
export class Reporter {
  #link;
  #roster;
  /** @type {number | undefined} The world's clock, as last sent. */
  #toldTime;
  /** @type {Promise<unknown> | undefined} */
  #lastAnswer;

  /**
   * @param {Link} link
   * @param {Roster} roster
   */
  constructor(link, roster) {
    this.#link = link;
    this.#roster = roster;
  }

  /** @param {NewEvent} event */
  send(event) {
    const answer = this.#link.send(event);
    this.#lastAnswer = answer;
    return answer;
  }

  /**
   * @param {Happening} happening
   * @param {boolean} isLate
   * @returns {Promise<Update | Refusal | undefined>} Nothing, if it is left for the next connection.
   */
  async report(happening, isLate) {
    this.tellTime(happening.seconds);
    const event = { ...eventOf(happening, this.#roster), late: isLate || undefined };
    const answer = await this.send(event);
    if (answer.type === "error" && answer.code === "withdrawn") return undefined;
    settle(happening);
    return answer;
  }

  /** @param {Happening} happening */
  discard(happening) {
    const user = game.users.get(happening.user)?.name ?? "?";
    const name = this.#roster.nameOf(subjectOf(happening.event) ?? "");
    tray.warn(say(name ? "Notice.Discarded" : "Notice.DiscardedUnnamed", { user, name }));
    settle(happening);
  }

  /** Resolves once all that has been sent has its answer. */
  async answered() {
    for (let last; last !== this.#lastAnswer; ) {
      last = this.#lastAnswer;
      await last;
    }
  }

  tellTime(seconds = game.time.worldTime) {
    if (seconds === this.#toldTime) return;
    this.#toldTime = seconds;
    this.send({ type: "time", seconds });
  }

  /** @param {number} seconds */
  tick(seconds) {
    if (isWorthTelling(seconds, this.#toldTime, this.#roster.states.values()))
      this.tellTime(seconds);
  }

  forgetTime() {
    this.#toldTime = undefined;
  }
}
