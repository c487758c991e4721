/** Check this world: a report to copy. It has no key, no table's name and no address. */

/** @import {Result} from "../check/steps.js" */

import { tray } from "../cards/tray.js";
import { conflicts } from "../check/conflicts.js";
import { playOnScratchActor } from "../check/steps.js";
import { MODULE, table } from "../core/settings.js";
import { element, icon, say } from "../core/text.js";
import { bridge } from "../gm/session.js";
import { isSameVersion } from "../gm/versions.js";
import { Dialog } from "./dialog.js";
import { explainLink } from "./explain.js";

export class CheckDialog extends Dialog {
  static DEFAULT_OPTIONS = {
    id: "vttbridge-check",
    window: { title: "VTTBRIDGE.Check.Title", icon: "fa-solid fa-stethoscope" },
    position: { width: 560 },
  };

  async _renderHTML() {
    const verdict = element("output");
    const report = Object.assign(document.createElement("textarea"), {
      readOnly: true,
      rows: 18,
      hidden: true,
      ariaLabel: say("Check.Report"),
    });
    const run = element("button", { type: "button" }, icon("play"), say("Check.Run"));
    const copy = element(
      "button",
      { type: "button", disabled: true },
      icon("copy"),
      say("Check.Copy"),
    );
    run.onclick = async () => {
      if (isRunning) return;
      report.hidden = false;
      copy.disabled = true;
      verdict.dataset.state = "running";
      verdict.value = say("Check.Running");
      const { isPassed, text } = await check((lines) => {
        report.value = lines.join("\n");
      });
      verdict.dataset.state = isPassed ? "passed" : "failed";
      verdict.value = text;
      copy.disabled = false;
    };
    copy.onclick = async () => {
      await game.clipboard.copyPlainText(report.value);
      ui.notifications.info(say("Check.Copied"));
    };
    const body = document.createElement("div");
    body.className = "standard-form";
    body.append(
      element("p", { className: "hint" }, say("Check.Hint")),
      verdict,
      report,
      element("footer", { className: "form-footer" }, run, copy),
    );
    return body;
  }
}

let isRunning = false;

/** @param {(lines: string[]) => void} show Called as the report grows. */
async function check(show) {
  const lines = describeWorld();
  const earlier = tray.cards;
  /** @type {Result[]} */
  const results = [];
  let obstacle = "";
  isRunning = true;
  try {
    if (!bridge?.active || table()?.paused) throw new Error(say("Check.NotLive"));
    // An older sidecar would take the rehearsal for real.
    if (!isSameVersion()) throw new Error(say("Check.OtherVersion"));
    for await (const result of playOnScratchActor(bridge)) {
      results.push(result);
      show([...lines, "", ...results.map(describeStep)]);
    }
  } catch (error) {
    obstacle = error instanceof Error ? error.message : `${error}`;
  }
  isRunning = false;

  const failed = results.filter(({ isPassed }) => !isPassed).length;
  const verdict = failed ? "Failed" : conflicts().length > 0 ? "Conflicts" : "Passed";
  const text = obstacle || say(`Check.${verdict}`, { failed, count: results.length });
  const warnings = tray.cards.filter((card) => !card.epoch && !earlier.includes(card));
  show([...lines, "", ...results.map(describeStep), ...warnings.map((card) => card.text), text]);
  return { isPassed: !obstacle && verdict === "Passed", text };
}

/** @param {Result} result */
function describeStep({ step, isPassed, detail }) {
  const line = `${say(isPassed ? "Check.Ok" : "Check.NotOk")} ${say(`Check.Step.${step}`)}`;
  return detail ? `${line}: ${detail}` : line;
}

function describeWorld() {
  const listed = (/** @type {string[]} */ items) => items.join(", ") || say("Check.None");
  const others = game.modules.filter(({ id, active }) => active && id !== MODULE);
  return say("Check.World", {
    module: game.modules.get(MODULE)?.version,
    foundry: game.version,
    system: game.system.version,
    edition: game.settings.get("dnd5e", "rulesVersion"),
    browser: navigator.userAgent,
    page: location.protocol,
    socket: bridge ? new URL(bridge.pairing.address).protocol : "?",
    link: explainLink().label,
    rules: table()?.rules.preset ?? say("Check.None"),
    modules: listed(others.map(({ id, version }) => `${id} ${version}`)),
    conflicts: listed(conflicts().map(({ owner, name }) => `${owner} ${name}`)),
  }).split("\n");
}
