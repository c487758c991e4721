/** Who is connected to a table, in words. */

/** @import {TableRow} from "./frames.js" */

import { allOf, t, tn } from "../language.js";

/**
 * Empty if nobody is.
 * @param {TableRow} table
 */
export function company({ connected: { tabletops, consoles, viewers } }) {
  const present = [
    tabletops && tn("{count} tabletop", "{count} tabletops", { count: tabletops }),
    consoles && tn("{count} console", "{count} consoles", { count: consoles }),
    viewers && tn("{count} viewer", "{count} viewers", { count: viewers }),
  ];
  return allOf(present.flatMap((words) => words || []));
}

/** @param {TableRow} table */
export function disconnection(table) {
  const whom = company(table);
  return whom ? t("That disconnects {whom}.", { whom }) : t("Nobody is connected now.");
}
