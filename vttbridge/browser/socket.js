/** @import {Reply} from "./frames.js" */

import { newId } from "./ids.js";

const SUBPROTOCOL = "vttbridge.v1.json";
const QUIET_MS = 10_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15_000;
const SLOW_RETRY_MS = 60_000;
const SUSPENDED_RETRY_MS = 5_000;
const DELETED = "the table was deleted";

/** Close codes after which the sidecar wants to be left alone for a while. */
const PAUSE_MS = new Map([
  [4100, SUSPENDED_RETRY_MS],
  [4101, LONGEST_RETRY_MS],
  [4103, SLOW_RETRY_MS],
  [4104, SLOW_RETRY_MS],
]);

/**
 * Why a connection ended.
 * @typedef {object} Ending
 * @property {string} name A close code's name, such as `wrong_key`; `unreachable`; `silent`; or
 *   `blocked`, if the browser will not open that address from this page.
 * @property {string} detail The sidecar's or the browser's own words, if any.
 * @property {boolean} final Whether trying again cannot help.
 */

/**
 * @typedef {object} SocketListener
 * @property {() => void} opened
 * @property {(frame: Reply) => void} received
 * @property {(ending: Ending) => void} ended
 */

/** A WebSocket that notices its own silent death, and comes back until it is told not to. */
export class Socket {
  #address;
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #failures = 0;
  #sentAt = 0;
  /** @type {Ending | undefined} Its host may bring a deleted table back, so this goes on asking. */
  #deletion;

  /**
   * @param {string} address
   * @param {SocketListener} listener
   */
  constructor(address, listener) {
    this.#address = address;
    this.#listener = listener;
  }

  open() {
    this.close();
    try {
      this.#socket = new WebSocket(this.#address, SUBPROTOCOL);
    } catch (error) {
      this.#end({ name: "blocked", detail: String(error), final: true });
      return;
    }
    this.#socket.onopen = () => this.#listener.opened();
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = (close) => this.#end(endingOf(close), PAUSE_MS.get(close.code));
    this.#expectFrame("unreachable");
  }

  /** @param {object} frame */
  send(frame) {
    this.#sentAt = performance.now();
    this.#socket?.send(JSON.stringify(frame, wellFormed));
  }

  close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /** @param {Reply} frame */
  #receive(frame) {
    // A welcome alone does not show that the link holds, so it does not reset the backoff.
    if (frame.type !== "welcome") this.#failures = 0;
    this.#deletion = undefined;
    // One that only listens must still show that it has not hung.
    if (performance.now() - this.#sentAt > QUIET_MS) this.send({ type: "ping", id: newId() });
    this.#after(QUIET_MS, () => {
      this.send({ type: "ping", id: newId() });
      this.#expectFrame("silent");
    });
    this.#listener.received(frame);
  }

  /** @param {string} name */
  #expectFrame(name) {
    this.#after(QUIET_MS, () => this.#end({ name, detail: "", final: false }));
  }

  /** @param {Ending} ending */
  #end(ending, pause = Math.min(FIRST_RETRY_MS * 2 ** this.#failures, LONGEST_RETRY_MS)) {
    this.close();
    this.#failures += 1;
    if (ending.detail === DELETED) this.#deletion = ending;
    const cause = (ending.name === "wrong_key" && this.#deletion) || ending;
    if (!cause.final || cause === this.#deletion) {
      this.#after(pause * (0.5 + Math.random() / 2), () => this.open());
    }
    this.#listener.ended(cause);
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} act
   */
  #after(milliseconds, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, milliseconds);
  }
}

/**
 * @param {CloseEvent} close
 * @returns {Ending}
 */
function endingOf({ code, reason }) {
  const [, name = "unreachable", detail = reason] = /^(\w+): (.*)$/s.exec(reason) ?? [];
  return { name: code === 1009 ? "too_big" : name, detail, final: code >= 4000 && code < 4100 };
}

/**
 * Half an emoji in one name would have a whole `sync` refused.
 * @param {string} _key
 * @param {unknown} value
 */
function wellFormed(_key, value) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}
