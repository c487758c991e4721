/** @import {Card, NewEvent, Update} from "../browser/frames.js" */
/** @import {Link} from "../browser/link.js" */

import { allOf, t } from "./language.js";
import { isReply, textOf } from "./news.js";
import { redraw } from "./screen.js";

/** @typedef {{text: string, isProblem: boolean, isAboutLink?: boolean}} Notice */
/** @typedef {{what: string, isOverdue: boolean}} Unanswered */

const NOT_SENT = t("The link to the sidecar is down, so nothing was sent.");
const OVERDUE_MS = 3_000;
/** An answer with a card of these kinds is repeated in full, whichever tab is open. */
const WORTH_REPEATING = ["undo", "rules", "warning"];

/**
 * Sends what the GM does, and tells them how it went. Nothing is queued or sent twice: by the time
 * that a link is back, the fight has moved on.
 */
export class Sender {
  /** @type {Notice | undefined} */
  #notice;
  /** @type {Set<Unanswered>} */
  #unanswered = new Set();
  /** @type {string[]} What may not have arrived. It is shown until the GM dismisses it. */
  #lost = [];
  /** What the latest action was answered with. */
  #answered = "";

  /** @returns {Notice[]} */
  get notices() {
    const [overdue] = this.#overdue;
    const problems = [
      this.#lost.length > 0 &&
        t(
          "The sidecar never answered {actions}, which may not have arrived. Check History before you try again.",
          { actions: allOf(this.#lost) },
        ),
      overdue &&
        t("The sidecar has not answered {action} yet. Nothing more will be sent.", {
          action: overdue.what,
        }),
    ];
    return [
      ...problems.flatMap((text) => (text ? { text, isProblem: true } : [])),
      ...(this.#notice ? [this.#notice] : []),
    ];
  }

  /** Whether it has stopped sending, for want of an answer. */
  get isStalled() {
    return this.#overdue.length > 0;
  }

  get #overdue() {
    return [...this.#unanswered].filter(({ isOverdue }) => isOverdue);
  }

  /**
   * @param {Link} link
   * @param {NewEvent} event
   * @param {string} what The GM's name for it, such as `kill Aria`.
   * @param {string} [undo] The prompt of the latest step until now.
   * @returns {Promise<Update | undefined>} Nothing, unless it was accepted.
   */
  async send(link, event, what, undo) {
    if (this.isStalled) return undefined;
    const waiting = { what: t("“{text}”", { text: what }), isOverdue: false };
    const timer = setTimeout(() => {
      waiting.isOverdue = true;
      redraw();
    }, OVERDUE_MS);
    this.#unanswered.add(waiting);
    const answer = await link.sendOnce(event);
    this.#unanswered.delete(waiting);
    clearTimeout(timer);
    redraw();

    if (answer.type === "update") {
      this.#answered = textOf(answer.cards);
      this.#notice = noticeOf(answer.cards, answer.undo?.prompt !== undo);
      return answer;
    }
    if (answer.code === "unanswered") this.#lost = [...new Set([...this.#lost, waiting.what])];
    else if (answer.code === "not_sent") this.warn(NOT_SENT, true);
    else this.warn(answer.message);
    return undefined;
  }

  /**
   * @param {string} text
   * @param {boolean} isAboutLink Whether it stops being true when the link is back.
   */
  warn(text, isAboutLink = false) {
    this.#notice = { text, isProblem: true, isAboutLink };
    redraw();
  }

  /** @param {string} text */
  tell(text) {
    this.#notice = { text, isProblem: false };
    redraw();
  }

  /** For an action whose creature's card may be out of sight. */
  repeatAnswer() {
    if (!this.#notice && this.#answered) this.tell(this.#answered);
  }

  linkIsBack() {
    if (this.#notice?.isAboutLink) this.#notice = undefined;
  }

  dismiss() {
    this.#notice = undefined;
    this.#lost = [];
  }
}

/**
 * @param {Card[]} cards
 * @param {boolean} isStep The page shows what a step did, and Undo names it.
 * @returns {Notice | undefined}
 */
function noticeOf(cards, isStep) {
  const isRepeated = cards.some(({ kind }) => WORTH_REPEATING.includes(kind));
  const text = textOf(isRepeated ? cards : cards.filter((card) => !isStep && isReply(card)));
  return text ? { text, isProblem: cards.some(({ kind }) => kind === "warning") } : undefined;
}
