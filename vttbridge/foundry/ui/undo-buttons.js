/** The GM's Undo and Redo. Each names its step and sends its prompt, so a stale press is refused. */

import { linkStatus } from "../core/status.js";
import { element, icon, say } from "../core/text.js";
import { bridge } from "../gm/session.js";
import { sendCommand } from "../hooks/commands.js";

const ICONS = { undo: "rotate-left", redo: "rotate-right" };

export function undoButtons() {
  return element("div", { className: "vttbridge-steps" }, buttonFor("undo"), buttonFor("redo"));
}

/** @param {keyof typeof ICONS} command */
function buttonFor(command) {
  const label = element("span");
  const onclick = () =>
    sendCommand({ text: command, selected: [], prompt: bridge?.steps[command]?.prompt });
  const button = element("button", { type: "button", onclick }, icon(ICONS[command]), label);
  function draw() {
    const step = bridge?.steps[command];
    button.hidden = !step || !["connected", "standby"].includes(linkStatus().state);
    label.textContent = button.title = say(`Step.${command}`, { text: step?.text ?? "" });
  }
  Hooks.on("vttbridge.redraw", draw);
  draw();
  return button;
}
