/** @import {Answers, NewEvent, GameEvent, Query, Refusal, Reply} from "./frames.js" */
/** @import {Rehearsed, Role, Update, Welcome} from "./frames.js" */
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

/** @typedef {{epoch?: string, since?: number}} Saved */

/**
 * @template T
 * @typedef {{promise: Promise<T>, resolve(value: T): void, reject(error: Error): void}} Deferred
 */

/** What the link itself answers, by code, for an event that it gives up on. */
const GIVEN_UP = {
  withdrawn: "Withdrawn.",
  not_sent: "The link to the sidecar is down, so nothing was sent.",
  unanswered: "The sidecar did not answer. It may or may not have arrived.",
};

/**
 * If `onWelcome` or `onUpdate` returns a promise, its `seq` counts as applied once that resolves.
 * @typedef {object} LinkOptions
 * @property {Role} role
 * @property {string} [world]
 * @property {number} [heartbeat] Seconds. A page that hangs for this long is disconnected.
 * @property {{load(): Saved | undefined, save(saved: Saved): void}} [storage] Where it had got to.
 *   Events that must outlive the page are its user's to keep, and to send again.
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
 *     const answer = await link.send({ type: "combat_end" });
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
  /** @type {Map<string, Deferred<Update | Refusal>>} */
  #answers = new Map();
  /** @type {Map<string, Deferred<Reply>>} */
  #queries = new Map();
  /** @type {Set<string>} The ids of events that must never be sent again. */
  #once = new Set();

  /**
   * @param {Pairing} pairing
   * @param {LinkOptions} options
   */
  constructor({ address, table, key }, options) {
    const { role, world, heartbeat, storage } = options;
    const saved = storage?.load();
    this.#options = options;
    this.#epoch = saved?.epoch;
    this.#since = saved?.since;
    this.#outbox = new Outbox((event) => this.#socket.send(event));
    this.#socket = new Socket(address, {
      opened: () =>
        this.#socket.send({
          type: "hello",
          table,
          key,
          role,
          world,
          heartbeat,
          since: this.#since,
        }),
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
   * @param {NewEvent} draft
   * @returns {Promise<Update | Refusal>}
   */
  send(draft) {
    const event = { ...draft, id: draft.id ?? newId() };
    if (this.status.state !== "connected") event.late = true;
    const answer = this.#answers.get(event.id) ?? deferred();
    this.#answers.set(event.id, answer);
    this.#outbox.add(event);
    return answer.promise;
  }

  /**
   * For an event that would mean something else later, such as an undo. It is never sent
   * again: the answer's code is `not_sent` if the link is down, and `unanswered` if it goes down.
   * @param {NewEvent} draft
   * @returns {Promise<Update | Refusal>}
   */
  async sendOnce(draft) {
    const id = draft.id ?? newId();
    if (this.status.state !== "connected") return givenUp(id, "not_sent");
    this.#once.add(id);
    return this.send({ ...draft, id });
  }

  /**
   * Stops sending some events. Each is answered with the code `withdrawn`.
   * @param {(event: GameEvent) => boolean} matches
   */
  withdraw(matches) {
    this.#giveUp(matches, "withdrawn");
  }

  /**
   * Rejects, with a message for people, if the query is refused or the link is down.
   * @template {Query} Q
   * @param {Q} query
   * @returns {Promise<Answers[Q["type"]]>}
   */
  ask(query) {
    return this.#request(query);
  }

  /**
   * Plays an event at a table of this connection's own. It rejects as `ask` does.
   * @param {NewEvent} event
   * @returns {Promise<Rehearsed>}
   */
  rehearse(event) {
    return this.#request({ ...event, rehearsal: true });
  }

  /** @param {object} frame */
  async #request(frame) {
    if (!["connected", "standby"].includes(this.status.state)) throw linkIsDown();
    const id = newId();
    const answer = deferred();
    this.#queries.set(id, answer);
    this.#socket.send({ ...frame, id });
    return answer.promise;
  }

  /** @param {Reply} frame */
  #receive(frame) {
    if (frame.type === "welcome") this.#welcome(frame);
    else if (frame.type === "update") this.#update(frame);
    else if (frame.cause === null) console.error("vttbridge: a frame was refused", frame);
    else if (this.#queries.has(frame.cause)) this.#answerQuery(frame.cause, frame);
    else if (frame.type === "error" && frame.retry) this.#retry(frame.cause);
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
    }
    this.#answer(update.cause, update);
  }

  /** @param {string} cause */
  #retry(cause) {
    if (this.#once.has(cause)) this.#giveUp(({ id }) => id === cause, "unanswered");
    else this.#outbox.retry(cause);
  }

  /**
   * @param {(event: GameEvent) => boolean} matches
   * @param {keyof typeof GIVEN_UP} code
   */
  #giveUp(matches, code) {
    for (const { id } of this.#outbox.remove(matches)) this.#answer(id, givenUp(id, code));
  }

  /**
   * @param {string} cause
   * @param {Refusal} refusal
   */
  #refuse(cause, refusal) {
    const [event] = this.#outbox.remove(({ id }) => id === cause);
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
    this.#once.delete(id);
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
    this.#giveUp(({ id }) => this.#once.has(id), "unanswered");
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
        this.#options.storage?.save({ epoch: this.#epoch, since: this.#since });
      },
    );
  }
}

/**
 * `Promise.withResolvers`, which the browser in OBS 30 lacks.
 * @template T
 */
function deferred() {
  const result = /** @type {Deferred<T>} */ ({});
  result.promise = new Promise((resolve, reject) => Object.assign(result, { resolve, reject }));
  return result;
}

/**
 * @param {string} cause
 * @param {keyof typeof GIVEN_UP} code
 * @returns {Refusal}
 */
function givenUp(cause, code) {
  return { type: "error", cause, code, message: GIVEN_UP[code] };
}

function linkIsDown() {
  return new Error("The link to the sidecar is down.");
}
