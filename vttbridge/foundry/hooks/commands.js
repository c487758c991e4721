/** `/dying` in chat, and the buttons of cards. */

import { newId } from "../../browser/ids.js";
import { isScratch, selectedCreatures } from "../actors/creatures.js";
import { broadcast } from "../core/relay.js";
import { isLive } from "../core/status.js";
import { notify, say } from "../core/text.js";
import { bridge, record } from "../gm/session.js";

export function listenForCommands() {
  Hooks.on("chatMessage", (_log, typed) => {
    const text = plainText(typed).trim();
    if (!/^\/dying(\s|$)/i.test(text)) return true;
    sendCommand({ text, selected: selectedCreatures() });
    return false;
  });
}

/** @param {{text: string, selected: string[], prompt?: string}} command */
export async function sendCommand(command) {
  if (command.selected.some(isScratch)) {
    const event = { type: /** @type {const} */ ("command"), ...command };
    record({ id: newId(), user: game.user.id, event });
  } else if (bridge) await bridge.command({ type: "command", ...command });
  // Players could overhear a GM's command on its way to another GM's browser.
  else if (game.user.isGM) notify(say("Notice.PairFirst"));
  else if (isLive()) broadcast("command", { id: newId(), ...command });
  else notify(say("Notice.Offline"));
}

/**
 * Foundry 14's chat box gives HTML, where 13's gives what was typed.
 * @param {string} typed
 */
function plainText(typed) {
  if (!/^<p[\s>]/i.test(typed)) return typed;
  const { body } = new DOMParser().parseFromString(typed, "text/html");
  return (body.textContent ?? "").replaceAll("\u00a0", " ");
}
