/** This browser's part: a paired GM's runs a bridge, and any other relays through one. */

/** @import {Messages} from "../core/relay.js" */

import { parsePairing } from "../../browser/pairing.js";
import { pairingCode } from "../core/pairing-code.js";
import { broadcast, onBroadcast } from "../core/relay.js";
import { setOwnStatus } from "../core/status.js";
import { notify } from "../core/text.js";
import { inTime } from "../core/time-limit.js";
import { Bridge } from "./bridge.js";

const LONGEST_ROLL_MS = 6_000;
const FOUNDRY_LOST = { name: "foundry_lost", detail: "", final: true };

/** @type {Bridge | undefined} */
export let bridge;
/** Foundry does not send again what a browser has missed, so its sheets may now be stale. */
let hasLostFoundry = false;

export function startSession() {
  onBroadcast("command", ({ id, text, selected, prompt }, sender) => {
    if (!bridge?.active) return;
    bridge.command({ type: "command", id: `${sender.id}:${id}`, text, selected, prompt }, sender);
  });
  onBroadcast("medicine", reportMedicine);
  onBroadcast("refused", ({ id, to, message }, sender) => {
    if (!sender.isGM) return;
    bridge?.withdraw(id);
    if (message && to === game.user.id) notify(message);
  });
  Hooks.on("vttbridge.synced", () => bridge?.dropSupersededBacklog());
  game.socket.on("disconnect", () => {
    hasLostFoundry = true;
    bridge?.close(FOUNDRY_LOST);
  });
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

/**
 * The healer may not own the patient, so this roll cannot travel on the sheet as saves do.
 * @param {Messages["medicine"]} roll
 */
export function shareMedicine(roll) {
  broadcast("medicine", roll);
  reportMedicine(roll, game.user);
}

/**
 * @param {Messages["medicine"]} roll
 * @param {User} healer
 */
function reportMedicine({ id, patient, die, total, message }, healer) {
  waitForDice(patient, message);
  bridge?.report({ type: "roll", creature: patient, check: "medicine", die, total }, id, healer);
}

/**
 * Keeps a roll's result off the sheet and out of chat while Dice So Nice is still rolling its die.
 * @param {string} creature
 * @param {string | undefined} message
 */
export function waitForDice(creature, message) {
  const { dice3d } = /** @type {{dice3d?: DiceSoNice}} */ (game);
  const rolling = message && dice3d?.waitFor3DAnimationByMessageID?.(message);
  if (!rolling) return;
  // It never answers for a die that has landed already, or that this browser is not shown.
  const landed = inTime(Promise.resolve(rolling), LONGEST_ROLL_MS).then(noop, noop);
  bridge?.writer.waitFor(creature, landed);
  bridge?.cards.waitFor(landed);
}

function noop() {}
