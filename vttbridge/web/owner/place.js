/** Which part of the page is open. It lives in the browser's history, so Back returns to the last. */

/** @import {OwnerSession} from "./session.js" */
/** @typedef {{view: "tables" | "guide" | "backups", table?: string}} Place */

/** @returns {Place | null} Nothing until the page has chosen where to begin. */
export function place() {
  return history.state;
}

/**
 * @param {OwnerSession} session
 * @param {Place} to
 */
export async function goTo(session, to) {
  await session.show({ also: to.table ?? "" });
  history.pushState(to, "");
  session.notice = undefined;
  document.getElementById("main")?.focus();
  scrollTo(0, 0);
}

/**
 * Changes the place without adding to the history.
 * @param {OwnerSession} session
 * @param {Place} to
 */
export function stayAt(session, to) {
  history.replaceState(to, "");
  return session.show({ also: to.table ?? "" });
}
