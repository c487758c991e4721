import { inTime } from "../core/time-limit.js";

const LONGEST_ROLL_MS = 6_000;

/**
 * @param {string | undefined} message
 * @returns {Promise<void> | undefined} Resolves once its dice have landed, if any are rolling.
 */
export function diceLanding(message) {
  const { dice3d } = /** @type {{dice3d?: DiceSoNice}} */ (game);
  const rolling = message && dice3d?.waitFor3DAnimationByMessageID?.(message);
  // It never answers for a die that has landed already, or that this browser is not shown.
  return rolling ? inTime(Promise.resolve(rolling), LONGEST_ROLL_MS).then(noop, noop) : undefined;
}

function noop() {}
