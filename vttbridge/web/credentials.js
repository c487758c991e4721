/**
 * A link's key leaves the address bar, where a screenshot or a stream would show it, and is kept
 * under the page's address: for this tab, and on this device if the user asks.
 *
 * That address is bare until the sidecar accepts the key. It then becomes `?table=NAME` for a GM or
 * `?watch=NAME` for a viewer, so no viewer's link or dead link takes the place of the GM's.
 */

/** @import {Pairing} from "../browser/pairing.js" */

import { parsePairing } from "../browser/pairing.js";
import { t } from "./language.js";

/** By what a `PairingError` says is missing. */
export const INCOMPLETE = {
  address: t("A pairing code starts with ws://, wss://, http:// or https:// and an address."),
  table: t("The pairing code names no table. Copy all of it, including the part after #."),
  key: t("The pairing code has no key. Copy all of it, including the part after #."),
};

const BARE = `vttbridge:${location.pathname}`;

/** The part of the address that names this page's key. */
let query = location.hash ? "" : location.search;

/**
 * @returns {Pairing | undefined} Nothing, if no key is kept for this address.
 * @throws {import("../browser/pairing.js").PairingError}
 */
export function takePairing() {
  addEventListener("hashchange", () => location.reload());
  addEventListener("popstate", () => location.search === query || location.reload());
  if (location.hash) {
    sessionStorage.setItem(BARE, location.hash);
    history.replaceState(null, "", location.pathname);
  }
  const fragment = localStorage.getItem(BARE + query) ?? sessionStorage.getItem(BARE + query);
  return fragment ? parsePairing(besideThisPage("") + fragment) : undefined;
}

/**
 * Gives the page the address to bookmark, now that its key has been accepted.
 * @param {Pairing} pairing
 * @param {boolean} isGm
 */
export function keepPairing(pairing, isGm) {
  const accepted = `?${new URLSearchParams({ [isGm ? "table" : "watch"]: pairing.table })}`;
  if (accepted === query) return;
  query = accepted;
  history.replaceState(history.state, "", query);
  sessionStorage.removeItem(BARE);
  setRemembered(pairing, isRemembered());
}

export function isRemembered() {
  return localStorage.getItem(BARE + query) !== null;
}

/**
 * This tab keeps the key either way.
 * @param {Pairing} pairing
 * @param {boolean} onThisDevice
 */
export function setRemembered(pairing, onThisDevice) {
  sessionStorage.setItem(BARE + query, fragmentOf(pairing));
  if (onThisDevice) localStorage.setItem(BARE + query, fragmentOf(pairing));
  else localStorage.removeItem(BARE + query);
}

/** The other keys that this tab or this device holds. */
export function otherKeys() {
  const names = new Set([sessionStorage, localStorage].flatMap((storage) => Object.keys(storage)));
  return [...names]
    .filter((name) => name.startsWith(`${BARE}?`) && name !== BARE + query)
    .sort()
    .map((name) => {
      const href = name.slice(BARE.length);
      const fields = new URLSearchParams(href);
      const forget = () => {
        for (const storage of [sessionStorage, localStorage]) storage.removeItem(name);
      };
      const isGm = fields.has("table");
      return { href, isGm, table: fields.get(isGm ? "table" : "watch") ?? "", forget };
    });
}

/**
 * Starts again with a pasted console link or pairing code.
 * @param {string} code
 * @throws {import("../browser/pairing.js").PairingError}
 */
export function usePairing(code) {
  sessionStorage.setItem(BARE, fragmentOf(parsePairing(code)));
  location.assign(location.pathname);
}

/** @param {Pick<Pairing, "table" | "key">} pairing */
export function fragmentOf({ table, key }) {
  return `#table=${encodeURIComponent(table)}&key=${encodeURIComponent(key)}`;
}

/**
 * Relative to the page, so that a proxy may serve the sidecar under any path.
 * @param {string} path
 */
export function besideThisPage(path) {
  return new URL(`./${path}`, location.href).href;
}
