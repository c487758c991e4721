/** @import {NewEvent, Refusal, State, Update} from "../../browser/frames.js" */
/** @import {Link} from "../../browser/link.js" */
/** @import {Writer} from "./writer.js" */

import { redraw } from "../core/status.js";
import { isWorthTelling } from "./clock.js";

/** Puts events in the link's queue, with their author, and the world's clock ahead of them. */
export class Reporter {
  #link;
  #writer;
  /** @type {number | undefined} The world's clock, as last sent. */
  #toldTime;
  /** @type {Promise<unknown> | undefined} */
  #lastAnswer;

  /**
   * @param {Link} link
   * @param {Writer} writer
   */
  constructor(link, writer) {
    this.#link = link;
    this.#writer = writer;
  }

  /**
   * @param {NewEvent} draft
   * @param {string} [id]
   * @param {User} [user] Their id goes into the event's, so that nobody can use up another's.
   */
  send(draft, id, user) {
    const answer = this.#link.send({
      ...draft,
      id: id && user ? `${user.id}:${id}` : id,
      user: user && vouchFor(user),
    });
    this.#lastAnswer = answer;
    answer.then((given) => Hooks.callAll("vttbridge.answered", draft, given));
    redraw();
    return answer;
  }

  /** Resolves once all that has been sent has its answer. */
  async answered() {
    for (let last; last !== this.#lastAnswer; ) {
      last = this.#lastAnswer;
      await last;
    }
  }

  /**
   * Takes a change off its actor, where it has been waiting for this answer.
   * @param {string} creature
   * @param {string | undefined} id
   * @param {Promise<Update | Refusal> | undefined} answered
   */
  async markWhenAnswered(creature, id, answered) {
    const answer = await answered;
    const isWithdrawn = answer?.type === "error" && answer.code === "withdrawn";
    if (id && !isWithdrawn) await this.#writer.markAnswered(creature, id);
  }

  /** Queued too, so that a timer in the backlog starts when it should. Only the last of a run is kept. */
  tellTime(seconds = game.time.worldTime) {
    const { state } = this.#link.status;
    if (state === "standby" || seconds === this.#toldTime) return;
    const last = this.#link.pending.at(-1);
    if (state !== "connected" && last?.type === "time")
      this.#link.withdraw((event) => event === last);
    this.#toldTime = seconds;
    this.send({ type: "time", seconds });
  }

  /**
   * @param {number} seconds
   * @param {Iterable<State>} states
   */
  tick(seconds, states) {
    if (isWorthTelling(seconds, this.#toldTime, states)) this.tellTime(seconds);
  }

  forgetTime() {
    this.#toldTime = undefined;
  }
}

/** @param {User} user */
export function vouchFor(user) {
  return { id: user.id ?? undefined, name: user.name, gm: user.isGM };
}
