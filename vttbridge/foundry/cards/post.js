/** Public cards, as chat messages. */

/** @import {Card, Hit} from "../../browser/frames.js" */

import { actorOf } from "../actors/creatures.js";
import { say } from "../core/text.js";

/**
 * @typedef {{feature: string, creature: string}} Use
 * @typedef {Card & {epoch: string, fix?: Fix}} DatedCard
 * @typedef {{kind: "turn_off", setting: string, field?: string}
 *   | {kind: "use", use: Use}
 *   | {kind: "revert", shape: string, hit: Hit}} Fix What a card of the module's own offers to do.
 */

/**
 * Posts a card unless it is there already. The cards of a group take turns in one message.
 * @param {DatedCard} card
 */
export async function postCard(card) {
  const id = messageId(card);
  const [data, posted] = [messageData(card), game.messages.get(id)];
  if (!posted) {
    const whisper = card.to ? [card.to] : [];
    await ChatMessage.implementation.create({ _id: id, whisper, ...data }, { keepId: true });
  } else if (card.group) await posted.update(data);
}

/** @param {DatedCard} card */
export function messageData(card) {
  const shared = { ...card, buttons: card.buttons?.filter(({ who }) => who === "owner") };
  return {
    speaker: speakerOf(card),
    content: asContent(card.text),
    flags: { vttbridge: { card: JSON.stringify(shared), about: card.creatures?.join() ?? "" } },
  };
}

/**
 * A 64-bit FNV-1a hash, as the 16 characters that Foundry wants of an id.
 * @param {DatedCard} card
 */
export function messageId({ epoch, id, group }) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(`${epoch} ${group?.id ?? id}`)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, "0");
}

/** @param {DatedCard} card */
function speakerOf({ name, creatures: [id] = [] }) {
  const actor = name && id ? actorOf(id) : undefined;
  const speaker = actor
    ? ChatMessage.getSpeaker({ actor })
    : { scene: null, token: null, actor: null };
  return { ...speaker, alias: name || say("Title") };
}

/**
 * For exports and for when the module is off. Foundry would act on a `[[roll]]` in a name.
 * @param {string} text
 */
function asContent(text) {
  const escaped = foundry.utils.escapeHTML(text).replaceAll("[", "&#91;");
  return `<p>${escaped.replaceAll("\n", "<br>")}</p>`;
}
