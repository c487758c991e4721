/** @import {Answers, Draft, GameEvent, Query, Refusal, Reply} from "./frames.js" */
/** @import {Role, Update, Welcome} from "./frames.js" */
/** @import {Pairing} from "./pairing.js" */
/** @import {Ending} from "./socket.js" */

import { newId } from "./ids.js";
import { Outbox } from "./outbox.js";
import { Socket } from "./socket.js";

/**
 * `offline` keeps trying, unless it was closed, and `refused` has given up. `ending` says why.
 * @typedef {object} LinkStatus
 * @property {"connecting" | "connected" | "standby" | "offline" | "refused"} state
 * @property {Ending} [ending]
 */

/** @typedef {{epoch?: string, since?: number, events: GameEvent[]}} Saved */

/**
 * If `onWelcome` or `onUpdate` returns a promise, its `seq` counts as applied once that resolves.
 * @typedef {object} LinkOptions
 * @property {Role} role
 * @property {string} [world]
 * @property {{load(): Saved | undefined, save(saved: Saved): void}} [storage] Outlives the page.
 * @property {(status: LinkStatus) => void} [onStatus]
 * @property {(welcome: Welcome, newEpoch: boolean) => unknown} [onWelcome] At each connection and
 *   takeover. Events sent from here go behind the backlog.
 * @property {(update: Update) => unknown} [onUpdate] In order, and only those after the welcome.
 * @property {(refusal: Refusal, event: GameEvent) => void} [onRefusal] Final refusals only.
 */

/**
 * One client's link to a table. It keeps the protocol's promises about order, duplicates,
 * backlogs and pace, so its user only sends events and applies what comes back.
 *
 *     const link = new Link(parsePairing(code), { role: "console", onWelcome, onUpdate });
 *     link.open();
 *     const answer = await link.send({ type: "command", text: "undo" });
 *     const { moments } = await link.ask({ type: "get_history" });
 */
export class Link {
  /** @type {LinkStatus} */
  status = { state: "connecting" };
  #options;
  #socket;
  #outbox;
  #epoch;
  #since;
  #heard = 0;
  /** @type {Promise<unknown>} */
  #applying = Promise.resolve();
  /** @type {Map<string, PromiseWithResolvers<Update | Refusal>>} */
  #answers = new Map();
  /** @type {Map<string, PromiseWithResolvers<Reply>>} */
  #queries = new Map();

  /**
   * @param {Pairing} pairing
   * @param {LinkOptions} options
   */
  constructor({ address, table, key }, options) {
    const { role, world, storage } = options;
    const saved = storage?.load();
    this.#options = options;
    this.#epoch = saved?.epoch;
    this.#since = saved?.since;
    this.#outbox = new Outbox(saved?.events ?? [], (event) => this.#socket.send(event));
    this.#socket = new Socket(address, {
      opened: () =>
        this.#socket.send({ type: "hello", table, key, role, world, since: this.#since }),
      received: (frame) => this.#receive(frame),
      ended: (ending) => this.#end(ending),
    });
  }

  /** The epoch of the latest welcome, on this page or an earlier one. */
  get epoch() {
    return this.#epoch;
  }

  /** @returns {readonly GameEvent[]} The events that have no final answer yet. */
  get pending() {
    return this.#outbox.events;
  }

  /** Connects now, whatever was happening before. */
  open() {
    this.#goDown({ state: "connecting" });
    this.#socket.open();
  }

  /** @param {Ending} [ending] A reason of the caller's own, for `status`. */
  close(ending) {
    this.#socket.close();
    this.#goDown({ state: ending ? "refused" : "offline", ending });
  }

  /**
   * Queues an event until it has a final answer, however many connections that takes. A standby
   * holds it for a takeover, unless the active tabletop sends the same id first.
   * @param {Draft} draft
   * @returns {Promise<Update | Refusal>}
   */
  send(draft) {
    const event = { ...draft, id: draft.id ?? newId() };
    if (this.status.state !== "connected") event.late = true;
    const answer = this.#answers.get(event.id) ?? Promise.withResolvers();
    this.#answers.set(event.id, answer);
    this.#outbox.add(event);
    this.#save();
    return answer.promise;
  }

  /**
   * Stops sending some events. Each is answered with the code `withdrawn`.
   * @param {(event: GameEvent) => boolean} matches
   */
  withdraw(matches) {
    for (const { id } of this.#outbox.remove(matches)) {
      this.#answer(id, { type: "error", cause: id, code: "withdrawn", message: "Withdrawn." });
    }
    this.#save();
  }

  /**
   * Rejects, with a message for people, if the query is refused or the link is down.
   * @template {Query} Q
   * @param {Q} query
   * @returns {Promise<Answers[Q["type"]]>}
   */
  async ask(query) {
    if (!["connected", "standby"].includes(this.status.state)) throw linkIsDown();
    const id = newId();
    const answer = Promise.withResolvers();
    this.#queries.set(id, answer);
    this.#socket.send({ ...query, id });
    return answer.promise;
  }

  /** @param {Reply} frame */
  #receive(frame) {
    if (frame.type === "welcome") this.#welcome(frame);
    else if (frame.type === "update") this.#update(frame);
    else if (frame.cause === null) console.error("vttbridge: a frame was refused", frame);
    else if (this.#queries.has(frame.cause)) this.#answerQuery(frame.cause, frame);
    else if (frame.type === "error" && frame.retry) this.#outbox.retry(frame.cause);
    else if (frame.type === "error") this.#refuse(frame.cause, frame);
  }

  /** @param {Welcome} welcome */
  #welcome(welcome) {
    const newEpoch = this.#epoch !== undefined && this.#epoch !== welcome.epoch;
    if (newEpoch) {
      this.#since = welcome.seq;
      for (const event of this.pending) event.seen = welcome.seq;
    }
    this.#epoch = welcome.epoch;
    this.#heard = welcome.seq;
    this.#outbox.stop();
    const standby = this.#options.role === "tabletop" && welcome.access === "gm" && !welcome.active;
    this.status = { state: standby ? "standby" : "connected" };
    this.#applied(welcome.seq, this.#options.onWelcome?.(welcome, newEpoch));
    if (this.status.state === "connected") this.#outbox.start(welcome.max_rate);
    this.#options.onStatus?.(this.status);
  }

  /** @param {Update} update */
  #update(update) {
    this.#outbox.remove(({ id }) => id === update.cause);
    if (update.seq > this.#heard) {
      this.#heard = update.seq;
      this.#applied(update.seq, this.#options.onUpdate?.(update));
    } else this.#save();
    this.#answer(update.cause, update);
  }

  /**
   * @param {string} cause
   * @param {Refusal} refusal
   */
  #refuse(cause, refusal) {
    const [event] = this.#outbox.remove(({ id }) => id === cause);
    this.#save();
    if (event) this.#options.onRefusal?.(refusal, event);
    this.#answer(cause, refusal);
  }

  /**
   * @param {string} id
   * @param {Update | Refusal} answer
   */
  #answer(id, answer) {
    this.#answers.get(id)?.resolve(answer);
    this.#answers.delete(id);
  }

  /**
   * @param {string} id
   * @param {Reply} answer
   */
  #answerQuery(id, answer) {
    const query = this.#queries.get(id);
    this.#queries.delete(id);
    if (answer.type === "error") query?.reject(new Error(answer.message, { cause: answer }));
    else query?.resolve(answer);
  }

  /** @param {Ending} ending */
  #end(ending) {
    const culprit = ending.name === "too_big" && this.#outbox.biggestInFlight();
    this.#goDown({ state: ending.final ? "refused" : "offline", ending });
    if (!culprit) return;
    const message = `A ${culprit.type} frame was too big for the sidecar.`;
    this.#refuse(culprit.id, { type: "error", cause: culprit.id, code: "too_big", message });
  }

  /** @param {LinkStatus} status */
  #goDown(status) {
    this.#outbox.stop();
    for (const query of this.#queries.values()) query.reject(linkIsDown());
    this.#queries.clear();
    this.status = status;
    this.#options.onStatus?.(status);
  }

  /**
   * Moves `since` only once the work is done, so a reload in between gets those cards again.
   * @param {number} seq
   * @param {unknown} work
   */
  #applied(seq, work) {
    const epoch = this.#epoch;
    this.#applying = Promise.all([this.#applying, Promise.resolve(work).catch(reportError)]).then(
      () => {
        if (epoch === this.#epoch) this.#since = seq;
        this.#save();
      },
    );
  }

  #save() {
    this.#options.storage?.save({
      epoch: this.#epoch,
      since: this.#since,
      events: [...this.pending],
    });
  }
}

function linkIsDown() {
  return new Error("The link to the sidecar is down.");
}
