/** The GM's own word on an item, which holds for every copy of it in the world. */

/** @import {Thing} from "./identity.js" */

import { MODULE } from "../../core/settings.js";
import { identityOf } from "./identity.js";

/**
 * Every player's browser has these, since it reads its own hits. They name nothing.
 * @typedef {object} Answer
 * @property {string} key The item's.
 * @property {string} at Where it was, so that the answer outlasts an edit of its text.
 * @property {string} is A feature's id, `nothing` or `doubt`.
 * @property {boolean} [rides] That feature comes with a hit, and is not held.
 * @property {number} [number]
 */

export function registerAnswers() {
  game.settings.register(MODULE, "answers", {
    scope: "world",
    default: null,
    onChange: () => Hooks.callAll("vttbridge.itemsAnswered"),
  });
}

/** @param {Thing} thing */
export function answerFor(thing) {
  const all = answers();
  if (all.length === 0) return undefined;
  const place = placeOf(thing);
  return answerTo(identityOf(thing).key) ?? all.find(({ at }) => at === place);
}

/** @param {string} key */
export function answerTo(key) {
  return answers().find((answer) => answer.key === key);
}

/**
 * @param {Thing} thing
 * @param {Omit<Answer, "key" | "at">} [word] Without one, the item is read by the table again.
 */
export async function answer(thing, word) {
  const [{ key }, at] = [identityOf(thing), placeOf(thing)];
  const others = answers().filter((earlier) => earlier.key !== key && earlier.at !== at);
  await game.settings.set(MODULE, "answers", word ? [...others, { key, at, ...word }] : others);
}

function answers() {
  return game.settings.get(MODULE, "answers") ?? [];
}

/**
 * An unlinked token's actor has the id of its base.
 * @param {Thing} thing
 */
function placeOf({ parent, id }) {
  return `${parent?.id}.${id}`;
}
