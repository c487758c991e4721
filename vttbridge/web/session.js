/** @import {Chances, NewEvent, RulesReport, Update} from "../browser/frames.js" */
/** @import {Pairing} from "../browser/pairing.js" */
/** @import {Verb} from "./completion.js" */

import { Link } from "../browser/link.js";
import { t } from "./language.js";
import { isReply } from "./news.js";
import { bringIntoView, redraw } from "./screen.js";
import { Sender } from "./sender.js";
import { Story } from "./story.js";
import { Table } from "./table.js";
import { cardId } from "./words.js";

/**
 * Queries count against the table's rate. The GM's leave most of it to the tabletop, and a full
 * table of viewers stays within theirs. Between refreshes, the table earns this many.
 */
const FRAMES = { gm: 15, viewer: 150 };
const PING_MS = 2_000;
const RESTORED = t(
  "This table was restored from a backup or moved, so its latest history may be gone. Check who is dying.",
);
const SHORTEST_PAUSE_MS = 150;

/** The console's link to its table, and all that it has learned over it. */
export class Session {
  /** @type {Table | undefined} */
  table;
  /** @type {Map<string, Chances>} */
  odds = new Map();
  /** @type {RulesReport | undefined} Of the rules in force. */
  rulebook;
  /** @type {boolean | undefined} */
  hasTabletop;
  /** @type {Verb[]} The sidecar's commands. */
  verbs = [];
  sender = new Sender();
  /** @type {number | undefined} The table's `seq` when the page opened. */
  firstSeq;
  /** @type {Array<(table: Table) => unknown>} */
  #followers = [
    (table) => this.story.catchUp(table),
    (table) => this.#askRules(table),
    (table) => this.#askOdds(table),
    (table) => this.#askVerbs(table),
  ];
  /** @type {Table["rules"] | undefined} */
  #rulesAskedAbout;
  #isStale = false;
  #isRefreshing = false;

  /** @param {Pairing} pairing */
  constructor(pairing) {
    this.pairing = pairing;
    this.link = new Link(pairing, {
      role: "console",
      onStatus: redraw,
      onWelcome: (welcome, isNewEpoch) => {
        this.table = new Table(welcome);
        this.firstSeq ??= welcome.seq;
        this.sender.linkIsBack();
        if (isNewEpoch && this.table.isGm) this.warn(RESTORED);
        this.#ping();
        this.refresh();
      },
      onUpdate: (update) => this.#hear(update),
    });
    this.story = new Story(this);
  }

  get isLive() {
    return this.link.status.state === "connected";
  }

  open() {
    this.link.open();
    setInterval(() => this.#ping(), PING_MS);
  }

  /** @param {(table: Table) => unknown} follower Called, and awaited, soon after any change. */
  follow(follower) {
    this.#followers.push(follower);
  }

  /**
   * @param {string} text
   * @param {{selected?: string[], prompt?: string, what?: string}} aim `what` is the GM's name for
   *   it, if that is not its text.
   */
  command(text, { selected, prompt, what } = {}) {
    const names = (selected ?? []).map((id) => this.table?.nameOf(id));
    return this.send(
      { type: "command", text, selected, prompt },
      what ?? [text, ...names].join(" "),
    );
  }

  /**
   * It sends the prompt of the step that the page names, so it is refused if another is the latest.
   * @param {"undo" | "redo"} verb
   */
  async step(verb) {
    const answer = await this.command(verb, this.table?.[verb]);
    if (answer) this.sender.repeatAnswer();
    return answer;
  }

  /**
   * @param {NewEvent} event
   * @param {string} what The GM's name for it.
   */
  async send(event, what) {
    const turn = this.table?.tracker?.current;
    const answer = await this.sender.send(this.link, event, what, this.table?.undo?.prompt);
    // Only on the device that moved the turn on: another may have a finger over a button.
    const current = answer?.tracker?.current;
    if (current && current !== turn) bringIntoView(cardId(current));
    return answer;
  }

  /** @param {string} text */
  warn(text) {
    this.sender.warn(text);
  }

  /**
   * Runs work that asks the sidecar something. A lost link has a banner of its own.
   * @param {() => unknown} work
   */
  async attempt(work) {
    try {
      await work();
    } catch (error) {
      if (this.isLive) this.warn(/** @type {Error} */ (error).message);
    }
    redraw();
  }

  /** No update tells of a tabletop that comes or goes. */
  async #ping() {
    if (!this.table?.isGm || this.table.tracker) return;
    await this.attempt(async () => {
      this.hasTabletop = (await this.link.ask({ type: "ping" })).tabletop;
    });
  }

  /** Runs the followers, once for however many changes have come meanwhile. */
  async refresh() {
    this.#isStale = true;
    if (this.#isRefreshing) return;
    this.#isRefreshing = true;
    while (this.#isStale && this.table) {
      const table = this.table;
      const pause = table.maxRate && (1000 * FRAMES[table.isGm ? "gm" : "viewer"]) / table.maxRate;
      this.#isStale = false;
      await Promise.all(this.#followers.map((follower) => this.attempt(() => follower(table))));
      await new Promise((resolve) => setTimeout(resolve, Math.max(pause, SHORTEST_PAUSE_MS)));
    }
    this.#isRefreshing = false;
  }

  /** @param {Update} update */
  #hear(update) {
    this.table?.apply(update);
    const { creatures, cards, removed, rules } = update;
    if (creatures.length || !cards.every(isReply) || removed || rules) {
      this.story.hear(update);
      this.refresh();
    }
    redraw();
  }

  /** @param {Table} table */
  async #askRules({ rules }) {
    if (rules === this.#rulesAskedAbout) return;
    this.rulebook = await this.link.ask({ type: "get_rules" });
    this.#rulesAskedAbout = rules;
  }

  /** @param {Table} table */
  async #askVerbs({ isGm }) {
    if (isGm && !this.verbs.length) this.verbs = await (await fetch("commands.json")).json();
  }

  /** @param {Table} table */
  async #askOdds(table) {
    if (!table.isGm) return;
    this.odds = new Map(Object.entries((await this.link.ask({ type: "get_odds" })).creatures));
  }
}
