/** @import {GameEvent} from "./frames.js" */

const BURST_SECONDS = 10;
const RETRY_MS = 500;

/** Events that have no final answer yet: kept in order, and sent no faster than is allowed. */
export class Outbox {
  /** @type {GameEvent[]} */
  events = [];
  #transmit;
  /** @type {Set<string>} */
  #inFlight = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #flowing = false;
  #retrying = false;
  #rate = 0;
  #allowance = Number.POSITIVE_INFINITY;
  #countedAt = 0;

  /** @param {(event: GameEvent) => void} transmit */
  constructor(transmit) {
    this.#transmit = transmit;
  }

  /** @param {number} rate Events a second; 0 is no limit. */
  start(rate) {
    this.#flowing = true;
    this.#rate = rate;
    this.#flush();
  }

  /** Whatever has no answer now must be sent again, and will be late. */
  stop() {
    clearTimeout(this.#timer);
    this.#flowing = this.#retrying = false;
    this.#inFlight.clear();
    for (const event of this.events) event.late = true;
  }

  /** @param {GameEvent} event */
  add(event) {
    if (this.events.some(({ id }) => id === event.id)) return;
    this.events.push(event);
    this.#flush();
  }

  /**
   * @param {(event: GameEvent) => boolean} matches
   * @returns {GameEvent[]} Those taken out.
   */
  remove(matches) {
    const removed = new Set(this.events.filter(matches));
    this.events = this.events.filter((event) => !removed.has(event));
    for (const { id } of removed) this.#inFlight.delete(id);
    this.#flush();
    return [...removed];
  }

  /**
   * Sends an event again, once those behind it have been answered or turned away too.
   * @param {string} id
   */
  retry(id) {
    const event = this.events.find((queued) => queued.id === id);
    if (!event) return;
    event.late = true;
    this.#inFlight.delete(id);
    this.#retrying = true;
    this.#flush();
  }

  /** The sidecar does not say which frame was too big, but it was the biggest. */
  biggestInFlight() {
    const size = (/** @type {GameEvent} */ event) => JSON.stringify(event).length;
    return this.events
      .filter(({ id }) => this.#inFlight.has(id))
      .sort((a, b) => size(b) - size(a))[0];
  }

  #flush() {
    if (!this.#flowing) return;
    if (this.#retrying) {
      if (this.#inFlight.size === 0) this.#resumeAfter(RETRY_MS);
      return;
    }
    for (const event of this.events) {
      if (this.#inFlight.has(event.id)) continue;
      if (!this.#spendAllowance()) {
        this.#resumeAfter(1000 / this.#rate);
        return;
      }
      this.#inFlight.add(event.id);
      this.#transmit(event);
    }
  }

  /** @param {number} milliseconds */
  #resumeAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#retrying &&= this.#inFlight.size > 0;
      this.#flush();
    }, milliseconds);
  }

  #spendAllowance() {
    if (this.#rate === 0) return true;
    const now = performance.now();
    const earned = ((now - this.#countedAt) / 1000) * this.#rate;
    this.#countedAt = now;
    this.#allowance = Math.min(this.#allowance + earned, BURST_SECONDS * this.#rate);
    if (this.#allowance < 1) return false;
    this.#allowance -= 1;
    return true;
  }
}
