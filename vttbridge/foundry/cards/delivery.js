/** @import {Card} from "../../browser/frames.js" */
/** @import {DatedCard} from "./post.js" */

import { say } from "../core/text.js";
import { inTime } from "../core/time-limit.js";
import { messageId, postCard } from "./post.js";
import { tray } from "./tray.js";

/** Sends each card where its audience will see it, once and in order. */
export class CardDelivery {
  /** @type {Set<string>} */
  #heard = new Set();
  /** @type {DatedCard[]} Public cards that another browser should post. A takeover posts the rest. */
  #unposted = [];
  #posting = Promise.resolve();

  constructor() {
    Hooks.on("deleteChatMessage", ({ id }) => {
      this.#unposted = this.#unposted.filter((card) => messageId(card) !== id);
    });
  }

  /**
   * @param {Card[]} cards
   * @param {string} epoch
   * @param {boolean} isActive Whether this browser is the one that posts.
   */
  deliver(cards, epoch, isActive) {
    for (const card of cards.map((undated) => ({ ...asItsGroup(undated), epoch }))) {
      if (this.#heard.has(`${epoch} ${card.id}`)) continue;
      this.#heard.add(`${epoch} ${card.id}`);
      if (card.audience === "all") {
        tray.keepButtons(card);
        this.#unposted.push(card);
      } else if (!card.to || card.to === game.user.id) tray.add(card);
    }
    if (isActive) {
      for (const card of this.#unposted.splice(0)) this.#post(card);
    } else this.#unposted = this.#unposted.filter((card) => !game.messages.has(messageId(card)));
    return this.#posting;
  }

  /** @param {Promise<void>} moment Nothing more is posted before it. */
  waitFor(moment) {
    this.#posting = this.#posting.then(() => moment);
  }

  /** @param {DatedCard} card */
  #post(card) {
    this.#posting = this.#posting
      .then(() => inTime(postCard(card)))
      .catch((error) => tray.warn(say("Notice.PostFailed", { text: card.text, error })));
  }
}

/**
 * A group's text singles nobody out, so of the latest card's buttons only Undo still makes sense.
 * @param {Card} card
 * @returns {Card}
 */
export function asItsGroup(card) {
  const { id, audience, kind, group, buttons } = card;
  if (!group || group.text === card.text) return card;
  const undo = buttons?.filter((button) => button.kind === "undo");
  return { id, audience, kind, group, text: group.text, buttons: undo };
}
