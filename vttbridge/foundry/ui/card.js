/** Draws a card, for the chat log or for the GM's tray. */

/** @import {Card} from "../../browser/frames.js" */
/** @import {DatedCard} from "../cards/post.js" */

import { element, icon, say } from "../core/text.js";
import { CardButtons } from "./buttons.js";

/** @type {Record<string, string>} */
const ICONS = {
  up: "heart",
  dying: "heart-crack",
  stable: "bed-pulse",
  knocked_out: "moon",
  dead: "skull",
  group: "users",
  prompt: "dice-d20",
  choice: "circle-question",
  secret: "eye-slash",
  warning: "triangle-exclamation",
  undo: "rotate-left",
  rules: "scale-balanced",
  info: "circle-info",
};

export function renderChatCards() {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const card = message.flags.vttbridge?.card;
    // Anyone can post a message with our flag, and a GM might press its buttons.
    if (!card || !message.author?.isGM || !message.isContentVisible) return;
    html.querySelector(".message-content")?.replaceChildren(drawCard(JSON.parse(card)));
  });
}

/**
 * The heading says in words what the icon and the colour say.
 * @param {DatedCard} card
 */
export function drawCard(card) {
  const kind = kindOf(card);
  const heading = element("header", {}, icon(ICONS[kind] ?? ""), say(`Kind.${kind}`));
  const text = element("p", {}, card.text);
  const drawn = element("section", { className: "vttbridge-card" }, heading, text);
  drawn.dataset.kind = kind;
  drawn.append(CardButtons.of(card));
  return drawn;
}

/** @param {Card} card */
function kindOf({ kind, asks, group, name }) {
  // A group has the kind of one of its members, and not all of them need be dead.
  if (group && !name) return "group";
  if (kind === "prompt" && asks && !["death", "constitution"].includes(asks.check)) return "choice";
  return kind in ICONS ? kind : "info";
}
