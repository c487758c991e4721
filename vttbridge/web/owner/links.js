/** A table's GM links, and opening them. */

/** @import {KeyPair, TableRow} from "./frames.js" */
/** @import {OwnerSession} from "./session.js" */

import { besideThisPage, fragmentOf } from "../credentials.js";
import { t } from "../language.js";

/**
 * @param {TableRow} table
 * @param {KeyPair} keys
 */
export function pairingCode({ name }, { gm }) {
  return besideThisPage("ws").replace(/^http/, "ws") + fragmentOf({ table: name, key: gm });
}

/**
 * @param {TableRow} table
 * @param {KeyPair} keys
 */
export function consoleLink({ name }, { gm }, base = besideThisPage("")) {
  return base + fragmentOf({ table: name, key: gm });
}

/**
 * @param {OwnerSession} session
 * @param {TableRow} table
 */
export function openConsole(session, table) {
  return openInNewTab(session, async () => {
    const keys = await session.keysOf(table);
    return keys && consoleLink(table, keys);
  });
}

/** @param {OwnerSession} session */
export function openPractice(session) {
  return openInNewTab(session, async () => (await session.do({ type: "practise" }))?.link);
}

/**
 * The tab is opened first, since a browser allows that only at the moment of a click.
 * @param {OwnerSession} session
 * @param {() => Promise<string | undefined>} getLink
 */
async function openInNewTab(session, getLink) {
  const tab = open();
  if (!tab)
    return session.warn(t("Your browser blocked the new tab. Allow pop-ups for this page."));
  tab.sessionStorage.clear(); // It begins as a copy of ours, which has the owner's key.
  tab.opener = null;
  const link = await getLink();
  return link ? tab.location.replace(link) : tab.close();
}
