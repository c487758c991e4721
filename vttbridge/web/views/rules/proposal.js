/** A change of rules that the GM is trying out. It holds only what they edited. */

/** @import {RulesReport} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { confirmed } from "../../confirm.js";
import { t } from "../../language.js";
import { redraw } from "../../screen.js";

/**
 * The values apply to `preset` (or a file of the cookbook), to `file`, or else to whatever is then
 * in force. `since` is the rule file that was in force at the first edit.
 * @typedef {{
 *   preset?: string,
 *   file?: {name: string, text: string},
 *   values: Record<string, string>,
 *   since?: string,
 * }} Edits
 */

export class Proposal {
  /** @type {Edits | undefined} Every tab shares them, until they are saved or discarded. */
  edits;
  /** @type {RulesReport | undefined} Of the latest edits that the sidecar would accept. */
  report;
  /** @type {string | undefined} Why it would refuse these. */
  problem;
  /** @type {{edits: Edits, seq: number, change: string} | undefined} */
  #tried;
  #session;
  #stored;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#stored = `vttbridge:unsaved-rules:${session.pairing.table}`;
    this.#read();
    session.follow((table) => this.#try(table));
    addEventListener("storage", ({ key }) => key === this.#stored && this.#read());
  }

  /** Whether `report` and `problem` are those of the edits as they now are. */
  get isTried() {
    return this.#tried?.edits === this.edits;
  }

  /** Whether someone has changed the rules since the first edit. */
  get isOvertaken() {
    const since = this.edits?.since;
    return since !== undefined && since !== this.#session.rulebook?.file;
  }

  discard() {
    this.#keep(undefined);
  }

  /** @param {Omit<Edits, "values">} start It asks before the GM's own work is lost to it. */
  async startFrom(start) {
    const { file, values = {} } = this.edits ?? {};
    const mayGo =
      !(file || Object.keys(values).length) ||
      (await confirmed(
        t("Discard your unsaved changes?"),
        t("You have changes to the rules that are not saved. Starting again drops them."),
        t("Discard"),
      ));
    if (mayGo) this.#keep({ ...start, values: {}, since: this.#session.rulebook?.file });
    redraw();
  }

  /**
   * @param {string} option
   * @param {string} value
   */
  set(option, value) {
    const { values, ...start } = this.edits ?? { since: this.#session.rulebook?.file };
    this.#keep({ ...start, values: { ...values, [option]: value } });
  }

  async save() {
    const { edits } = this;
    if (!edits || !this.isTried) return;
    const text = `rules ${this.#tried?.change}`.trim();
    const event = { type: /** @type {const} */ ("command"), text, ...fileOf(edits) };
    const isSaved = await this.#session.send(event, t("the change of rules"));
    if (isSaved && this.edits === edits) this.discard();
  }

  /** @param {Edits | undefined} edits */
  #keep(edits) {
    if (edits) localStorage.setItem(this.#stored, JSON.stringify(edits));
    else localStorage.removeItem(this.#stored);
    this.#read();
  }

  #read() {
    this.edits = JSON.parse(localStorage.getItem(this.#stored) ?? "null") ?? undefined;
    this.problem = undefined;
    if (this.edits) this.#session.refresh();
    else this.report = this.#tried = undefined;
    redraw();
  }

  /**
   * Tries again whenever the table changes, since what a change would do depends on it.
   * @param {Table} table
   */
  async #try({ isGm, seq }) {
    const { edits } = this;
    if (!isGm || !edits || (this.isTried && this.#tried?.seq === seq)) return;
    /** @param {string} change */
    const tryOut = (change) =>
      this.#session.link.ask({ type: "get_rules", change, ...fileOf(edits) }).catch(refusalIn);
    const start = await tryOut(edits.preset ?? "");
    const change = typeof start === "string" ? "" : wordsOf(edits, start);
    const answer = typeof start === "string" ? start : await tryOut(change);
    if (this.edits !== edits) return;
    this.#tried = { edits, seq, change };
    if (typeof answer === "string") this.problem = answer;
    else if (answer.in_force) this.discard();
    else [this.report, this.problem] = [answer, undefined];
  }
}

/**
 * An edit is held back while the option that it needs is switched off.
 * @param {Edits} edits
 * @param {RulesReport} start The rules that its values apply to.
 */
function wordsOf({ preset = "", values }, start) {
  const options = new Map(start.options.map((option) => [option.name, option]));
  const settings = Object.entries(values).filter(([name]) => {
    const { needs, unused_with: off } = options.get(name) ?? {};
    return !needs || String(off) !== (values[needs] ?? String(options.get(needs)?.value));
  });
  return [preset, ...settings.map((setting) => setting.join("="))].join(" ").trim();
}

/** @param {Edits} edits */
function fileOf({ file }) {
  return { file: file?.text, file_name: file?.name };
}

/** @param {Error} error The sidecar's refusal is its cause. A lost link has none. */
function refusalIn(error) {
  if (!error.cause) throw error;
  return error.message;
}
