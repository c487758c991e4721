/** This browser's part: a paired GM's runs a bridge, and any other relays through one. */

/** @import {Happening} from "./backlog.js" */

import { newId } from "../../browser/ids.js";
import { parsePairing } from "../../browser/pairing.js";
import { isScratch } from "../actors/creatures.js";
import { tray } from "../cards/tray.js";
import { pairingCode, setPairingCode } from "../core/pairing-code.js";
import { onBroadcast } from "../core/relay.js";
import { publishTable } from "../core/settings.js";
import { setOwnStatus } from "../core/status.js";
import { notify, say } from "../core/text.js";
import { inTime } from "../core/time-limit.js";
import { backlog, hear, settle, watchBacklog } from "./backlog.js";
import { Bridge } from "./bridge.js";
import { subjectOf } from "./events.js";
import { followHandover } from "./handover.js";
import { moveOldBacklog } from "./upgrade.js";

const FOUNDRY_LOST = { name: "foundry_lost", detail: "", final: true };

/** @type {Bridge | undefined} */
export let bridge;
/** Foundry does not send again what a browser has missed, so its sheets may now be stale. */
let hasLostFoundry = false;

export async function startSession() {
  onBroadcast("command", ({ id, text, selected, prompt }, sender) => {
    if (!bridge?.active) return;
    bridge.command({ type: "command", id: `${sender.id}:${id}`, text, selected, prompt }, sender);
  });
  onBroadcast("refused", ({ to, message }, sender) => {
    if (sender.isGM && to === game.user.id) notify(message);
  });
  Hooks.on("vttbridge.synced", followHandover);
  game.socket.on("disconnect", () => {
    hasLostFoundry = true;
    bridge?.close(FOUNDRY_LOST);
  });
  watchBacklog((happening) => bridge?.reportUnheard(happening));
  const code = game.user.isGM && pairingCode();
  if (code) await inTime(moveOldBacklog(parsePairing(code).table)).catch(reportError);
  pair();
}

/** Starts afresh with the code that is set now. */
export function pair() {
  const code = game.user.isGM && pairingCode();
  bridge?.close();
  bridge = code ? new Bridge(parsePairing(code)) : undefined;
  if (!bridge) setOwnStatus(undefined);
  else if (hasLostFoundry) bridge.close(FOUNDRY_LOST);
  else bridge.open();
}

/** Gives death saves and exhaustion back to dnd5e, unless another GM's browser is paired. */
export async function unpair() {
  setPairingCode("");
  pair();
  await publishTable(null);
  // Play goes on unrecorded from here, so it could never be put in order.
  const discarded = backlog();
  if (discarded.length > 0) tray.warn(say("Notice.Unpaired", { count: discarded.length }));
  await Promise.all(discarded.map(settle));
}

/**
 * Called in every browser that hears of it. Its user's keeps it, and the active GM's sends it.
 * A change made with hooks turned off has no id that all would agree on, and so cannot be kept.
 * @param {Omit<Happening, "id"> & {id?: string}} given
 */
export function record(given) {
  const happening = { ...given, id: given.id ?? newId() };
  const { event } = happening;
  const creature = event.type === "combat_end" ? event.creatures?.[0] : subjectOf(event);
  if (isScratch(creature)) Hooks.callAll("vttbridge.scratch", happening);
  else {
    const dated = given.id ? hear(happening) : happening;
    bridge?.report(dated);
  }
}
