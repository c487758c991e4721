/** Which tab is open. It lives in the browser's history, so Back and a reload both keep it. */

import { redraw } from "./screen.js";

/** Read on loading, before the key is taken out of the address bar with all that is beside it. */
const LINKED_TAB = new URLSearchParams(location.hash.slice(1)).get("tab")?.toLowerCase();

/**
 * @template {string} Name
 * @param {[Name, ...Name[]]} names The first is open unless the link names another.
 */
export function tabsNamed(names) {
  const linked = names.find((name) => name === LINKED_TAB);
  const current = () => names.find((name) => name === history.state?.tab) ?? names[0];
  if (linked) history.replaceState({ tab: linked }, "");
  addEventListener("popstate", redraw);

  /** @param {Name} tab */
  function open(tab) {
    if (tab !== current()) history.pushState({ ...history.state, tab }, "");
    scrollTo(0, 0);
  }

  return { names, current, open };
}
