/** Reading cards. */

/** @import {Card} from "../browser/frames.js" */

/**
 * This page has buttons, so it does not say what to type.
 * @param {Card} card
 */
export function wordsOf({ text, hint = "" }) {
  return text.replace(hint, "").trim();
}

/**
 * Under hidden saves the GM and the table may be told the same thing, which is said once.
 * @param {Card[]} cards
 */
export function textOf(cards) {
  return [...new Set(cards.map(wordsOf))].join("\n");
}

/**
 * Whether it answers one person's question, and is no news to the table.
 * @param {Card} card
 */
export function isReply({ kind, creatures }) {
  return kind === "info" && !creatures?.length;
}

/**
 * The face of each d20.
 * @param {Card} card
 */
export function diceOf({ facts = [] }) {
  return facts.flatMap(({ die }) => die ?? []);
}
