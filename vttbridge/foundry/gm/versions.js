import { tray } from "../cards/tray.js";
import { MODULE } from "../core/settings.js";
import { say } from "../core/text.js";

/** @type {string | undefined} */
let lastHeard;

/** @param {string} sidecar Version 1 did not say. */
export function warnOfOtherVersion(sidecar = "1.0.0") {
  const isNews = sidecar !== lastHeard;
  lastHeard = sidecar;
  if (!isNews || isSameVersion()) return;
  const module = game.modules.get(MODULE)?.version ?? "";
  const older = foundry.utils.isNewerVersion(sidecar, module) ? "OldModule" : "OldSidecar";
  tray.warn(say(`Notice.${older}`, { module, sidecar }));
}

export function isSameVersion() {
  return lastHeard === game.modules.get(MODULE)?.version;
}
