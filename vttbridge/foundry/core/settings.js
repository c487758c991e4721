/** @import {FeatureInfo, Rules} from "../../browser/frames.js" */

import { inTime } from "./time-limit.js";

/**
 * What every browser may know of the table. Null until the world is first paired.
 * @typedef {{epoch: string, rules: Rules, paused: boolean, features?: PublicFeature[]}} Table
 * @typedef {Pick<FeatureInfo, "id" | "held_by" | "dnd5e_item" | "dnd5e_effect" | "advantage" | "reroll_ones">} PublicFeature
 */

/**
 * Names the last time that a GM's browser took the table. Only version 1 wrote `backlog`.
 * @typedef {{id: string, backlog?: string[]}} LastSync
 */

export const MODULE = "vttbridge";

/**
 * @typedef {object} Menu
 * @property {string} words Its section of the language file.
 * @property {string} icon
 * @property {new () => foundry.applications.api.ApplicationV2.Any} type
 */

/**
 * @param {Record<string, Menu>} menus
 * @param {() => void} onTable
 */
export function registerSettings(menus, onTable) {
  for (const [key, { words, icon, type }] of Object.entries(menus)) {
    game.settings.registerMenu(MODULE, key, {
      name: `VTTBRIDGE.${words}.Title`,
      label: `VTTBRIDGE.${words}.Open`,
      hint: `VTTBRIDGE.${words}.MenuHint`,
      icon: `fa-solid fa-${icon}`,
      type,
      restricted: true,
    });
  }
  game.settings.register(MODULE, "table", { scope: "world", default: null, onChange: onTable });
  game.settings.register(MODULE, "lastSync", {
    scope: "world",
    default: null,
    onChange: () => Hooks.callAll("vttbridge.synced"),
  });
}

export function table() {
  return game.settings.get(MODULE, "table");
}

let publishing = Promise.resolve();

/**
 * One at a time, since two first writes of a setting would each create it.
 * @param {Table | null} latest
 */
export function publishTable(latest) {
  publishing = publishing
    .then(async () => {
      if (JSON.stringify(latest) === JSON.stringify(table())) return;
      await inTime(game.settings.set(MODULE, "table", latest));
    })
    .catch(reportError);
  return publishing;
}
