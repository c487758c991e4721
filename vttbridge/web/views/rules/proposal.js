/** A change of rules that the GM is trying out. It holds only what they edited. */

/** @import {RulesReport} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

/**
 * A preset or a file starts afresh. With neither, the values apply to whatever is then in force.
 * @typedef {{preset?: string, file?: {name: string, text: string}, values: Record<string, string>}} Edits
 */

export class Proposal {
  /** @type {Edits | undefined} They outlast the page, until they are saved or discarded. */
  edits;
  /** @type {RulesReport | undefined} Of the latest edits that the sidecar would accept. */
  report;
  /** @type {string | undefined} Why it would refuse these. */
  problem;
  /** @type {{edits: Edits, seq: number} | undefined} */
  #tried;
  #session;
  #stored;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#stored = `vttbridge:unsaved-rules:${session.pairing.table}`;
    this.edits = JSON.parse(localStorage.getItem(this.#stored) ?? "null") ?? undefined;
    session.follow((table) => this.#try(table));
  }

  /** Whether `report` and `problem` are those of the edits as they now are. */
  get isTried() {
    return this.#tried?.edits === this.edits;
  }

  /** @param {Edits} [edits] With none, they are discarded. */
  replace(edits) {
    this.edits = edits;
    this.problem = undefined;
    if (edits) {
      localStorage.setItem(this.#stored, JSON.stringify(edits));
      this.#session.refresh();
    } else {
      localStorage.removeItem(this.#stored);
      this.report = this.#tried = undefined;
    }
  }

  /**
   * @param {string} option
   * @param {string} value
   * @param {string} inForce Going back to this is no edit.
   */
  set(option, value, inForce) {
    const { preset, file } = this.edits ?? {};
    const values = { ...this.edits?.values, [option]: value };
    if (!preset && !file && value === inForce) delete values[option];
    this.replace(
      preset || file || Object.keys(values).length ? { preset, file, values } : undefined,
    );
  }

  async save() {
    const { edits } = this;
    if (!edits) return;
    const text = `rules ${wordsOf(edits)}`.trim();
    const event = { type: /** @type {const} */ ("command"), text, file: edits.file?.text };
    if (!(await this.#session.send(event, "the change of rules")) || this.edits !== edits) return;
    this.#session.rulebook = this.report;
    this.replace();
  }

  /**
   * Tries again whenever the table changes, since what a change would do depends on it.
   * @param {Table} table
   */
  async #try({ isGm, seq }) {
    const { edits } = this;
    if (!isGm || !edits || (this.isTried && this.#tried?.seq === seq)) return;
    const query = { change: wordsOf(edits), file: edits.file?.text };
    const answer = await this.#session.link.ask({ type: "get_rules", ...query }).catch(refusalIn);
    if (this.edits !== edits) return;
    this.#tried = { edits, seq };
    if (typeof answer === "string") this.problem = answer;
    else [this.report, this.problem] = [answer, undefined];
  }
}

/** @param {Edits} edits */
function wordsOf({ preset = "", values }) {
  return [preset, ...Object.entries(values).map((setting) => setting.join("="))].join(" ").trim();
}

/** @param {Error} error The sidecar's refusal is its cause. A lost link has none. */
function refusalIn(error) {
  if (!error.cause) throw error;
  return error.message;
}
