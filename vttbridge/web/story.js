/** @import {Moment, Update} from "../browser/frames.js" */
/** @import {Session} from "./session.js" */
/** @import {Table} from "./table.js" */

const PAGE = 30;
const LONGEST_PAGE = 199;

/**
 * @typedef {object} Pages
 * @property {Moment[]} moments Newest first.
 * @property {number | null} before Where the next older page starts, if there is one.
 * @typedef {Pages & Pick<Table, "edition" | "seq">} Reading
 */

/** The latest pages of a table's history, or of one creature's, kept up to date. */
export class Story {
  /** @type {Update[]} Heard, and not yet read back as moments. Newest first. */
  unread = [];
  #session;
  #size;
  #keepsAll;
  /** @type {Reading | undefined} */
  #latest;
  /** @type {Promise<unknown>} */
  #reading = Promise.resolve();

  /**
   * @param {Session} session
   * @param {{creature?: string, keepsAll?: boolean}} options Without `keepsAll`, it is one page.
   */
  constructor(session, { creature, keepsAll = false } = {}) {
    this.#session = session;
    this.creature = creature;
    this.#keepsAll = keepsAll;
    this.#size = creature ? LONGEST_PAGE : PAGE;
  }

  /** What has been read, for as long as the table's past is the same. */
  get #read() {
    return this.#latest?.edition === this.#session.table?.edition ? this.#latest : undefined;
  }

  get isLoaded() {
    return this.#read !== undefined;
  }

  get moments() {
    return this.#read?.moments ?? [];
  }

  get hasOlder() {
    return Boolean(this.#read?.before);
  }

  /** @param {Table} table */
  catchUp(table) {
    return this.#inTurn(async () => {
      const [{ edition, seq }, read] = [table, this.#read];
      if (read?.seq === seq) return;
      const joinsOn = read && (this.#keepsAll || seq - read.seq <= PAGE);
      const pages = await (joinsOn ? this.#extended(read, seq) : this.#pageBefore(seq + 1));
      this.unread = this.unread.filter((update) => update.seq > seq && update.seq <= table.seq);
      this.#latest = { ...pages, edition, seq };
    });
  }

  loadOlder() {
    return this.#inTurn(async () => {
      const read = this.#read;
      if (!read?.before) return;
      const { moments, before } = await this.#pageBefore(read.before);
      this.#latest = { ...read, moments: [...read.moments, ...moments], before };
    });
  }

  /** @param {Update} update */
  hear(update) {
    this.unread.unshift(update);
  }

  /**
   * What was last said of a creature, if no change has come since.
   * @param {string} id
   */
  lastCardOn(id) {
    for (const { cards, creatures } of [...this.unread, ...this.moments]) {
      const card = cards.find(({ creatures: about }) => about?.length === 1 && about[0] === id);
      if (card || creatures.some((state) => state.id === id)) return card;
    }
    return undefined;
  }

  /**
   * It asks for one more than it keeps, to know whether there are any older.
   * @param {number} seq
   */
  async #pageBefore(seq) {
    const { moments } = await this.#ask(seq, this.#size + 1);
    const kept = moments.slice(0, this.#size);
    return { moments: kept, before: (moments.length > kept.length && kept.at(-1)?.seq) || null };
  }

  /**
   * @param {Reading} read
   * @param {number} seq
   */
  async #extended(read, seq) {
    const moments = [...(await this.#between(read.seq, seq)), ...read.moments];
    return { moments: this.#keepsAll ? moments : moments.slice(0, PAGE), before: read.before };
  }

  /**
   * @param {number} after
   * @param {number} last
   */
  async #between(after, last) {
    const found = [];
    /** @type {number | null} */
    let before = last + 1;
    while (before !== null && before > after + 1) {
      const page = await this.#ask(before, Math.min(before - after - 1, LONGEST_PAGE));
      found.push(...page.moments.filter(({ seq }) => seq > after));
      before = page.before;
    }
    return found;
  }

  /**
   * @param {number} before
   * @param {number} limit
   */
  #ask(before, limit) {
    return this.#session.link.ask({ type: "get_history", creature: this.creature, before, limit });
  }

  /**
   * One read at a time, so that each joins on to what the last one left.
   * @param {() => Promise<void>} read
   */
  #inTurn(read) {
    this.#reading = this.#reading.then(read, read);
    return this.#reading;
  }
}

/**
 * Makes the test of whether a moment now stands undone for some creatures. An undo may take back
 * only one creature's part of a moment, and a redo takes back the undo.
 * @param {Moment[]} moments Newest first, with no gap.
 * @returns {(moment: Moment, ids: string[]) => boolean}
 */
export function undoneIn(moments) {
  /** @type {Map<number, string[]>} By a moment's `seq`, the creatures that it was undone for. */
  const undone = new Map();
  /** @type {Set<number>} Such as a turn, whose undo need change no creature. */
  const whole = new Set();
  for (const { seq, takes_back: earlier = [], creatures, cards, removed = [] } of moments) {
    if (undone.has(seq)) continue;
    if (cards.some((card) => card.kind === "undo" && !card.creatures?.length)) {
      for (const each of earlier) whole.add(each);
    }
    const ids = [...creatures.map(({ id }) => id), ...cards.flatMap((c) => c.creatures ?? [])];
    for (const each of earlier) undone.set(each, [...(undone.get(each) ?? []), ...ids, ...removed]);
  }
  return ({ seq }, ids) =>
    whole.has(seq) || (undone.has(seq) && ids.every((id) => undone.get(seq)?.includes(id)));
}
