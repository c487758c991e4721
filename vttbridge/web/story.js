/** @import {Moment, Update} from "../browser/frames.js" */
/** @import {Link} from "../browser/link.js" */
/** @import {Table} from "./table.js" */

const PAGE = 30;

/** The latest pages of a table's history, or of one creature's, kept up to date. */
export class Story {
  /** @type {Moment[]} Newest first. */
  moments = [];
  /** @type {number | null} Where the next older page starts, if there is one. */
  before = null;
  #link;
  #room = PAGE;
  /** @type {Update[]} Heard, and not yet read back as moments. Newest first. */
  #unread = [];
  /** @type {{table: Table, seq: number} | undefined} How far it has read. */
  #read;

  /**
   * @param {Link} link
   * @param {string} [creature]
   */
  constructor(link, creature) {
    this.#link = link;
    this.creature = creature;
  }

  get isLoaded() {
    return this.#read !== undefined;
  }

  /**
   * Asks only for what is new, unless so much is that it starts again.
   * @param {Table} table
   */
  async catchUp(table) {
    const { seq } = table;
    const known = this.#read?.table === table ? this.#read.seq : -PAGE;
    if (known === seq) return;
    const page = await this.#page(seq + 1, Math.min(seq - known, PAGE));
    if (seq - known < PAGE) {
      this.moments = [...page.moments.filter((moment) => moment.seq > known), ...this.moments];
    } else {
      this.moments = page.moments;
      this.before = page.before;
    }
    this.#unread = known < 0 ? [] : this.#unread.filter((update) => update.seq > seq);
    this.#read = { table, seq };
    if (this.moments.length > this.#room) {
      this.moments = this.moments.slice(0, this.#room);
      this.before = this.moments.at(-1)?.seq ?? null;
    }
  }

  /** @param {Update} update */
  hear(update) {
    this.#unread.unshift(update);
  }

  /**
   * What was last said of a creature, if no change has come since.
   * @param {string} id
   */
  lastWordOn(id) {
    for (const { cards, creatures } of [...this.#unread, ...this.moments]) {
      const card = cards.find(({ creatures: about }) => about?.length === 1 && about[0] === id);
      if (card || creatures.some((state) => state.id === id)) return card?.text;
    }
    return undefined;
  }

  async loadOlder() {
    const { before } = this;
    if (before === null) return;
    this.#room = this.moments.length + 2 * PAGE;
    const page = await this.#page(before, PAGE);
    if (before !== this.before) return;
    this.moments = [...this.moments, ...page.moments];
    this.before = page.before;
  }

  /**
   * @param {number} before
   * @param {number} limit
   */
  #page(before, limit) {
    return this.#link.ask({ type: "get_history", creature: this.creature, before, limit });
  }
}
