/** The state of the link: first-hand in a paired GM's browser, and by their word in the others. */

/** @import {LinkStatus} from "../../browser/link.js" */

import { broadcast, onBroadcast } from "./relay.js";

/** @typedef {LinkStatus | {state: "paused" | "unpaired", ending?: undefined}} Status */

/** @type {LinkStatus | undefined} */
let own;
/** @type {"connected" | "offline" | undefined} */
let announced;

export function trackStatus() {
  onBroadcast("ask", announce);
  onBroadcast("status", ({ connected }, sender) => {
    if (!sender.isGM) return;
    announced = connected ? "connected" : "offline";
    if (!connected && own?.state === "connected") announce();
    redraw();
  });
  Hooks.on("userConnected", (user) => {
    if (user.isGM) askAgain();
  });
  askAgain();
}

/** @param {LinkStatus | undefined} status */
export function setOwnStatus(status) {
  const changed = status?.state !== own?.state;
  own = status;
  if (changed) {
    announced = undefined;
    announce();
  }
  redraw();
}

/** @returns {Status} */
export function linkStatus() {
  if (own) return own;
  return { state: game.users.activeGM ? (announced ?? "unpaired") : "paused" };
}

/** Whether the sidecar hears of things as they happen. */
export function isLive() {
  return ["connected", "standby"].includes(linkStatus().state) || announced === "connected";
}

/** Has the status bar and the cards' buttons look at the world again. */
export function redraw() {
  Hooks.callAll("vttbridge.redraw");
}

function announce() {
  if (own && own.state !== "standby") broadcast("status", { connected: own.state === "connected" });
}

function askAgain() {
  announced = undefined;
  broadcast("ask", {});
  redraw();
}
