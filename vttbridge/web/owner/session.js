/** @import {Ending} from "../../browser/socket.js" */
/** @import {Answers, Greeting, KeyPair, Request, TablePage, TableRow} from "./frames.js" */

import { newId } from "../../browser/ids.js";
import { Socket } from "../../browser/socket.js";
import { besideThisPage } from "../credentials.js";
import { t } from "../language.js";
import { redraw } from "../screen.js";
import { LANGUAGE } from "../translations.js";

const REFRESH_MS = 1_500;

/**
 * @template T
 * @typedef {T extends unknown ? Omit<T, "id"> : never} WithoutId
 */
/** @typedef {WithoutId<Request>} NewRequest */
/**
 * @template {NewRequest} R
 * @typedef {Answers[R["type"]] & {parts: BlobPart[]}} Answer With any file that came before it.
 */

/**
 * How a request names a table.
 * @param {TableRow} table
 */
export function about({ name, id }) {
  return { table: name, table_id: id };
}

/** The page's link to the server, and all that it has learned over it. */
export class OwnerSession {
  /** @type {Greeting | undefined} */
  server;
  /** @type {TablePage | undefined} */
  listing;
  /** @type {Ending | undefined} Why the link is down. */
  ending;
  /** @type {{text: string, isProblem: boolean} | undefined} */
  notice;
  /** `also` names a table to follow whether or not it is on the page. */
  wanted = { search: "", in_play: false, page: 0, also: "" };
  /** @type {Set<string>} The kinds of request that are under way. */
  busy = new Set();
  #socket;
  /** @type {Map<string, PromiseWithResolvers<any> & {parts: BlobPart[]}>} */
  #asked = new Map();
  /** @type {{table: TableRow, keys?: KeyPair} | undefined} */
  #shown;

  /** @param {string | null} key */
  constructor(key) {
    this.#socket = new Socket(besideThisPage("owner/ws").replace(/^http/, "ws"), {
      opened: () => this.#socket.send({ type: "hello", key, language: LANGUAGE }),
      received: (frame) => this.#receive(frame),
      ended: (ending) => this.#end(ending),
    });
    if (key) this.#socket.open();
    else this.ending = { name: "no_key", detail: "", final: true };
    const refreshIfSeen = () => document.hidden || this.#asked.size > 1 || this.refresh();
    setInterval(refreshIfSeen, REFRESH_MS);
    document.addEventListener("visibilitychange", refreshIfSeen);
  }

  /** @param {Partial<OwnerSession["wanted"]>} change */
  show(change) {
    Object.assign(this.wanted, change);
    return this.refresh();
  }

  async refresh() {
    if (!this.server || this.ending) return;
    try {
      this.listing = await this.#send({ type: "list", ...this.wanted });
    } catch (error) {
      if (!this.ending) this.warn(/** @type {Error} */ (error).message);
    }
    redraw();
  }

  /**
   * Does one request of a kind at a time, and shows its result or its failure.
   * @template {NewRequest} R
   * @param {R} request
   * @param {string} [done] What to say if it works.
   * @returns {Promise<Answer<R> | undefined>} Nothing, if it failed.
   */
  async do(request, done) {
    if (this.busy.has(request.type)) return undefined;
    this.busy.add(request.type);
    const answer = await this.ask(request);
    if (answer) {
      this.notice = done ? { text: done, isProblem: false } : undefined;
      await this.refresh();
    }
    this.busy.delete(request.type);
    redraw();
    return answer;
  }

  /**
   * @template {NewRequest} R
   * @param {R} request
   * @returns {Promise<Answer<R> | undefined>} Nothing, if it failed. The page then says why.
   */
  async ask(request) {
    try {
      return await this.#send(request);
    } catch (error) {
      this.warn(/** @type {Error} */ (error).message);
      return undefined;
    }
  }

  /**
   * The same ones each time, until they are revoked.
   * @param {TableRow} table
   */
  keysOf(table) {
    return this.ask({ type: "keys", ...about(table) });
  }

  /**
   * For drawing. They are asked for again with each listing, since a console may revoke them.
   * @param {TableRow} table
   */
  keysToShow(table) {
    if (this.#shown?.table.id !== table.id) this.#shown = undefined;
    if (this.#shown?.table !== table) {
      const shown = Object.assign(this.#shown ?? {}, { table });
      this.#shown = shown;
      this.keysOf(table).then((keys) => {
        Object.assign(shown, { keys });
        redraw();
      });
    }
    return this.#shown.keys;
  }

  /** @param {string} text */
  warn(text) {
    this.notice = { text, isProblem: true };
    redraw();
  }

  /** @param {NewRequest} request */
  async #send(request) {
    if (this.ending) throw new Error(t("vttbridge is not running, so nothing was done."));
    const id = newId();
    /** @type {PromiseWithResolvers<any>} */
    const answer = Promise.withResolvers();
    this.#asked.set(id, { ...answer, parts: [] });
    this.#socket.send({ ...request, id });
    return answer.promise;
  }

  #receive(/** @type {any} */ frame) {
    const asked = this.#asked.get(frame.cause);
    if (frame.type === "welcome") {
      this.server = frame;
      this.ending = undefined;
      this.refresh();
    } else if (frame.type === "part") {
      asked?.parts.push(new Blob([Uint8Array.from(atob(frame.base64), (c) => c.charCodeAt(0))]));
    } else {
      this.#asked.delete(frame.cause);
      if (frame.type === "error") asked?.reject(new Error(frame.message));
      else asked?.resolve({ ...frame, parts: asked.parts });
    }
  }

  /** @param {Ending} ending */
  #end(ending) {
    this.ending = ending;
    for (const { reject } of this.#asked.values()) {
      reject(new Error(t("The link to vttbridge went down before it answered.")));
    }
    this.#asked.clear();
    redraw();
  }
}
