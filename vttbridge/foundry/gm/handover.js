/** Whether another browser has run the table since this one last followed it. */

import { newId } from "../../browser/ids.js";
import { MODULE } from "../core/settings.js";
import { Stored } from "../core/stored.js";
import { inTime } from "../core/time-limit.js";

/** @type {Stored<string[]>} */
const known = new Stored("syncs");

export function hasAnotherRunTheTable() {
  const latest = game.settings.get(MODULE, "lastSync");
  return latest !== null && !known.load()?.includes(latest.id);
}

export function followHandover() {
  const latest = game.settings.get(MODULE, "lastSync");
  if (latest) remember(latest.id);
}

export async function claimTable() {
  const id = newId();
  remember(id);
  await inTime(game.settings.set(MODULE, "lastSync", { id }));
}

/**
 * Earlier ones stay known, in case the page closes before the setting is saved.
 * @param {string} id
 */
function remember(id) {
  known.save([...new Set([...(known.load() ?? []), id])].slice(-5));
}
