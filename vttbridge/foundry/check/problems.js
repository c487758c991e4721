/** How a step of the check fails: by throwing, in words, what is wrong. */

import { say } from "../core/text.js";

/** @typedef {string | false | undefined} Problem */

export const PATIENCE_MS = 5_000;
const POLL_MS = 25;

/**
 * @param {string} name
 * @param {unknown} found
 * @param {unknown} expected
 */
export function differs(name, found, expected) {
  return found !== expected && say("Check.Differs", { name, found, expected });
}

/** @param {Problem} problem */
export function failIf(problem) {
  if (problem) throw new Error(problem);
}

/**
 * Fails with what is still wrong when the time is up.
 * @param {() => Problem} problem
 */
export async function waitOut(problem) {
  const deadline = performance.now() + PATIENCE_MS;
  while (problem() && performance.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  failIf(problem());
}
