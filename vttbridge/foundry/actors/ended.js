/**
 * What each creature's latest fall has ended. A GM's browser makes documents from this, so it is a
 * world setting, which no player can write.
 */

/** @import {KeptShape} from "./wild-shape.js" */

import { MODULE } from "../core/settings.js";

/**
 * @typedef {object} Ended
 * @property {string} id The creature's.
 * @property {number} fall Which of its falls.
 * @property {string[]} off The UUIDs of effects that were switched off.
 * @property {string[]} paused Those that are switched on again when it wakes.
 * @property {{uuid: string, data: object}[]} deleted Its concentration, and what hung on that.
 * @property {KeptShape} [shape]
 */

/** Older falls are forgotten, unless something of theirs is still paused. */
const MOST_KEPT = 20;

/** @type {Promise<unknown>} One write at a time, since a fireball fells several at once. */
let writing = Promise.resolve();

export function registerEnded() {
  game.settings.register(MODULE, "ended", { scope: "world", default: null });
}

/** @param {string} id */
export function endedFor(id) {
  return all().find((ended) => ended.id === id);
}

/**
 * @param {string} id
 * @param {Ended | undefined} latest
 */
export function keepEnded(id, latest) {
  const write = () => {
    const list = [...(latest ? [latest] : []), ...all().filter((ended) => ended.id !== id)];
    const kept = list.filter(({ paused }, index) => index < MOST_KEPT || paused.length > 0);
    return game.settings.set(MODULE, "ended", kept);
  };
  writing = writing.then(write, write);
  return writing;
}

function all() {
  return game.settings.get(MODULE, "ended") ?? [];
}
