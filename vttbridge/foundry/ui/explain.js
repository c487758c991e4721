/** The state of the link, in words. */

import { needsReload } from "../actors/exhaustion.js";
import { table } from "../core/settings.js";
import { linkStatus } from "../core/status.js";
import { canSay, say } from "../core/text.js";
import { backlogSize } from "../gm/backlog.js";
import { bridge } from "../gm/session.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
const PRIVATE_NETWORK = /^((10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|[^.]+|.+\.local)$/;

/** A few words, and a sentence or two on what that means or what to do. */
export function explainLink() {
  const { state, ending } = linkStatus();
  const isUp = state === "connected" || state === "standby";
  const waiting = isUp ? 0 : backlogSize();
  const remarks = [
    isUp && table()?.paused && say("Status.RulesPaused"),
    waiting > 0 && say("Status.Waiting", { count: waiting }),
    needsReload() && say("Status.Reload"),
    ending?.name === "foundry_lost" && say("Status.FoundryLost"),
  ];
  const pairing = bridge?.pairing;
  return {
    state,
    pairedTo: pairing
      ? say("Status.PairedTo", { table: pairing.table, address: pairing.address })
      : "",
    label: [say(`Status.${state}.Label`), ...remarks].filter(Boolean).join(" · "),
    hint:
      ending && pairing
        ? explainEnding(ending, pairing.address)
        : say(`Status.${state}.Hint`, { rules: table()?.rules.preset ?? "" }),
  };
}

/**
 * @param {import("../../browser/socket.js").Ending} ending
 * @param {string} address
 */
function explainEnding({ name, detail }, address) {
  const { protocol, hostname } = new URL(address);
  // A browser does not say why a socket failed, so mixed content has to be recognised here.
  const isMixed = location.protocol === "https:" && protocol === "ws:";
  if (isMixed && (name === "blocked" || name === "unreachable")) {
    const mayBeAllowed = name === "unreachable" && LOOPBACK.test(hostname);
    return say(mayBeAllowed ? "Ending.unreachable_from_https" : "Ending.mixed_content", {
      address,
    });
  }
  if (
    name === "unreachable" &&
    !isSecureContext &&
    isLocal(hostname) &&
    !isLocal(location.hostname)
  ) {
    return say("Ending.unreachable_from_http", { address });
  }
  const values = { address, detail };
  return say(`Ending.${canSay(`Ending.${name}`, values) ? name : "other"}`, values);
}

/** @param {string} hostname */
function isLocal(hostname) {
  return LOOPBACK.test(hostname) || PRIVATE_NETWORK.test(hostname);
}
